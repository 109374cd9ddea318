import type { Entry, Environment } from './spring/environment.ts';
import { holdsItems } from './spring/names.ts';
import type { Unresolved } from './spring/placeholders.ts';
import type { Source } from './spring/source.ts';

/** What one source says, as it is written there. */
export interface Definition {
  readonly source: string;
  readonly key: string;
  /** Null for a value that only the running app has. */
  readonly value: string | null;
  readonly line?: number;
}

export interface ExplainedProperty {
  readonly key: string;
  /** What `Environment.getProperty` returns; null if it throws or cannot be known. */
  readonly value: string | null;
  readonly unresolved?: Unresolved;
  readonly winner: Definition;
  readonly shadowed: Definition[];
  /** Set where `@ConfigurationProperties` gets another spelling's value. */
  readonly boundFrom?: Definition;
  /** Set where `@ConfigurationProperties` takes the whole list from this higher source, so without this item. */
  readonly listReplacedBy?: string;
  /** The secret that the value is built from, so that presenter mode hides it too. */
  readonly secretBehind?: string;
}

export function keysOf(sources: readonly Source[]): string[] {
  return [...new Set(sources.flatMap(({ properties }) => [...properties.keys()]))].sort(byName);
}

/** Alphabetical, with list items in their own order. Much quicker than a collator. */
function byName(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const byNumber = a.includes('[') ? parseInt(`1${a.slice(at)}`) - parseInt(`1${b.slice(at)}`) : 0;
  return byNumber || (a < b ? -1 : 1);
}

export function explainProperty(environment: Environment, key: string): ExplainedProperty | undefined {
  const [winner, ...shadowed] = environment.lookUp(key);
  const value = environment.get(key);
  if (!winner || value === undefined) return undefined;
  const [bound] = environment.spellingsOf(key);
  return {
    key,
    ...(typeof value === 'string' ? { value } : { value: null, unresolved: value }),
    winner: definitionOf(winner),
    shadowed: shadowed.map(definitionOf),
    boundFrom: bound && bound.source !== winner.source ? definitionOf(bound) : undefined,
    listReplacedBy: listReplacer(environment, winner)?.name,
    secretBehind: environment.secretBehind(key),
  };
}

/** The outermost list that the key is an item of. */
export function listOf(key: string): string | undefined {
  return /^(.+?)\[\d+\]/.exec(key)?.[1];
}

export function listReplacer(environment: Environment, { key, source }: Entry): Source | undefined {
  const list = listOf(key);
  const supplier = list !== undefined && holdsItems(source, list) ? environment.listSupplier(list) : source;
  return supplier === source ? undefined : supplier;
}

function definitionOf({ source, key, property }: Entry): Definition {
  return { source: source.name, key, value: property?.value ?? null, line: property?.line };
}
