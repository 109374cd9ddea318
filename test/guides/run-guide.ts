import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliPath, launch, projectRoot, tempFolder } from '../cli/support.ts';
import { writeFiles } from '../support/files.ts';

export const guidesFolder = join(projectRoot, 'docs/guides');

/** A guide's `sh` blocks, without their comments. */
export function commandsOf(file: string) {
  const blocks = readFileSync(join(guidesFolder, file), 'utf8').matchAll(/^```sh\n(.*?)^```/gms);
  return [...blocks].map(([, block]) => block!.replace(/ *#.*/g, '')).join('');
}

/** A reader leaves `serve` running in a terminal of its own, and goes on once it is ready. */
const prelude = `set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
confdesk() {
  if [[ $1 != serve ]]; then "$NODE" "$CLI" "$@"; return; fi
  local log=$(mktemp -p "$HOME")
  "$NODE" "$CLI" "$@" >"$log" &
  until grep -q ' Console ' "$log"; do kill -0 $!; sleep 0.05; done
  cat "$log"
}
`;

export interface Desk {
  /** In the reader's working folder. */
  files?: Record<string, string>;
  /** Commands that make what the guide takes as given. */
  given?: string;
}

/** Runs a guide's commands as printed, on a machine of their own: a new home, network and set of processes. */
export async function runGuide(file: string, { files = {}, given = '' }: Desk = {}) {
  const home = await tempFolder();
  await writeFiles(home, files);
  const isolated = ['--user', '--map-root-user', '--net', '--mount', '--pid', '--fork', '--kill-child'];
  const env = { PATH: process.env.PATH, HOME: home, NODE: process.execPath, CLI: cliPath };
  const script = [prelude, given, commandsOf(file)].join('\n');
  const { code, stdout, stderr } = await launch('unshare', [...isolated, 'bash', '-c', script], { cwd: home, env })
    .ended;
  if (code !== 0) throw new Error(`A command of ${file} failed with ${code}.\n${stdout}\n${stderr}`);
  return stdout;
}
