import leven from 'leven';
import type { Core } from '../../core/index.ts';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import { parseConfigType } from '../../model/config-type.ts';
import { inSlices } from '../../runtime/slices.ts';

/** The likeliest mistakes first. `other` is a slip in spelling, or several of the others at once. */
const differences = ['namespace-name', 'extension', 'case', 'group', 'namespace', 'other'] as const;
export type Difference = (typeof differences)[number];

export interface NearMatch {
  readonly key: ConfigKey;
  readonly id: string;
  readonly difference: Difference;
}

/** The nearest first. */
export type Search = (asked: { key: ConfigKey; keyId: string }) => readonly NearMatch[];

const maxTypos = 2;
/** Shorter names are all a slip away from each other. */
const lettersPerTypo = 3;
const maxMatches = 10;
const maxRemembered = 50_000;

interface Candidate {
  readonly key: ConfigKey;
  readonly stem: string;
  readonly letters: number;
}

/** The stored configs, by where a near match can be. Stems are in lower case. */
interface Index {
  readonly byStem: Map<string, ConfigKey[]>;
  readonly byGroupAndLength: Map<string, Candidate[]>;
  /** By `keyId`. */
  readonly answers: Map<string, readonly NearMatch[]>;
}

/** Finds the configs that a missing key may have been meant for. Answers last until a config comes or goes. */
export class NearMatches {
  readonly close: () => void;
  private index: Promise<Index> | undefined;

  constructor(private readonly core: Core) {
    core.configs.onChange(({ revision }) => {
      if (revision.action !== 'update') this.index = undefined;
    });
    this.close = core.changes.subscribe((topic) => {
      if (topic === 'namespaces' || topic === 'follow') this.index = undefined;
    });
  }

  /** Among the configs as they are now. */
  async searcher(): Promise<Search> {
    const index = await (this.index ??= this.buildIndex());
    const { answers } = index;
    return ({ key, keyId: id }) => {
      const matches = answers.get(id) ?? search(index, key, (namespace) => this.core.namespaces.get(namespace)?.name);
      if (answers.size < maxRemembered) answers.set(id, matches);
      return matches;
    };
  }

  private async buildIndex(): Promise<Index> {
    const index = emptyIndex();
    await inSlices(this.core.serving.all(), (config) => {
      if (config.formal && this.core.serving.get(config) === config) addTo(index, keyOf(config));
    });
    return index;
  }
}

/** A namespace's name, by its id. */
type NameOf = (namespace: string) => string | undefined;

/** The same search among the configs that another server lists. */
export function searchAmong(keys: Iterable<ConfigKey>, nameOf: NameOf): (asked: ConfigKey) => NearMatch[] {
  const index = emptyIndex();
  for (const key of keys) addTo(index, keyOf(key));
  return (asked) => search(index, asked, nameOf);
}

function emptyIndex(): Index {
  return { byStem: new Map(), byGroupAndLength: new Map(), answers: new Map() };
}

function addTo(index: Index, key: ConfigKey): void {
  const stem = stemOf(key.dataId).toLowerCase();
  append(index.byStem, stem, key);
  append(index.byGroupAndLength, groupAndLengthOf(key, stem.length), { key, stem, letters: lettersOf(stem) });
}

function search({ byStem, byGroupAndLength }: Index, asked: ConfigKey, nameOf: NameOf): NearMatch[] {
  const stem = stemOf(asked.dataId).toLowerCase();
  const namesakes = (byStem.get(stem) ?? [])
    .filter((key) => fieldsApart(asked, key) > 0)
    .map((key) => ({ key, difference: differenceBetween(asked, key, nameOf), distance: fieldsApart(asked, key) }));
  const slips = [...typosOf(asked, stem, byGroupAndLength)].map((key) => ({
    key,
    difference: 'other' as const,
    distance: leven(asked.dataId, key.dataId),
  }));
  return [...namesakes, ...slips]
    .sort((a, b) => differences.indexOf(a.difference) - differences.indexOf(b.difference) || a.distance - b.distance)
    .slice(0, maxMatches)
    .map(({ key, difference }) => ({ key, id: keyId(key), difference }));
}

function differenceBetween(asked: ConfigKey, key: ConfigKey, nameOf: NameOf): Difference {
  if (keyId(asked).toLowerCase() === keyId(key).toLowerCase()) return 'case';
  if (fieldsApart(asked, key) > 1) return 'other';
  if (asked.group !== key.group) return 'group';
  if (asked.dataId !== key.dataId) return stemOf(asked.dataId) === stemOf(key.dataId) ? 'extension' : 'other';
  return nameOf(key.namespace) === asked.namespace ? 'namespace-name' : 'namespace';
}

/** A dataId without its extension, if that names a format: `com.shop.orders` has none. */
export function stemOf(dataId: string): string {
  const dot = dataId.lastIndexOf('.');
  return dot > 0 && parseConfigType(dataId.slice(dot + 1)) ? dataId.slice(0, dot) : dataId;
}

function fieldsApart(a: ConfigKey, b: ConfigKey): number {
  return Number(a.namespace !== b.namespace) + Number(a.group !== b.group) + Number(a.dataId !== b.dataId);
}

function append<Item>(lists: Map<string, Item[]>, id: string, item: Item): void {
  const list = lists.get(id);
  if (list) list.push(item);
  else lists.set(id, [item]);
}

/** A slip in spelling stays within its namespace and group, and hardly changes the length. */
function groupAndLengthOf({ namespace, group }: ConfigKey, stemLength: number): string {
  return `${namespace}\0${group}\0${stemLength}`;
}

/** Each character flips one of 31 bits, so a typo flips at most two. That rules most names out without a comparison. */
function lettersOf(stem: string): number {
  let letters = 0;
  for (let at = 0; at < stem.length; at++) letters ^= 1 << (stem.charCodeAt(at) % 31);
  return letters;
}

function hasAtMost(count: number, bits: number): boolean {
  for (let left = count; left > 0; left--) bits &= bits - 1;
  return bits === 0;
}

function* typosOf(asked: ConfigKey, stem: string, byGroupAndLength: Index['byGroupAndLength']): Iterable<ConfigKey> {
  const allowed = Math.min(maxTypos, Math.floor(stem.length / lettersPerTypo));
  const letters = lettersOf(stem);
  for (let longer = -allowed; longer <= allowed; longer++) {
    // An added or dropped character flips only one.
    const flips = 2 * allowed - Math.abs(longer);
    for (const other of byGroupAndLength.get(groupAndLengthOf(asked, stem.length + longer)) ?? []) {
      if (!hasAtMost(flips, letters ^ other.letters) || other.stem === stem) continue;
      if (leven(stem, other.stem, { maxDistance: allowed + 1 }) <= allowed) yield other.key;
    }
  }
}
