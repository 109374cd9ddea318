import type { Core } from '../core/index.ts';
import type { Exchange } from '../core/trace/exchange.ts';
import { tracedKeys } from '../core/trace/trace.ts';
import type { Watch, Watcher } from '../core/watch/hub.ts';
import type { ConfigKey } from '../model/config-key.ts';

export interface Listen {
  readonly key: ConfigKey;
  readonly spelling: string;
  readonly md5: string;
  /** From clients that compare versions instead of MD5s. */
  readonly version?: number;
}

/** Registers the keys, and returns those on which the client is behind. */
export function watchAll(core: Core, watcher: Watcher, listens: readonly Listen[], exchange: Exchange): Watch[] {
  traceListens(exchange, listens);
  core.hub.checkRoom(watcher, listens);
  const behind = new Set<Watch>();
  for (const { key, spelling, md5, version } of listens) {
    const watch = core.hub.watch(watcher, key, spelling, md5, version);
    if (watch) behind.add(watch);
  }
  return [...behind];
}

export function traceListens(exchange: Exchange, listens: readonly Listen[]): void {
  exchange.listened = listens.slice(0, tracedKeys).map(({ key, md5 }) => ({ md5, ...key }));
  exchange.listenedCount = listens.length;
}

/** Records that the answer to a listen request names these keys as changed. */
export function reportChanged(core: Core, changed: readonly Watch[], exchange: Exchange): void {
  exchange.outcome = changed.length > 0 ? 'changed' : 'unchanged';
  if (changed.length > 0) exchange.changed = changed.slice(0, tracedKeys).map((watch) => watch.holding.key);
  for (const watch of changed) core.hub.notified(watch);
}
