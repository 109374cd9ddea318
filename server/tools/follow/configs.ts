/** The team's configs as the core's upstream: each is fetched at an app's first request, then listened to. */
import type { Client } from '../../core/clients/client.ts';
import type { OverriddenKey, ServedConfig, Upstream } from '../../core/serving.ts';
import { isNacosName, keyId, nameId, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { activeWhole, isActive } from './compose.ts';
import { maxListenBatch, type ConfigName, type Feed } from './feed.ts';
import { FollowedConfig } from './followed-config.ts';
import { Shelf } from './model.ts';
import { describeOverride } from './override-views.ts';
import type { Team } from './team.ts';

/** Of configs, and of services. All are held in memory. */
export const maxFollowed = 20_000;
/** Listens are gathered for this long, so that they stay out of the way of the push that caused them. */
const listenDelayMs = 20;
/** How the protocols name themselves in `Author.via`. */
const appVia = /^(nacos|polaris)\b/;

export class FollowedConfigs implements Upstream {
  readonly name: string;
  readonly recordings: Shelf<'configs'>;
  readonly overrides: Shelf<'overrides'>;
  readonly byId = new Map<string, FollowedConfig>();
  private readonly byName = new Map<string, FollowedConfig[]>();
  private readonly unlistened = new Set<FollowedConfig>();
  private listenTimer: NodeJS.Timeout | undefined;

  constructor(private readonly team: Team) {
    this.name = team.following.remote;
    this.recordings = new Shelf(team.core, 'configs', this.name);
    this.overrides = new Shelf(team.core, 'overrides', this.name);
    for (const [id, { key }] of [...this.recordings.entries(), ...this.overrides.entries()])
      if (team.covers(key.namespace) && !this.byId.has(id)) this.add(key);
  }

  config(id: string, client?: Client): ServedConfig | undefined {
    if (!this.team.admits(client)) return undefined;
    const followed = this.byId.get(id) ?? (client && this.follow(id));
    return followed && !this.isPublishedHere(followed) ? followed.served : undefined;
  }

  pending(id: string, client?: Client): Promise<void> | undefined {
    if (!this.team.admits(client)) return undefined;
    const followed = this.byId.get(id) ?? this.follow(id);
    if (!followed && this.keyToFollow(id))
      throw new ConfdeskError('throttled', say('follow.too-many', { max: maxFollowed }));
    if (!followed || followed.live || activeWhole(followed.override) !== undefined || this.isPublishedHere(followed))
      return undefined;
    return this.team.fetcher.pending(followed);
  }

  *configs(): Iterable<ServedConfig> {
    for (const id of this.byId.keys()) {
      const config = this.config(id);
      if (config && !config.unknown) yield config;
    }
  }

  keyIds(): Iterable<string> {
    return this.byId.keys();
  }

  overridesOf(id: string): OverriddenKey[] {
    const followed = this.byId.get(id);
    return followed ? describeOverride(followed).filter(({ active }) => active) : [];
  }

  async leadsTo(serverIds: readonly string[], client: Client): Promise<boolean> {
    return this.team.admits(client) && this.team.connection.leadsTo(serverIds).catch(() => false);
  }

  /** Starts to follow a key. Undefined if it is not one to follow. */
  follow(id: string): FollowedConfig | undefined {
    const key = this.byId.size < maxFollowed ? this.keyToFollow(id) : undefined;
    if (!key || this.byId.has(id)) return this.byId.get(id);
    const followed = this.add(key);
    this.team.fetcher.enqueue(followed);
    this.team.core.changes.mark('follow');
    return followed;
  }

  /** An app reads back what it published itself, as Dubbo does with its metadata. Older local configs are leftovers. */
  isPublishedHere({ id, override }: FollowedConfig): boolean {
    const stored = this.team.core.configs.byKeyId(id);
    const isRecent = stored?.formal !== undefined && stored.formal.publishedAt >= this.team.following.since;
    return isRecent && appVia.test(stored.author.via) && !isActive(override);
  }

  changed(name: ConfigName): void {
    for (const followed of this.byName.get(nameId(name)) ?? []) {
      if (followed.fetching) followed.again = true;
      else if (!followed.failure) void this.team.fetcher.fetch(followed);
    }
  }

  /** Call it after an override was saved. */
  reloadOverride(key: ConfigKey): void {
    this.follow(keyId(key))?.setOverride(this.overrides.get(keyId(key)));
    this.team.core.changes.mark('follow');
  }

  listenTo(followed: FollowedConfig): void {
    this.unlistened.add(followed);
    this.listenTimer ??= setTimeout(() => this.sendListens(), listenDelayMs).unref();
  }

  listenToAll(): void {
    for (const followed of this.byId.values())
      if (followed.isRecorded && !followed.failure) this.unlistened.add(followed);
    this.sendListens();
  }

  /** A new connection compares the recordings by their MD5, and fetches only those that differ. */
  connectionChanged(): void {
    for (const followed of this.byId.values()) {
      const retryAt = followed.isRecorded ? Infinity : 0;
      Object.assign(followed, { live: false, failure: undefined, overdue: false, retryAt });
    }
    this.listenToAll();
  }

  retry(): void {
    this.team.fetcher.retry(this.byId.values());
  }

  private keyToFollow(id: string): ConfigKey | undefined {
    const names = id.split('\0');
    const [namespace = '', group = '', dataId = ''] = names;
    return names.length === 3 && names.every(isNacosName) && this.team.covers(namespace)
      ? { namespace, group, dataId }
      : undefined;
  }

  private add(key: ConfigKey): FollowedConfig {
    const id = keyId(key);
    const followed = new FollowedConfig(this.team, key, this.recordings.get(id), this.overrides.get(id));
    this.byId.set(id, followed);
    this.byName.set(nameId(key), [...(this.byName.get(nameId(key)) ?? []), followed]);
    return followed;
  }

  /** One namespace to a request, because Nacos grants or refuses a request as a whole. */
  private sendListens(): void {
    clearTimeout(this.listenTimer);
    this.listenTimer = undefined;
    const { feed } = this.team.connection;
    const all = [...this.unlistened];
    this.unlistened.clear();
    if (!feed) return;
    for (const namespace of new Set(all.map(({ key }) => key.namespace))) {
      const own = all.filter(({ key }) => key.namespace === namespace);
      while (own.length > 0) void this.listen(feed, namespace, own.splice(0, maxListenBatch));
    }
  }

  private async listen(feed: Feed, namespace: string, batch: readonly FollowedConfig[]): Promise<void> {
    const { fetcher, connection, core } = this.team;
    const held = batch.map(({ key: { dataId, group }, recording }) => ({
      dataId,
      group,
      md5: recording?.config?.md5 ?? '',
    }));
    try {
      const changed = new Set((await feed.listen(namespace, held)).map(nameId));
      if (feed !== connection.feed) return;
      for (const followed of batch) {
        if (!changed.has(nameId(followed.key))) fetcher.confirm(followed);
        else this.refetch(followed);
      }
    } catch (failure) {
      for (const followed of batch) fetcher.fail(followed, feed, failure);
    }
    core.changes.mark('follow');
  }

  /** A server whose listen and read disagree on an MD5 is asked again by `retry`, not in a loop. */
  private refetch(followed: FollowedConfig): void {
    const isRepeat = followed.calledStale === followed.recording;
    followed.calledStale = followed.recording;
    followed.retryAt = 0;
    if (isRepeat) followed.live = false;
    else this.team.fetcher.enqueue(followed);
  }
}
