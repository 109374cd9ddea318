import type { Property } from '../../../formats/parse.ts';
import { isSecretKey } from '../../../formats/secrets.ts';
import { splitList } from '../../../formats/split-list.ts';
import { isAtLeast } from '../../../formats/version-numbers.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure } from '../notes.ts';
import {
  exactSpelling,
  holdsItems,
  isCanonical,
  itemFrom,
  looseSpelling,
  uniformName,
  uniformNamesIn,
} from './names.ts';
import { Placeholders, type Resolution } from './placeholders.ts';
import type { Source } from './source.ts';

const maxFollowedKeys = 200;
/** A start makes many environments that are asked for a few settings only, and are not worth an index. */
const questionsBeforeIndexing = 100;

export interface Entry {
  readonly source: Source;
  /** As this source spells it. */
  readonly key: string;
  /** Absent for a value that only the running app has. */
  readonly property: Property | undefined;
}

/** Reads a fixed list of sources as Spring's `Environment` and `Binder` do. */
export class Environment {
  readonly sources: readonly Source[];
  readonly placeholders: Placeholders;
  private readonly looseMatchComesLate: boolean;
  private readonly found = new Map<string, readonly Entry[]>();
  private questions = 0;
  private index: SourceIndex | undefined;

  constructor(
    sources: readonly Source[],
    readonly boot: string,
  ) {
    this.sources = sources.filter(({ inactive }) => inactive === undefined);
    this.looseMatchComesLate = !isAtLeast(boot, '2.5') && this.sources[0]?.kind === 'nacos';
    this.placeholders = new Placeholders((key) => rawValue(this.lookUp(key)[0]), isAtLeast(boot, '3.4'));
  }

  /** What `getProperty` returns, or why it throws. */
  get(key: string): Resolution | undefined {
    return this.placeholders.valueOf(key);
  }

  /** A secret-looking key whose value reaches this one through placeholders. */
  secretBehind(key: string): string | undefined {
    const reached = new Set([key]);
    for (const each of reached) {
      for (const named of this.lookUp(each)[0]?.property?.value.match(/(?<=\$\{)[^:${}]+/g) ?? []) {
        if (isSecretKey(named)) return named;
        if (reached.size < maxFollowedKeys) reached.add(named);
      }
    }
    return undefined;
  }

  /** Every entry that `getProperty` could find for this key, the winner first. */
  lookUp(key: string): readonly Entry[] {
    let entries = this.found.get(key);
    if (!entries) this.found.set(key, (entries = this.find(key)));
    return entries;
  }

  /** Every entry that binding could find, in any spelling, the winner first. */
  spellingsOf(key: string): readonly Entry[] {
    return this.entries(key, looseSpelling);
  }

  /** What `@ConfigurationProperties` gets. */
  bind(key: string, from?: Source): string | undefined {
    const property = from ? from.properties.get(looseSpelling(from, key) ?? key) : this.spellingsOf(key)[0]?.property;
    return property && this.resolveLeniently(property.value);
  }

  bindFlag(key: string, from?: Source): boolean | undefined {
    const value = this.bind(key, from)?.trim().toLowerCase();
    return value ? ['true', 'on', 'yes', '1'].includes(value) : undefined;
  }

  /** Lists are not merged: this source supplies the whole of one. */
  listSupplier(list: string): Source | undefined {
    const uniform = uniformName(list);
    return this.candidates(uniform).find(
      (source) => holdsItems(source, list) || looseSpelling(source, list, uniform) !== undefined,
    );
  }

  /** Binding fails on a key that is left over after `bound` items: in the list's supplier, or above it. */
  checkNoGap(list: string, bound: number): void {
    // This one version overlooks a missing first item.
    if (bound === 0 && this.boot === '3.5.0') return;
    const supplier = this.listSupplier(list);
    for (const source of this.sources) {
      const key = itemFrom(source, list, source === supplier ? bound : 0);
      if (key !== undefined) throw new StartFailure(say('explain.list-gap', { key, missing: `${list}[${bound}]` }));
      if (source === supplier) return;
    }
  }

  bindList(list: string, from = this.listSupplier(list)): string[] {
    if (!from) return [];
    const joined = this.bind(list, from);
    if (joined !== undefined) return splitList(joined);
    const items: string[] = [];
    for (let item; (item = this.bind(`${list}[${items.length}]`, from)) !== undefined;) items.push(item);
    return items;
  }

  private find(key: string): readonly Entry[] {
    if (!isCanonical(key)) return this.entries(key, exactSpelling);
    const entries = this.spellingsOf(key);
    if (!this.looseMatchComesLate) return entries;
    // Before Boot 2.5, Nacos sources on top sit above the one that matches loosely.
    const exact = entries.find((entry) => entry.source.kind === 'nacos' && entry.key === key);
    return exact ? [exact, ...entries.filter((entry) => entry !== exact)] : entries;
  }

  resolveLeniently(text: string): string {
    const resolved = this.placeholders.resolve(text, true);
    return typeof resolved === 'string' ? resolved : text;
  }

  private entries(asked: string, spell: typeof looseSpelling): Entry[] {
    const uniform = uniformName(asked);
    const found: Entry[] = [];
    for (const source of this.candidates(uniform)) {
      const key = spell(source, asked, uniform);
      if (key !== undefined) found.push({ source, key, property: source.properties.get(key) });
      else if (source.unseen?.test(asked)) found.push({ source, key: asked, property: undefined });
    }
    return found;
  }

  /** In order, at least the sources that have a key or a list of this name. */
  private candidates(uniform: string): readonly Source[] {
    if (++this.questions <= questionsBeforeIndexing) return this.sources;
    return (this.index ??= indexSources(this.sources))(uniform);
  }
}

type SourceIndex = (uniform: string) => readonly Source[];

function indexSources(sources: readonly Source[]): SourceIndex {
  // These also answer to names that they do not list.
  const open: Source[] = [];
  const byName = new Map<string, Source[]>();
  for (const source of sources) {
    if (source.kind === 'environment' || source.unseen) {
      for (const candidates of [open, ...byName.values()]) candidates.push(source);
      continue;
    }
    for (const name of uniformNamesIn(source)) {
      const candidates = byName.get(name) ?? [...open];
      byName.set(name, candidates);
      candidates.push(source);
    }
  }
  return (uniform) => byName.get(uniform) ?? open;
}

function rawValue(entry: Entry | undefined): Resolution | undefined {
  if (!entry) return undefined;
  if (!entry.property) return { reason: 'unseen', key: entry.key };
  return entry.property.kind === 'empty-map' ? { reason: 'map', key: entry.key } : entry.property.value;
}
