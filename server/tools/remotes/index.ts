import type { AdminClient } from '../../client/admin/index.ts';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Direction, Previewed, PushFailure } from '../../model/remote-changes.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { compare, type Comparison, type Scope } from './compare.ts';
import { failedPushes } from './failed-pushes.ts';
import { Jobs, type JobControl } from './jobs.ts';
import { Mirror, type Differences, type Selection } from './mirror.ts';
import { pull } from './pull.ts';
import { expectWritable, push } from './push.ts';
import { offeringProxy, SavedRemotes, type Remote, type RemoteSettings, type SeenRemote } from './saved-remotes.ts';
import type { Session, Transferred } from './session.ts';
import { sidesOf, type Sides } from './steps.ts';

export type { Comparison, Differences, Remote, Scope, Sides, Transferred };

const unwatched: JobControl = { signal: new AbortController().signal, report: () => undefined };

/** Other Nacos servers, and the comparing, pulling and pushing of their configs. */
export class Remotes implements Tool {
  readonly saved: SavedRemotes;
  readonly comparisons = new Jobs<Comparison>();
  readonly transfers = new Jobs<Transferred>();
  private readonly mirrors = new Map<string, Mirror>();
  /** One client per remote is kept for `sides`, so that each read need not log in again. */
  private readonly readers = new Map<string, AdminClient>();

  constructor(private readonly host: ToolHost) {
    this.saved = new SavedRemotes(host);
  }

  async save(settings: RemoteSettings, mode: 'add' | 'edit'): Promise<Remote> {
    const before = mode === 'edit' ? this.saved.get(settings.name) : undefined;
    const remote = await this.saved.save(settings, mode);
    if (before?.address !== remote.address) this.mirrors.delete(remote.name);
    this.closeReader(remote.name);
    return remote;
  }

  async remove(name: string, seen?: SeenRemote): Promise<void> {
    await this.saved.remove(name, seen);
    this.mirrors.delete(name);
    this.closeReader(name);
  }

  /** Returns the id of a job in `comparisons`. */
  startComparison(name: string, scope: Scope): string {
    return this.comparisons.start((control) =>
      this.run(this.saved.get(name), control, true, (session) => compare(session, scope)),
    );
  }

  /** The local configs as they are now, against the remote as it was last seen. */
  differences(name: string, selection: Selection): Promise<Differences> {
    return this.mirrorOf(name).differences(selection);
  }

  /** Makes the receiving side of each item like the other. Returns the id of a job in `transfers`. */
  startTransfer(name: string, direction: Direction, items: readonly Previewed[], seen?: SeenRemote): string {
    const remote = this.saved.get(name, seen);
    if (direction === 'pull')
      return this.transfers.start((control) => this.run(remote, control, true, (session) => pull(session, items)));
    expectWritable(remote);
    return this.transfers.start((control) => this.pushAndRecord(remote, control, items));
  }

  /** Both sides of a row, and what pulling or pushing it would write. */
  async sides(name: string, direction: Direction, row: Previewed): Promise<Sides> {
    if (!this.readers.has(name)) this.readers.set(name, await this.saved.connect(name));
    const remote = await this.readers.get(name)?.read(row);
    return sidesOf(this.host.core, direction, row, remote, this.mirrorOf(name).bases.get(row));
  }

  /** Drops the recorded failures of `keys`, and records `failed`. */
  async replaceFailures(name: string, keys: readonly ConfigKey[], failed: readonly PushFailure[] = []): Promise<void> {
    const { core } = this.host;
    const dropped = new Set(keys.map(keyId));
    await failedPushes(core).update(name, (earlier = []) => {
      const all = [...failed, ...earlier.filter((failure) => !dropped.has(keyId(failure)))];
      return all.length > 0 ? all : undefined;
    });
    core.changes.mark('remotes');
  }

  async close(): Promise<void> {
    for (const name of this.readers.keys()) this.closeReader(name);
    await Promise.all([this.comparisons.close(), this.transfers.close()]);
  }

  private async pushAndRecord(remote: Remote, control: JobControl, items: readonly Previewed[]): Promise<Transferred> {
    try {
      // A cancelled push lets the write under way finish, or nobody would know whether it had landed.
      const outcome = await this.run(remote, control, false, (session) => push(session, items));
      await this.replaceFailures(remote.name, items, outcome.failed);
      return outcome;
    } catch (error) {
      await this.replaceFailures(
        remote.name,
        items,
        items.map((item) => ({ ...keyOf(item), reason: reasonFor(error) })),
      );
      throw error;
    }
  }

  private async run<Result>(
    seen: Remote,
    control: JobControl,
    interruptible: boolean,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const { saved, host } = this;
    const { name } = seen;
    const [remote, mirror] = [saved.get(name, seen), this.mirrorOf(name)];
    const admin = await saved.connect(name);
    if (control.signal.aborted) admin.close();
    if (interruptible) control.signal.addEventListener('abort', () => admin.close());
    const reopen: Session['reopen'] = (later) => this.run(remote, unwatched, false, later);
    try {
      return await work({ ...control, core: host.core, saved, remote, admin, mirror, reopen });
    } catch (error) {
      const cancelled = control.signal.aborted && error instanceof ConfdeskError && error.code === 'stopped';
      throw cancelled ? new ConfdeskError('stopped', say('remotes.cancelled')) : offeringProxy(error, remote);
    } finally {
      admin.close();
      host.core.changes.mark('remotes');
    }
  }

  private mirrorOf(name: string): Mirror {
    this.saved.get(name);
    const mirror = this.mirrors.get(name) ?? new Mirror(this.host.core, name);
    this.mirrors.set(name, mirror);
    return mirror;
  }

  private closeReader(name: string): void {
    this.readers.get(name)?.close();
    this.readers.delete(name);
  }
}
