/** Windows's Node under Wine, with a Windows profile of its own. */
import { execFile, spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect } from 'vitest';
import { cliPath, launch, newFolder, removeFolder, tempFolder } from '../cli/support.ts';
import { prepare } from '../compat/support/sdk-cache.ts';

const isInstalled = (program: string) => spawnSync(program, ['--version']).status === 0;
export const canRunWindowsNode = isInstalled('wine') && isInstalled('micromamba');

/** Wine shows the whole file system as the drive Z. */
export const onWindows = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

export function useWindowsNode() {
  let env: NodeJS.ProcessEnv;
  let nodeExe: string;
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, { env });

  beforeAll(async () => {
    const create = 'micromamba create --quiet --yes --prefix ./node --platform win-64';
    const commands = [`${create} --override-channels --channel conda-forge nodejs=22`.split(' ')];
    nodeExe = join(await prepare({ name: 'windows-node', files: [], commands }), 'node/node.exe');
    // Without the overrides, Wine offers to download its .NET and its browser engine.
    const wine = { WINEPREFIX: await newFolder(), WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' };
    env = { PATH: process.env.PATH, HOME: wine.WINEPREFIX, LC_ALL: 'C.UTF-8', ...wine };
    await run('sh', '-c', '(wineserver --persistent=120 && wine winecfg -v win10) >/dev/null 2>&1');
  });
  afterAll(async () => {
    await run('wineserver', '--kill');
    await removeFolder(env.WINEPREFIX!);
  });

  /** Its output goes to a file, because Node under Wine cannot write to a Unix pipe. */
  async function node(...args: string[]) {
    const log = join(await tempFolder(), 'output');
    const program = launch('sh', ['-c', 'exec wine "$@" </dev/null >"$0" 2>&1', log, nodeExe, ...args], { env });
    const output = () => readFile(log, 'utf8').catch(() => '');
    return {
      stop: program.stop,
      ended: program.ended.then(async ({ code }) => ({ code, output: await output() })),
      async printed(pattern: RegExp) {
        await expect.poll(output, { timeout: 120_000 }).toMatch(pattern);
        return pattern.exec(await output())!;
      },
    };
  }

  return {
    node,
    async confdesk(...args: string[]) {
      const { code, output } = await (await node(onWindows(cliPath), ...args)).ended;
      expect(code, output).toBe(0);
      return output;
    },
    async serve(dataDir: string) {
      const program = await node(onWindows(cliPath), 'serve', '--port', '0', '--data-dir', onWindows(dataDir));
      const [, address] = await program.printed(/ready on (\S+)/);
      return { ...program, address: address! };
    },
  };
}
