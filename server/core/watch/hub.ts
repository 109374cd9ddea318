/**
 * Held polls and gRPC listens are all watchers, indexed by key, so a publish costs only that key's
 * watchers. Comparing and registering are one synchronous step, so no change can slip in between. Only
 * watchers whose own content changed are woken, in slices that keep the event loop answering.
 */
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { hasRelease, md5For, type StoredConfig } from '../../model/config.ts';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Client, Holding } from '../clients/client.ts';
import type { Clients } from '../clients/clients.ts';
import type { Serving } from '../serving.ts';
import type { Pushes } from '../trace/pushes.ts';

/**
 * How many watchers one turn of the event loop wakes. Small slices are faster, because a client fetches while its
 * connection is still in the processor's cache. An old backlog, as when other jobs share the loop, gets large ones.
 */
const sliceSizes = { small: 32, large: 250, largeAfterMs: 200 };
/** The last fifth is kept for small watchers, so that apps still renew their polls beside a crowd of huge ones. */
const defaultWatchLimits = { total: 500_000, forLargeWatchers: 400_000, smallWatcher: 100 };
export type WatchLimits = Readonly<typeof defaultWatchLimits>;

export interface Watch {
  readonly watcher: Watcher;
  readonly holding: Holding;
  /** The namespace as the client spelled it: SDKs find their entry by that literal text. */
  readonly spelling: string;
  /** What the client said that it has. */
  heldMd5: string;
  /** What it would get from a read. */
  currentMd5: string;
  /** Set for a client that compares versions. It hears of every new one, even if its content stays the same. */
  heldVersion: number | undefined;
  currentVersion: number;
}

export function isBehind({ heldMd5, currentMd5, heldVersion, currentVersion }: Watch): boolean {
  return heldVersion === undefined ? heldMd5 !== currentMd5 : heldVersion < currentVersion;
}

/** One poll or connection. */
export interface Watcher {
  readonly client: Client;
  readonly watches: Map<string, Watch>;
  /** Tells the client and calls `notified`, or else calls `dropped`. */
  wake(watch: Watch): void;
  /** Fixed polling or its interval was switched. */
  retime?(): void;
}

export class WatchHub {
  private readonly byKey = new Map<string, Set<Watch>>();
  private readonly toWake = new Set<Watch>();
  private readonly undelivered = new Set<Watch>();
  private nextSlice: NodeJS.Immediate | undefined;
  private paused = false;
  private isExempt: (client: Client) => boolean = () => false;
  private watchCount = 0;
  /** The version reported for an unknown key: above any from an earlier data folder, and below any future publish. */
  private readonly unknownKeyVersion: number;

  constructor(
    private readonly serving: Serving,
    private readonly clients: Clients,
    private readonly pushes: Pushes,
    private readonly now: () => number,
    private readonly log: Log,
    private readonly limits: WatchLimits = defaultWatchLimits,
  ) {
    this.unknownKeyVersion = now() - 1;
    serving.onReview((changed) => {
      for (const id of changed === undefined ? this.byKey.keys() : [changed]) this.compareAll(id);
    });
  }

  get size(): number {
    return this.watchCount;
  }

  get isPaused(): boolean {
    return this.paused;
  }

  /** Refuses a listen request as a whole, before any of it is registered. Renewing watches is never refused. */
  checkRoom({ watches }: Watcher, listens: readonly { key: ConfigKey; spelling: string }[]): void {
    const { total, forLargeWatchers, smallWatcher } = this.limits;
    if (this.watchCount + listens.length <= forLargeWatchers) return;
    const added = listens.filter(({ key, spelling }) => !watches.has(watchId(keyId(key), key, spelling))).length;
    const limit = watches.size + added > smallWatcher ? forLargeWatchers : total;
    if (added === 0 || this.watchCount + added <= limit) return;
    throw new ConfdeskError('throttled', say('configs.too-many-listens', { total: this.watchCount, added }), { limit });
  }

  /** Starts or refreshes a watch. Returns it if the client must be told now that it is behind. */
  watch(watcher: Watcher, key: ConfigKey, spelling: string, heldMd5: string, heldVersion?: number): Watch | undefined {
    const id = keyId(key);
    const watch = watcher.watches.get(watchId(id, key, spelling)) ?? this.register(watcher, key, id, spelling);
    const { holding } = watch;
    watch.heldMd5 = heldMd5;
    const config = this.serving.byKeyId(id, watcher.client);
    // While it is unknown what to serve, the client keeps what it has.
    watch.currentMd5 = config?.unknown ? heldMd5 : md5For(config, watcher.client.labels);
    watch.heldVersion = heldVersion;
    watch.currentVersion = config?.unknown ? (heldVersion ?? 0) : this.versionFor(config, heldVersion);
    holding.notice = undefined;
    this.report(holding, heldMd5);
    this.toWake.delete(watch);
    if (!isBehind(watch)) return undefined;
    if (!this.holdsBack(watcher.client)) return watch;
    this.toWake.add(watch);
    return undefined;
  }

  /** A listen request that a fault stops still shows that the client listens, and what it holds. */
  overhear(client: Client, key: ConfigKey, heldMd5: string): void {
    const holding = this.clients.holding(client, key, keyId(key));
    this.clients.startListening(holding);
    holding.unwatchedAt = this.now();
    this.report(holding, heldMd5);
  }

  /** The client said that it no longer listens to the key. */
  unwatch(watcher: Watcher, key: ConfigKey, spelling: string): void {
    const id = watchId(keyId(key), key, spelling);
    const watch = watcher.watches.get(id);
    if (!watch) return;
    watcher.watches.delete(id);
    this.deregister(watch, this.now());
    if (watch.holding.watchers === 0) this.clients.stopListening(watch.holding, 'unlistened');
  }

  /** Ends all of a watcher's watches. Safe to call twice. */
  release(watcher: Watcher): void {
    const now = this.now();
    for (const watch of watcher.watches.values()) this.deregister(watch, now);
    watcher.watches.clear();
  }

  /** As `release`, for a poll that is being answered: its process is expected back with the next. */
  releaseAnswered(watcher: Watcher): void {
    for (const { holding, heldMd5 } of watcher.watches.values()) {
      if (holding.pollsAway++ > 0) continue;
      holding.awayMd5 = heldMd5;
      holding.awaySince = this.now();
    }
    this.release(watcher);
  }

  /** It looks at every watch of the key, so it is for the rare holding that has several. */
  watchesOf(holding: Holding): Watch[] {
    return [...(this.byKey.get(holding.keyId) ?? [])].filter((watch) => watch.holding === holding);
  }

  /** Whether this client is told of no change for now. */
  holdsBack(client: Client): boolean {
    return this.paused && !this.isExempt(client);
  }

  notified({ holding }: Watch): void {
    holding.notice = 'sent';
    this.pushes.notified(holding);
  }

  /** A fault swallowed the notice. `wakeUndelivered` tries again. */
  dropped(watch: Watch): void {
    const { holding } = watch;
    // A repeat matters only once the client has fetched, when it prompts the report.
    if (!holding.notice || holding.servedSince) holding.notice = 'dropped';
    this.undelivered.add(watch);
  }

  wakeUndelivered(): void {
    for (const watch of this.undelivered) this.schedule(watch);
    this.undelivered.clear();
  }

  /** Wakes the watch once more, if it is still registered and the client has not caught up. Says whether it will. */
  retry(watch: Watch): boolean {
    const { holding, heldMd5, currentMd5 } = watch;
    // If content went from A to B and back, a client that reported A may have fetched B since.
    const fetchedAnother = holding.servedSince !== undefined && holding.readMd5 !== currentMd5;
    if ((heldMd5 === currentMd5 && !fetchedAnother) || !this.byKey.get(holding.keyId)?.has(watch)) return false;
    this.schedule(watch);
    return true;
  }

  /** While paused, only exempt clients are notified. On resuming, every client that is behind is. */
  setPaused(paused: boolean, isExempt: (client: Client) => boolean = () => false): void {
    this.paused = paused;
    this.isExempt = isExempt;
    this.scheduleSlice();
  }

  retimeAll(): void {
    const watchers = new Set<Watcher>();
    for (const watches of this.byKey.values()) for (const { watcher } of watches) watchers.add(watcher);
    for (const watcher of watchers) watcher.retime?.();
  }

  close(): void {
    this.setPaused(true);
    clearImmediate(this.nextSlice);
  }

  /** A client that never had the config need not hear that it is missing. */
  private versionFor(config: StoredConfig | undefined, heldVersion: number | undefined): number {
    if (config && hasRelease(config)) return config.version;
    return heldVersion ? config?.version || Math.max(this.unknownKeyVersion, this.serving.versionFloor) : 0;
  }

  private report(holding: Holding, md5: string): void {
    holding.reportedMd5 = md5;
    holding.reportedAt = this.now();
    holding.servedSince = undefined;
    this.pushes.reported(holding, md5);
  }

  private register(watcher: Watcher, key: ConfigKey, id: string, spelling: string): Watch {
    const holding = this.clients.holding(watcher.client, key, id);
    const watch: Watch = {
      watcher,
      holding,
      spelling,
      heldMd5: '',
      currentMd5: '',
      heldVersion: undefined,
      currentVersion: 0,
    };
    watcher.watches.set(watchId(id, key, spelling), watch);
    const others = this.byKey.get(id);
    if (others) others.add(watch);
    else this.byKey.set(id, new Set([watch]));
    holding.watchers++;
    this.watchCount++;
    if (holding.pollsAway > 0) holding.pollsAway--;
    this.clients.startListening(holding);
    return watch;
  }

  private deregister(watch: Watch, now: number): void {
    const { holding } = watch;
    const watches = this.byKey.get(holding.keyId);
    if (watches?.delete(watch) && watches.size === 0) this.byKey.delete(holding.keyId);
    this.toWake.delete(watch);
    this.undelivered.delete(watch);
    holding.watchers--;
    holding.unwatchedAt = now;
    this.watchCount--;
  }

  private compareAll(id: string): void {
    const watches = this.byKey.get(id);
    if (!watches) return;
    for (const watch of watches) {
      const config = this.serving.byKeyId(id, watch.watcher.client);
      if (config?.unknown) continue;
      const md5 = md5For(config, watch.watcher.client.labels);
      watch.currentVersion = this.versionFor(config, watch.heldVersion);
      // Compared with currentMd5 and not heldMd5, because the client may have fetched a later value without reporting it yet.
      if (md5 === watch.currentMd5 && watch.heldVersion === undefined) continue;
      watch.currentMd5 = md5;
      this.schedule(watch);
    }
  }

  private schedule(watch: Watch): void {
    this.toWake.add(watch);
    this.scheduleSlice();
  }

  private scheduleSlice(backlogSince?: number): void {
    if (this.toWake.size > 0) this.nextSlice ??= setImmediate(() => this.wakeSlice(backlogSince));
  }

  private wakeSlice(backlogSince = performance.now()): void {
    this.nextSlice = undefined;
    const { small, large, largeAfterMs } = sliceSizes;
    const sliceSize = performance.now() - backlogSince < largeAfterMs ? small : large;
    let woken = 0;
    for (const watch of this.toWake) {
      if (this.holdsBack(watch.watcher.client)) continue;
      if (woken++ === sliceSize) break;
      this.toWake.delete(watch);
      try {
        watch.watcher.wake(watch);
      } catch (error) {
        this.log('A listener could not be notified.', error);
      }
    }
    if (woken > sliceSize) this.scheduleSlice(backlogSince);
  }
}

/** One request may listen to a key under two spellings of its namespace. */
function watchId(id: string, key: ConfigKey, spelling: string): string {
  return spelling === key.namespace ? id : `${id}\0${spelling}`;
}
