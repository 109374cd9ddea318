/** Watches by pattern. Each knows which names match, and which additions and deletions its client has yet to hear of. */
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Client } from '../clients/client.ts';
import type { Catalog } from './catalogs.ts';
import { PatternIndex } from './pattern-index.ts';
import { idOf, matcherOf, nameOf, type Name, type Pattern } from './pattern.ts';

/** For configs, and again for services. `names` counts the matches of all watches together. */
export const patternLimits = { perClient: 100, watches: 10_000, names: 1_000_000 };
export type PatternLimits = Readonly<typeof patternLimits>;

export interface PatternWatcher {
  readonly client: Client;
  readonly pattern: Pattern;
  /** Whether the client's protocol can spell the name. */
  accepts(name: Name): boolean;
  /** `untold` has changed. */
  wake(): void;
  /** The watch has been ended, because its matches outgrew the limit. */
  overflowed(error: ConfdeskError): void;
}

export interface PatternWatch {
  readonly watcher: PatternWatcher;
  /** By `idOf`. */
  readonly matched: Set<string>;
  /** The difference between `matched` and what the client was told. The watcher takes out what it sends. */
  readonly untold: Set<string>;
}

export class PatternWatches {
  private readonly index = new PatternIndex<PatternWatch>();
  private readonly all = new Set<PatternWatch>();
  private readonly countByClient = new WeakMap<Client, number>();
  private nameCount = 0;

  constructor(
    private readonly catalog: Catalog,
    private readonly limits: PatternLimits = patternLimits,
  ) {
    catalog.onReview((name) => {
      if (name) for (const watch of this.index.matching(name)) this.review(watch, [name]);
      else
        for (const watch of this.all)
          this.review(watch, this.candidatesFor(watch.watcher, [...watch.matched].map(nameOf)));
    });
  }

  /** `held` is what the client says that it has. Past a limit, this throws with the fact `over`, and keeps nothing. */
  add(watcher: PatternWatcher, held: readonly Name[]): PatternWatch {
    const { perClient, watches } = this.limits;
    const ownCount = this.countByClient.get(watcher.client) ?? 0;
    if (ownCount >= perClient || this.all.size >= watches)
      throw new ConfdeskError('too-large', say('clients.fuzzy-too-many', { perClient, watches }), { over: 'patterns' });

    const matched = new Set(held.filter(matcherOf(watcher.pattern)).map(idOf));
    const watch = { watcher, matched, untold: new Set<string>() };
    for (const name of this.candidatesFor(watcher, held)) this.compare(watch, name);
    if (this.nameCount + matched.size > this.limits.names) throw this.tooManyNames();
    this.nameCount += matched.size;
    this.countByClient.set(watcher.client, ownCount + 1);
    this.all.add(watch);
    this.index.add(watcher.pattern, watch);
    return watch;
  }

  /** Safe to call twice. */
  remove(watch: PatternWatch): void {
    if (!this.all.delete(watch)) return;
    const { client, pattern } = watch.watcher;
    this.index.delete(pattern, watch);
    this.nameCount -= watch.matched.size;
    this.countByClient.set(client, (this.countByClient.get(client) ?? 1) - 1);
  }

  private candidatesFor({ pattern }: PatternWatcher, held: readonly Name[]): Name[] {
    return [...held, ...this.catalog.candidates(pattern.namespace)].filter(matcherOf(pattern));
  }

  private review(watch: PatternWatch, names: readonly Name[]): void {
    const before = watch.matched.size;
    let changed = false;
    for (const name of names) changed = this.compare(watch, name) || changed;
    this.nameCount += watch.matched.size - before;
    if (this.nameCount > this.limits.names) {
      this.remove(watch);
      watch.watcher.overflowed(this.tooManyNames());
    } else if (changed) watch.watcher.wake();
  }

  /** Says whether the name came or went. While that is unknown, the client keeps what it has. */
  private compare({ watcher, matched, untold }: PatternWatch, name: Name): boolean {
    const id = idOf(name);
    const exists = watcher.accepts(name) && this.catalog.has(name, watcher.client);
    if (exists === undefined || exists === matched.has(id)) return false;
    if (exists) matched.add(id);
    else matched.delete(id);
    // A change that is taken back before it was sent leaves nothing to tell.
    if (!untold.delete(id)) untold.add(id);
    return true;
  }

  private tooManyNames(): ConfdeskError {
    return new ConfdeskError('too-large', say('clients.fuzzy-too-many-names', { max: this.limits.names }), {
      over: 'names',
    });
  }
}
