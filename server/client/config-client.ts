import { ConfdeskError } from '../model/errors.ts';
import { ConfigCache, type ConfigListener, type Entry, type Subscription } from './config/cache.ts';
import { ConfigFiles, type FileOptions } from './config/files.ts';
import { GrpcTransport } from './config/grpc-transport.ts';
import { HttpTransport } from './config/http-transport.ts';
import type { LongPollSettings } from './config/long-poll.ts';
import type {
  ConfigName,
  ConfigTransport,
  ConfigValue,
  PhaseChange,
  Publication,
  ServedConfig,
  ValueSource,
} from './config/model.ts';
import { Link, type LinkOptions } from './link.ts';

export type { ConfigName, ConfigValue, PhaseChange, ServedConfig, ValueSource } from './config/model.ts';

export interface ConfigClientOptions extends LinkOptions, FileOptions, LongPollSettings {
  /** Read a config from the server when its first listener is added, instead of starting from disk. */
  readonly enableRemoteSyncConfig?: boolean;
  /** Each step of the listening loop. A step that failed has an `error`; the loop goes on. */
  readonly onPhase?: (change: PhaseChange) => void;
}

/** A Nacos config client for one namespace. It behaves as Java 1.4.8 over HTTP and as Java 2.5.1 over gRPC. */
export class ConfigClient {
  readonly link: Link;
  readonly files: ConfigFiles | undefined;
  private readonly cache: ConfigCache;
  private readonly transport: ConfigTransport;

  constructor(private readonly options: ConfigClientOptions) {
    const link = (this.link = new Link(options));
    this.files = options.home === undefined ? undefined : new ConfigFiles(link, options.home, options.snapshots);
    this.cache = new ConfigCache({
      timeline: link.timeline,
      files: this.files,
      contents: options.contents,
      read: (name) => this.fetch(name),
      report: (change) => this.report(change),
    });
    this.transport =
      link.protocol === 'http'
        ? new HttpTransport(link, this.cache, options)
        : new GrpcTransport(link, this.cache, this.files);
  }

  /** As Java's `getConfig`: the failover file, else the server, else the snapshot. Of the server's failures, only 403 is thrown. */
  async get(name: ConfigName): Promise<ConfigValue> {
    const value = (config: ServedConfig | undefined, source: ValueSource): ConfigValue => ({
      content: config?.content ?? null,
      source,
    });
    const failover = this.files?.readFailover(name);
    if (failover) return value(failover, 'failover');
    try {
      return value(await this.fetch(name), 'server');
    } catch (error) {
      if (!(error instanceof ConfdeskError) || error.code === 'denied' || error.code === 'stopped') throw error;
      const snapshot = this.files?.readSnapshot(name);
      return value(snapshot, snapshot ? 'snapshot' : 'none');
    }
  }

  /** Asks only the server, and throws if that fails. Undefined if the config does not exist. */
  async read(name: ConfigName): Promise<ServedConfig | undefined> {
    return this.fetch(name);
  }

  async publish(name: ConfigName, content: string, extras: Omit<Publication, 'content'> = {}): Promise<void> {
    await this.transport.publish(name, { ...extras, content });
  }

  remove(name: ConfigName): Promise<void> {
    return this.transport.remove(name);
  }

  /**
   * The listener is called whenever the content differs from what it last took; at first, from what is on disk.
   * The loop waits for a promise that it returns, unless it is on an `executor`. Returns the function that removes it.
   */
  addListener(name: ConfigName, listener: ConfigListener, { executor = false } = {}): () => void {
    const subscription: Subscription = { listener, executor, lastCallMd5: '', running: 0 };
    let removed = false;
    const attach = (config?: { fetched: ServedConfig | undefined }): void => {
      if (removed) return;
      const known = this.cache.find(name);
      const entry = known ?? this.cache.add(name);
      if (config && !known) entry.set(config.fetched, 'server');
      subscription.lastCallMd5 = entry.md5;
      entry.subscriptions.add(subscription);
      entry.consistent = false;
      this.transport.entriesChanged();
    };
    if (this.options.enableRemoteSyncConfig && !this.cache.find(name)) {
      this.files?.pathsOf(name); // A name that is no file name is refused now, not later.
      this.fetch(name).then(
        (fetched) => attach({ fetched }),
        () => attach(),
      );
    } else {
      attach();
    }

    return () => {
      removed = true;
      const entry = this.cache.find(name);
      if (!entry?.subscriptions.delete(subscription) || entry.subscriptions.size > 0) return;
      // Over gRPC the entry stays until the server has been told.
      if (this.link.protocol === 'http') this.cache.drop(entry);
      this.transport.entriesChanged();
    };
  }

  /** What the client holds for a listened config. */
  entryOf(name: ConfigName): Readonly<Entry> | undefined {
    return this.cache.find(name);
  }

  /** Looks at the failover files and compares every key with the server now, instead of when the timers say. */
  checkNow(): void {
    this.link.timeline.hurry();
    this.transport.checkNow();
  }

  /** Ends every socket and timer at once, as the end of a process does. */
  close(): void {
    this.link.close();
    this.transport.close();
  }

  private async fetch(name: ConfigName): Promise<ServedConfig | undefined> {
    const fetched = await this.transport.query(name);
    const config = fetched && {
      ...fetched,
      content: this.options.contents?.intern(fetched.content) ?? fetched.content,
    };
    await this.link.timeline.proceed();
    try {
      this.files?.saveSnapshot(name, config);
    } catch (error) {
      // A snapshot that cannot be written must not keep the value from the app.
      this.report({ phase: 'fetching', dataId: name.dataId, error });
    }
    return config;
  }

  private report(change: PhaseChange): void {
    if (!this.link.timeline.stopped) this.options.onPhase?.(change);
  }
}
