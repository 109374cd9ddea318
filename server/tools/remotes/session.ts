import type { AdminClient } from '../../client/admin/index.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { PushFailure } from '../../model/remote-changes.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Base } from './bases.ts';
import type { JobControl } from './jobs.ts';
import type { Mirror } from './mirror.ts';
import type { Remote, SavedRemotes } from './saved-remotes.ts';

/** All that one comparison, pull or push works with. */
export interface Session extends JobControl {
  readonly core: Core;
  readonly saved: SavedRemotes;
  readonly remote: Remote;
  readonly admin: AdminClient;
  readonly mirror: Mirror;
  /** Runs `work` in a later session. It fails if the remote has been edited since this one. */
  readonly reopen: <Result>(work: (session: Session) => Promise<Result>) => Promise<Result>;
}

export interface Transferred {
  readonly done: number;
  /** Always empty for a pull, which applies whole or not at all. */
  readonly failed: PushFailure[];
  /** For `Plans.undo`. Absent if nothing was written. */
  readonly undo?: string;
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
