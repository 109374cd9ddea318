import { readdir } from 'node:fs/promises';
import { parseServerAddresses } from '../../client/server-address.ts';
import type { ConsoleClient } from '../../console/client.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import type { ConflictPolicy } from '../../model/transfer.ts';
import type { Remote } from '../../tools/remotes/index.ts';
import type { RemoteServer } from '../../tools/remotes/remote-server.ts';
import { askYesOrNo, canAsk } from '../ask.ts';
import { note, type OutputFlags } from '../output.ts';
import { Progress } from '../progress.ts';
import { findRunningServer } from '../running-server.ts';
import type { TargetFlags } from '../target-options.ts';
import { remotesAt, resolveTarget } from '../target.ts';
import { withServer } from '../with-server.ts';

export interface TransferFlags extends TargetFlags, OutputFlags {
  namespace: string;
  group?: string;
  onConflict: ConflictPolicy;
  dryRun?: boolean;
  yes?: boolean;
}

/** Throws unless the write may go ahead. `preview` is shown to whoever is asked. */
export type ConfirmWrite = (preview: string, question: string) => Promise<void>;

/** The data folder's own server reads and writes the files itself. Any other is reached over the Nacos protocol. */
export async function withTransferTarget<Result>(
  flags: TransferFlags,
  work: {
    local(api: ConsoleClient): Promise<Result>;
    remote(server: RemoteServer, confirm: ConfirmWrite): Promise<Result>;
  },
): Promise<Result> {
  const running = flags.server === undefined && (await findRunningServer(flags.dataDir));
  if (running) return work.local(running.api);
  const { withRemoteServer } = await import('../../tools/remotes/remote-server.ts');
  const target = await resolveTarget(flags);
  const progress = new Progress();
  try {
    return await withRemoteServer(
      target,
      (label) => (done, total) => progress.show(label, done, total),
      (server) =>
        work.remote(server, async (preview, question) => {
          expectWritable(remotesAt(target.serverAddr, await savedRemotes(flags.dataDir)));
          if (flags.yes || (server.isConfdesk && isThisMachine(target.serverAddr))) return;
          progress.clear();
          note(preview);
          if (!canAsk())
            throw new ConfdeskError(
              'denied',
              inEnglish('Nothing was imported. Add --yes to confirm without a terminal.'),
            );
          if (!(await askYesOrNo(question))) throw new ConfdeskError('stopped', inEnglish('Nothing was imported.'));
        }),
    );
  } finally {
    progress.clear();
  }
}

/** A data folder that has never been used has none, and is not created for the question. */
async function savedRemotes(dataDir: string): Promise<Remote[]> {
  const isUsed = (await readdir(dataDir).catch(() => [])).length > 0;
  return isUsed ? withServer(dataDir, (api) => api.remotes.list.query()) : [];
}

function expectWritable(remotes: readonly Remote[]): void {
  const [first] = remotes;
  if (!first || remotes.some(({ writable }) => writable)) return;
  const advice = `Allow writes with \`confdesk remote set ${first.name} --writable\`.`;
  throw new ConfdeskError('denied', inEnglish(`That server is the read-only remote ${first.name}. ${advice}`));
}

function isThisMachine(address: string): boolean {
  return parseServerAddresses(address).every(({ host }) => /^(localhost|127(\.\d+){3}|::1)$/.test(host));
}

/** Such as `2 new, 1 unchanged`. */
export function tally(rows: readonly { outcome: string }[], words: Readonly<Record<string, string>>): string {
  return Object.entries(words)
    .map(([outcome, word]) => [rows.filter((row) => row.outcome === outcome).length, word] as const)
    .filter(([count]) => count > 0)
    .map(([count, word]) => `${count} ${word}`)
    .join(', ');
}
