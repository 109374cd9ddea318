import leven from 'leven';
import type { Core } from '../../core/index.ts';
import { keyId, keyOf, type ConfigKey } from '../../formats/config-key.ts';
import { parseConfigType } from '../../formats/config-type.ts';

/** The likeliest mistakes first. `other` is a slip in spelling, or several of the others at once. */
const differences = ['namespace-name', 'extension', 'case', 'group', 'namespace', 'other'] as const;
export type Difference = (typeof differences)[number];

export interface NearMatch {
  readonly key: ConfigKey;
  readonly id: string;
  readonly difference: Difference;
}

const maxTypos = 2;
/** Shorter names are all a slip away from each other. */
const lettersPerTypo = 3;
const maxMatches = 10;
const maxRemembered = 5000;

interface Candidate {
  readonly key: ConfigKey;
  readonly stem: string;
}

/** Finds the configs that a missing key may have been meant for. Answers last until a config comes or goes. */
export class NearMatches {
  readonly close: () => void;
  private readonly remembered = new Map<string, readonly NearMatch[]>();
  private candidates: Candidate[] | undefined;

  constructor(private readonly core: Core) {
    core.configs.onChange(({ revision }) => {
      if (revision.action !== 'update') this.forget();
    });
    this.close = core.changes.subscribe((topic) => {
      if (topic === 'namespaces') this.forget();
    });
  }

  /** By `keyId`. Undefined if `find` would have to search. */
  known(id: string): readonly NearMatch[] | undefined {
    return this.remembered.get(id);
  }

  /** The nearest first. */
  find(asked: ConfigKey): readonly NearMatch[] {
    this.candidates ??= this.core.configs
      .list()
      .flatMap((config) => (config.formal ? [{ key: keyOf(config), stem: stemOf(config.dataId).toLowerCase() }] : []));
    const stem = stemOf(asked.dataId).toLowerCase();
    const ranked: (Omit<NearMatch, 'id'> & { distance: number })[] = [];
    for (const candidate of this.candidates) {
      const { key } = candidate;
      if (candidate.stem === stem) {
        const distance = fieldsApart(asked, key);
        if (distance > 0) ranked.push({ key, difference: this.differenceBetween(asked, key), distance });
      } else if (key.namespace === asked.namespace && key.group === asked.group && isTypo(stem, candidate.stem)) {
        ranked.push({ key, difference: 'other', distance: leven(asked.dataId, key.dataId) });
      }
    }
    ranked.sort(
      (a, b) => differences.indexOf(a.difference) - differences.indexOf(b.difference) || a.distance - b.distance,
    );
    const matches = ranked.slice(0, maxMatches).map(({ key, difference }) => ({ key, id: keyId(key), difference }));
    if (this.remembered.size >= maxRemembered) this.remembered.clear();
    this.remembered.set(keyId(asked), matches);
    return matches;
  }

  private forget(): void {
    this.remembered.clear();
    this.candidates = undefined;
  }

  private differenceBetween(asked: ConfigKey, key: ConfigKey): Difference {
    if (keyId(asked).toLowerCase() === keyId(key).toLowerCase()) return 'case';
    if (fieldsApart(asked, key) > 1) return 'other';
    if (asked.group !== key.group) return 'group';
    if (asked.dataId !== key.dataId) return stemOf(asked.dataId) === stemOf(key.dataId) ? 'extension' : 'other';
    return this.core.namespaces.get(key.namespace)?.name === asked.namespace ? 'namespace-name' : 'namespace';
  }
}

/** A dataId without its extension, if that names a format: `com.shop.orders` has none. */
export function stemOf(dataId: string): string {
  const dot = dataId.lastIndexOf('.');
  return dot > 0 && parseConfigType(dataId.slice(dot + 1)) ? dataId.slice(0, dot) : dataId;
}

function fieldsApart(a: ConfigKey, b: ConfigKey): number {
  return Number(a.namespace !== b.namespace) + Number(a.group !== b.group) + Number(a.dataId !== b.dataId);
}

function isTypo(asked: string, stored: string): boolean {
  const allowed = Math.min(maxTypos, Math.floor(asked.length / lettersPerTypo));
  return (
    Math.abs(asked.length - stored.length) <= allowed && leven(asked, stored, { maxDistance: allowed + 1 }) <= allowed
  );
}
