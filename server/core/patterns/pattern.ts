/** Nacos's patterns. SDKs apply the same rule to each notice that they get, so it cannot be made any wider. */

/** Of a config or a service. `name` is a config's dataId. */
export interface Name {
  readonly namespace: string;
  readonly group: string;
  readonly name: string;
}

/** The namespace is literal. */
export type Pattern = Name;

export const idOf = ({ namespace, group, name }: Name): string => `${namespace}\0${group}\0${name}`;

export function nameOf(id: string): Name {
  const [namespace = '', group = '', name = ''] = id.split('\0');
  return { namespace, group, name };
}

export type Place = 'whole' | 'start' | 'end' | 'anywhere';

/** Where a pattern's text must be found. Only a star at either end is a wildcard, and `a*b` matches nothing. */
export function parsePart(part: string): { place: Place; text: string } {
  const [openStart, openEnd] = [part.startsWith('*'), part.endsWith('*')];
  if (!openStart && !openEnd) return { place: 'whole', text: part };
  const text = part.replaceAll('*', '');
  return { place: !openStart || text === '' ? 'start' : openEnd ? 'anywhere' : 'end', text };
}

function partMatcher(part: string): (value: string) => boolean {
  const { place, text } = parsePart(part);
  if (place === 'whole') return (value) => value === text && !text.includes('*');
  if (place === 'start') return (value) => value.startsWith(text);
  return place === 'end' ? (value) => value.endsWith(text) : (value) => value.includes(text);
}

export function matcherOf(pattern: Pattern): (name: Name) => boolean {
  const [matchesGroup, matchesName] = [partMatcher(pattern.group), partMatcher(pattern.name)];
  return ({ namespace, group, name }) => namespace === pattern.namespace && matchesGroup(group) && matchesName(name);
}
