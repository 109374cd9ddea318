/** Spring Boot's relaxed matching of property names. */
import type { Properties } from '../../../formats/parse.ts';
import type { Source } from './source.ts';

const separator = '\0';

/** Only a name in lower-case kebab form finds other spellings. */
export function isCanonical(key: string): boolean {
  return /^[a-z\d][a-z\d-]*(?:\.[a-z\d][a-z\d-]*|\[[^\]]+\])*$/.test(key);
}

function elementsOf(key: string): string[] {
  return Array.from(key.matchAll(/\[([^[\]]*)\]|[^.[]+/g), ([element, bracketed]) => {
    return bracketed ?? element.toLowerCase().replace(/[^a-z\d]/g, '');
  }).filter((element) => element !== '');
}

/** Equal for all spellings of one name. */
export function uniformName(key: string): string {
  return elementsOf(key).join(separator);
}

interface Index {
  readonly spellings: Map<string, string>;
  /** Uniform names that have an item 0 below them. */
  readonly lists: Set<string>;
}

const indexes = new WeakMap<Properties, Index>();

function indexOf({ kind, properties }: Source): Index {
  let index = indexes.get(properties);
  if (index) return index;
  indexes.set(properties, (index = { spellings: new Map(), lists: new Set() }));
  for (const key of properties.keys()) {
    const elements = elementsOf(kind === 'environment' ? key.replaceAll('_', '.') : key);
    const name = elements.join(separator);
    if (!index.spellings.has(name)) index.spellings.set(name, key);
    for (const [at, element] of elements.entries()) {
      if (element === '0') index.lists.add(elements.slice(0, at).join(separator));
    }
  }
  return index;
}

/** How the source spells this very key. The environment also answers to its upper-case and underscore forms. */
export function exactSpelling({ kind, properties }: Source, key: string): string | undefined {
  if (kind !== 'environment') return properties.has(key) ? key : undefined;
  return [key, key.toUpperCase()]
    .flatMap((name) => [name, name.replaceAll('.', '_'), name.replaceAll('-', '_'), name.replace(/[.-]/g, '_')])
    .find((name) => properties.has(name));
}

export function looseSpelling(source: Source, key: string, uniform = uniformName(key)): string | undefined {
  if (source.kind !== 'environment') return exactSpelling(source, key) ?? indexOf(source).spellings.get(uniform);
  return indexOf(source).spellings.get(uniform) ?? exactSpelling(source, key.replace(/\[(\d+)\]/g, '.$1'));
}

export function holdsItems(source: Source, list: string): boolean {
  const names = source.kind === 'environment' ? [list, list.replaceAll('-', '.')] : [list];
  return names.some((name) => indexOf(source).lists.has(uniformName(name)));
}
