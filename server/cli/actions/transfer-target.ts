import type { ConsoleClient } from '../../console/client.ts';
import type { ConflictPolicy } from '../../model/transfer.ts';
import type { RemoteServer } from '../../tools/remotes/remote-server.ts';
import type { OutputFlags } from '../output.ts';
import { Progress } from '../progress.ts';
import { findRunningServer } from '../running-server.ts';
import type { TargetFlags } from '../target-options.ts';
import { resolveTarget } from '../target.ts';

export interface TransferFlags extends TargetFlags, OutputFlags {
  namespace: string;
  group?: string;
  onConflict: ConflictPolicy;
  dryRun?: boolean;
}

/** The data folder's own server reads and writes the files itself. Any other is reached over the Nacos protocol. */
export async function withTransferTarget<Result>(
  flags: TransferFlags,
  work: {
    local(api: ConsoleClient): Promise<Result>;
    remote(server: RemoteServer, progress: Progress): Promise<Result>;
  },
): Promise<Result> {
  const running = flags.server === undefined && (await findRunningServer(flags.dataDir));
  if (running) return work.local(running.api);
  const { withRemoteServer } = await import('../../tools/remotes/remote-server.ts');
  const progress = new Progress();
  try {
    return await withRemoteServer(
      await resolveTarget(flags),
      (label) => (done, total) => progress.show(label, done, total),
      (server) => work.remote(server, progress),
    );
  } finally {
    progress.clear();
  }
}

/** Such as `2 new, 1 unchanged`. */
export function tally(rows: readonly { outcome: string }[], words: Readonly<Record<string, string>>): string {
  return Object.entries(words)
    .map(([outcome, word]) => [rows.filter((row) => row.outcome === outcome).length, word] as const)
    .filter(([count]) => count > 0)
    .map(([count, word]) => `${count} ${word}`)
    .join(', ');
}
