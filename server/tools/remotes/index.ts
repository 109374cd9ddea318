import type { AdminClient } from '../../client/admin/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import type { ConfigType } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Direction, Previewed } from '../../model/remote-changes.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { compare, type Comparison, type Scope } from './compare.ts';
import { Jobs, type JobControl } from './jobs.ts';
import { Mirror, type Differences, type Selection } from './mirror.ts';
import { pull } from './pull.ts';
import { expectWritable, push } from './push.ts';
import { offeringProxy, SavedRemotes, type Remote, type RemoteSettings, type SeenRemote } from './saved-remotes.ts';
import type { Session, Transferred } from './session.ts';

export type { Comparison, Differences, Remote, Scope, Transferred };

export interface Side {
  readonly content: string;
  readonly type: ConfigType;
  readonly description: string;
}

export interface Sides {
  readonly local?: Side;
  readonly remote?: Side;
}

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
    return this.comparisons.start((control) => this.run(name, control, true, (session) => compare(session, scope)));
  }

  /** The local configs as they are now, against the remote as it was last seen. */
  differences(name: string, selection: Selection): Promise<Differences> {
    return this.mirrorOf(name).differences(selection);
  }

  /** Makes the receiving side of each item like the other. Returns the id of a job in `transfers`. */
  startTransfer(name: string, direction: Direction, items: readonly Previewed[]): string {
    if (direction === 'push') expectWritable(this.saved.get(name));
    const work = (session: Session): Promise<Transferred> => (direction === 'pull' ? pull : push)(session, items);
    // A cancelled push lets the writes under way finish, or nobody would know whether they had landed.
    return this.transfers.start((control) => this.run(name, control, direction === 'pull', work));
  }

  async sides(name: string, key: ConfigKey): Promise<Sides> {
    if (!this.readers.has(name)) this.readers.set(name, await this.saved.connect(name));
    const theirs = await this.readers.get(name)?.read(key);
    const { configs } = this.host.core;
    const ours = configs.get(key);
    return {
      local: ours?.formal && sideOf(configs.text(ours.formal), ours.details),
      remote: theirs && sideOf(theirs.content, theirs.details),
    };
  }

  async close(): Promise<void> {
    for (const name of this.readers.keys()) this.closeReader(name);
    await Promise.all([this.comparisons.close(), this.transfers.close()]);
  }

  private async run<Result>(
    name: string,
    control: JobControl,
    interruptible: boolean,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const { saved, host } = this;
    const [remote, mirror] = [saved.get(name), this.mirrorOf(name)];
    const admin = await saved.connect(name);
    if (control.signal.aborted) admin.close();
    if (interruptible) control.signal.addEventListener('abort', () => admin.close());
    try {
      return await work({ ...control, core: host.core, saved, remote, admin, mirror });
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

function sideOf(content: string, { type, description = '' }: { type: ConfigType; description?: string }): Side {
  return { content, type, description };
}
