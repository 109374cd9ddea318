import { nameId } from '../../model/config-key.ts';
import { md5Of } from '../../runtime/md5.ts';
import { modifiedAt } from '../local-disk.ts';
import type { Timeline } from '../timeline.ts';
import type { ContentPool } from './content-pool.ts';
import type { ConfigFiles } from './files.ts';
import type { ConfigName, PhaseChange, ServedConfig, ValueSource } from './model.ts';

/** One poll or connection carries this many keys. */
export const batchSize = 3000;

export type ConfigListener = (content: string | null, source: ValueSource) => unknown;

export interface Subscription {
  readonly listener: ConfigListener;
  /** Whether the loop goes on while the listener runs. */
  readonly executor: boolean;
  /** Set only after a normal return, so a listener that throws is called again. */
  lastCallMd5: string;
  running: number;
}

/** What the client holds for one listened config: Java's `CacheData`. */
export class Entry implements ConfigName {
  readonly dataId: string;
  readonly group: string;
  config: ServedConfig | undefined;
  md5 = '';
  source: ValueSource = 'none';
  /** Until the server has first answered for it. */
  initializing = true;
  /** The modification time of the failover file in use. */
  failoverAt: number | undefined;
  /** gRPC only: the server has confirmed this MD5, and nothing was pushed since. */
  consistent = false;
  /** gRPC only: pushed since the last listen request left. */
  notified = false;
  readonly subscriptions = new Set<Subscription>();

  constructor(
    name: ConfigName,
    readonly batch: number,
    readonly failoverPath: string | undefined,
    private readonly hasher: Pick<ContentPool, 'md5Of'> = { md5Of },
  ) {
    this.dataId = name.dataId;
    this.group = name.group;
  }

  get overridden(): boolean {
    return this.failoverAt !== undefined;
  }

  set(config: ServedConfig | undefined, source: ValueSource): void {
    this.config = config;
    this.md5 = this.hasher.md5Of(config?.content ?? null);
    this.source = source;
  }
}

export interface CacheParts {
  readonly timeline: Timeline;
  readonly files: ConfigFiles | undefined;
  readonly contents: ContentPool | undefined;
  /** Asks the server and saves the snapshot. */
  read(name: ConfigName): Promise<ServedConfig | undefined>;
  report(change: PhaseChange): void;
}

/** The listened configs, and the steps that the loops of both transports take on them. */
export class ConfigCache {
  readonly batches: Set<Entry>[] = [];
  private readonly byName = new Map<string, Entry>();

  constructor(private readonly parts: CacheParts) {}

  get size(): number {
    return this.byName.size;
  }

  report(change: PhaseChange): void {
    this.parts.report(change);
  }

  find(name: ConfigName): Entry | undefined {
    return this.byName.get(nameId(name));
  }

  /** A new entry starts with what is on disk, so a listener is first called only if the server differs. */
  add(name: ConfigName): Entry {
    const { files, contents } = this.parts;
    let batch = this.batches.findIndex(({ size }) => size < batchSize);
    if (batch < 0) batch = this.batches.push(new Set()) - 1;
    const entry = new Entry(name, batch, files?.pathsOf(name).failover, contents);
    const failover = files?.readFailover(name);
    const config = failover ?? files?.readSnapshot(name);
    if (config) entry.set(config, failover ? 'failover' : 'snapshot');
    this.byName.set(nameId(name), entry);
    this.batches[batch]?.add(entry);
    return entry;
  }

  drop(entry: Entry): void {
    this.byName.delete(nameId(entry));
    this.batches[entry.batch]?.delete(entry);
  }

  /** When the file goes, its content stays until the server is asked again. */
  checkFailover(entry: Entry): void {
    if (entry.failoverPath === undefined || modifiedAt(entry.failoverPath) === entry.failoverAt) return;
    const failover = this.parts.files?.readFailover(entry);
    entry.failoverAt = failover?.modifiedAt;
    if (failover) entry.set(failover, 'failover');
  }

  /** A failure keeps the old MD5, so the server reports the key again. */
  async refresh(entry: Entry): Promise<void> {
    this.report({ phase: 'fetching', dataId: entry.dataId });
    const config = await this.parts.read(entry).catch((error: unknown) => {
      this.report({ phase: 'retrying', dataId: entry.dataId, error });
      return null;
    });
    await this.parts.timeline.proceed();
    if (config !== null) entry.set(config, 'server');
  }

  /** Calls each listener that is behind. Java 1.x does so even while its last call still runs. */
  async notify(entry: Entry, whileRunning: 'call' | 'skip'): Promise<void> {
    for (const subscription of entry.subscriptions) {
      if (subscription.lastCallMd5 === entry.md5 || (subscription.running > 0 && whileRunning === 'skip')) continue;
      this.report({ phase: 'notifying', dataId: entry.dataId });
      const call = this.call(entry, subscription);
      if (!subscription.executor) await call;
      await this.parts.timeline.proceed();
    }
  }

  private async call(entry: Entry, subscription: Subscription): Promise<void> {
    const { config, md5, source } = entry;
    subscription.running++;
    try {
      await subscription.listener(config?.content ?? null, source);
      subscription.lastCallMd5 = md5;
    } catch (error) {
      this.report({ phase: 'notifying', dataId: entry.dataId, error });
    } finally {
      subscription.running--;
    }
  }
}
