/** Spring Boot's relaxed matching of property names. */
import type { Properties } from '../../../formats/parse.ts';
import type { Source } from './source.ts';

const separator = '\0';

/** Only a name in lower-case kebab form finds other spellings. */
export function isCanonical(key: string): boolean {
  return /^[a-z\d][a-z\d-]*(?:\.[a-z\d][a-z\d-]*|\[[^\]]+\])*$/.test(key);
}

function elementsOf(key: string): string[] {
  const elements: string[] = [];
  for (const element of key.match(/\[[^[\]]*\]|[^.[]+/g) ?? []) {
    const uniform = element.startsWith('[') ? element.slice(1, -1) : element.toLowerCase().replace(/[^a-z\d]/g, '');
    if (uniform !== '') elements.push(uniform);
  }
  return elements;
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

/** The uniform names of the source's keys and lists. */
export function uniformNamesIn(source: Source): Set<string> {
  const { spellings, lists } = indexOf(source);
  return new Set([...spellings.keys(), ...lists]);
}

/** How the source spells this very key. The environment also answers to its upper-case and underscore forms. */
export function exactSpelling({ kind, properties }: Source, key: string): string | undefined {
  if (kind !== 'environment' || properties.size === 0) return properties.has(key) ? key : undefined;
  return [key, key.toUpperCase()]
    .flatMap((name) => [name, name.replaceAll('.', '_'), name.replaceAll('-', '_'), name.replace(/[.-]/g, '_')])
    .find((name) => properties.has(name));
}

export function looseSpelling(source: Source, key: string, uniform = uniformName(key)): string | undefined {
  // Such as a key that is all Chinese: Spring drops those letters, and binds nothing to what is left.
  if (uniform === '') return exactSpelling(source, key);
  if (source.kind !== 'environment') return exactSpelling(source, key) ?? indexOf(source).spellings.get(uniform);
  return indexOf(source).spellings.get(uniform) ?? exactSpelling(source, key.replace(/\[(\d+)\]/g, '.$1'));
}

/** A key of the source that belongs to an item of the list, at or after this index. */
export function itemFrom(source: Source, list: string, index: number): string | undefined {
  const start = uniformName(list) + separator;
  for (const [name, key] of indexOf(source).spellings) {
    if (name.startsWith(start) && Number.parseInt(name.slice(start.length)) >= index) return key;
  }
  return undefined;
}

/** Whether the source has a setting for Spring Cloud Alibaba's config starter. */
export function isAboutNacos(source: Source): boolean {
  const start = uniformName('spring.cloud.nacos.config') + separator;
  return [...indexOf(source).spellings.keys()].some((name) => name.startsWith(start));
}

export function holdsItems(source: Source, list: string): boolean {
  const names = source.kind === 'environment' ? [list, list.replaceAll('-', '.')] : [list];
  return names.some((name) => indexOf(source).lists.has(uniformName(name)));
}
