import type { AdminClient } from '../../client/admin/index.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Base } from './bases.ts';
import type { JobControl } from './jobs.ts';
import type { Mirror } from './mirror.ts';
import type { Remote, SavedRemotes } from './saved-remotes.ts';
import type { WriteFailure } from './write.ts';

/** All that one comparison, pull or push works with. */
export interface Session extends JobControl {
  readonly core: Core;
  readonly saved: SavedRemotes;
  readonly remote: Remote;
  readonly admin: AdminClient;
  readonly mirror: Mirror;
}

export interface Transferred {
  readonly done: number;
  /** Always empty for a pull, which applies whole or not at all. */
  readonly failed: WriteFailure[];
}

/** Also adds `namespaces` to those that the remote follows. */
export async function saveBases(
  { core, saved, remote, mirror }: Session,
  bases: readonly (readonly [ConfigKey, Base | undefined])[],
  namespaces: readonly string[],
): Promise<void> {
  await core.transactionInSlices((transaction) => {
    saved.follow(transaction, remote, namespaces);
    return inSlices(bases, ([key, base]) => mirror.bases.write(transaction, key, base));
  });
}
