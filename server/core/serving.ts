/**
 * What a client gets for a key. That is the stored config, unless an upstream stands in front of the store, as a
 * followed team's server does. Whatever answers a client, or says what a client has or should have, asks here.
 * Whatever edits, lists, exports or pushes configs asks `Configs`, and so never sees an upstream's.
 */
import { keyId, type ConfigKey } from '../model/config-key.ts';
import type { ContentRef, Release, StoredConfig } from '../model/config.ts';
import type { ConfdeskError } from '../model/errors.ts';
import type { Client } from './clients/client.ts';
import type { ConfigChange, Configs } from './configs/configs.ts';

/** An upstream's release carries its text, since the store does not have it. */
export type UpstreamRelease = Release & { readonly text: string };

export interface ServedConfig extends StoredConfig {
  /** The name of the upstream that stands in for the stored config. */
  readonly upstream?: string;
  /** Why it is not known what to serve. That is not an absence: reads fail with it, and listeners hear nothing. */
  readonly unknown?: ConfdeskError;
}

/** A value that this desk serves in place of its upstream's. */
export interface OverriddenKey {
  /** Undefined for the whole text. */
  readonly key: string | undefined;
  /** Null if the upstream lacks the key, and undefined if its value is not known. */
  readonly theirs: string | null | undefined;
}

export interface Upstream {
  readonly name: string;
  /**
   * Undefined leaves the key to the store. With a client, the upstream starts to follow the key if that client may
   * use it. Without one, it answers as to this machine, from what it already has.
   */
  config(id: string, client?: Client): ServedConfig | undefined;
  /** Starts to follow the key as `config` does. Returns a promise if a better answer is near; it never rejects. */
  pending(id: string, client?: Client): Promise<void> | undefined;
  /** Those that it stands in for now, and knows. */
  configs(): Iterable<ServedConfig>;
  /** The keys that it follows. */
  keyIds(): Iterable<string>;
  overridesOf(id: string): OverriddenKey[];
  /** Whether following on from here comes to one of these servers. */
  leadsTo(serverIds: readonly string[], client: Client): Promise<boolean>;
}

/** Thrown by a lookup that has to wait for an upstream. `serveCall` runs the request again once `ready` resolves. */
export class NotYet extends Error {
  constructor(readonly ready: Promise<void>) {
    super('The answer has to wait for an upstream server.');
  }
}

export class Serving {
  /** Tells this server from those that it follows. */
  readonly serverId = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  private upstream: Upstream | undefined;
  private readonly changeListeners: ((change: ConfigChange) => void)[] = [];
  private readonly reviewListeners: ((id: string | undefined) => void)[] = [];

  constructor(private readonly configs: Configs) {
    configs.onChange((change) => this.announce(change));
  }

  /** No deleted config that clean-up has dropped had a higher version. */
  get versionFloor(): number {
    return this.configs.versionFloor;
  }

  get upstreamName(): string | undefined {
    return this.upstream?.name;
  }

  get(key: ConfigKey, client?: Client): ServedConfig | undefined {
    return this.byKeyId(keyId(key), client);
  }

  byKeyId(id: string, client?: Client): ServedConfig | undefined {
    return this.upstream?.config(id, client) ?? this.configs.byKeyId(id);
  }

  /** Every key that may be served. Some come twice, and some are of deleted configs. */
  *keyIds(): Iterable<string> {
    for (const config of this.configs.all()) yield keyId(config);
    yield* this.upstream?.keyIds() ?? [];
  }

  /** For a client's read. Throws `NotYet`, or the reason why the answer is unknown. */
  read(id: string, client: Client): ServedConfig | undefined {
    if (!this.upstream) return this.configs.byKeyId(id);
    const pending = this.upstream.pending(id, client);
    if (pending) throw new NotYet(pending);
    return known(this.byKeyId(id, client));
  }

  /** What an app on this machine would get now. Rejects if that is unknown. */
  async fetch(key: ConfigKey): Promise<ServedConfig | undefined> {
    await this.upstream?.pending(keyId(key));
    return known(this.get(key));
  }

  /** The stored configs, and then the upstream's, which may have the same keys. */
  *all(): Iterable<ServedConfig> {
    yield* this.configs.all();
    yield* this.upstream?.configs() ?? [];
  }

  overridesOf(key: ConfigKey): OverriddenKey[] {
    return this.upstream?.overridesOf(keyId(key)) ?? [];
  }

  text(content: ContentRef | UpstreamRelease): string {
    return 'text' in content ? content.text : this.configs.text(content);
  }

  /** Whether a change is of the config that this client is served, and not of one that is hidden from it. */
  reaches({ config }: { readonly config: ServedConfig }, client: Client): boolean {
    return !this.upstream || this.upstream.config(keyId(config), client)?.upstream === config.upstream;
  }

  async leadsTo(serverIds: readonly string[], client: Client): Promise<boolean> {
    if (serverIds.includes(this.serverId)) return true;
    return (await this.upstream?.leadsTo([...serverIds, this.serverId], client)) ?? false;
  }

  setUpstream(upstream: Upstream | undefined): void {
    this.upstream = upstream;
    this.review();
  }

  /** A publish or delete, in the store or upstream. */
  announce(change: ConfigChange): void {
    for (const listener of this.changeListeners) listener(change);
    this.review(keyId(change.config));
  }

  /** What is served for one key, or for any, may have changed without a publish. */
  review(id?: string): void {
    for (const listener of this.reviewListeners) listener(id);
  }

  onChange(listener: (change: ConfigChange) => void): void {
    this.changeListeners.push(listener);
  }

  /** Also follows each change. */
  onReview(listener: (id: string | undefined) => void): void {
    this.reviewListeners.push(listener);
  }
}

function known(config: ServedConfig | undefined): ServedConfig | undefined {
  if (config?.unknown) throw config.unknown;
  return config;
}
