import type { Property } from '../../formats/parse.ts';
import type { Entry, Environment } from './spring/environment.ts';
import { holdsItems, uniformName } from './spring/names.ts';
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

/** What the running app's actuator says. */
export interface RunningValue {
  readonly state: 'confirmed' | 'different' | 'masked';
  /** Null if the app does not have the key. Absent if it is masked. */
  readonly value?: string | null;
  /** By Spring's name for it. */
  readonly source?: string;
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
  readonly running?: RunningValue;
}

/** Alphabetical, with list items in their own order. Much quicker than a collator. */
export function keysOf(sources: readonly Source[], isWanted?: (property: Property) => boolean): string[] {
  const keys = new Set<string>();
  for (const { properties } of sources) {
    for (const [key, property] of properties) if (isWanted?.(property) ?? true) keys.add(key);
  }
  const padded = (key: string): string => key.replace(/(?<=\[)\d+(?=\])/g, (index) => index.padStart(10, ' '));
  return Array.from(keys, (key) => ({ key, rank: padded(key) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ key }) => key);
}

/** The key itself if a source defines it, and otherwise all the keys under it. */
export function keysFor(environment: Environment, keyOrPrefix: string): string[] {
  if (environment.lookUp(keyOrPrefix).length > 0) return [keyOrPrefix];
  const start = `${uniformName(keyOrPrefix)}\0`;
  return keysOf(environment.sources).filter((key) => uniformName(key).startsWith(start));
}

export function explainProperty(environment: Environment, key: string): ExplainedProperty | undefined {
  const [winner, ...shadowed] = environment.lookUp(key);
  const value = environment.get(key);
  if (!winner || value === undefined) return undefined;
  const [bound] = environment.spellingsOf(key);
  return {
    key,
    value: typeof value === 'string' ? value : null,
    unresolved: typeof value === 'string' ? undefined : value,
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
