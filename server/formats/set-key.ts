/**
 * Sets or removes one key in one document of a text, and keeps every other character. The result is parsed again and
 * compared, so an edit that would touch any other key is never returned.
 */
import { changedKeys } from './changed-keys.ts';
import { plainYamlScalar } from './java-scalars.ts';
import {
  inFlow,
  joinKey,
  layoutOf,
  literalOf,
  type Collection,
  type Entry,
  type KeyedType,
  type Value,
} from './layout.ts';
import { parseConfig, type Properties } from './parse.ts';

export interface KeyEdit {
  /** Flattened, as in `spring.datasource.url` or `hosts[0]`. */
  readonly key: string;
  /** As the format spells it, and on one line in YAML. Null removes the key. */
  readonly literal: string | null;
  /** The key's steps, where one of them holds a dot. They decide how a missing key is nested. */
  readonly names?: readonly string[];
}

/** An entry with the collection that holds it. */
export interface Place {
  readonly owner: Collection;
  readonly entry: Entry;
  readonly path: string;
  readonly parent: Place | undefined;
}

const mergeKey = '<<';

/** Undefined if the document has no place for the key. */
export function setKey(text: string, type: KeyedType, document: number, edit: KeyEdit): string | undefined {
  const before = parseConfig(text, type).documents;
  if (!before) return undefined;
  const attempt = (source: string): string | undefined => {
    const edited = edit.literal === null ? remove(source, type, document, edit.key) : put(source, type, document, edit);
    return edited !== undefined && isExact(before, edited, type, document, [edit]) ? edited : undefined;
  };
  // An anchor's value is shared, so its aliases must first get copies of their own.
  return attempt(text) ?? (type === 'yaml' ? attempt(withoutAliases(text, document)) : undefined);
}

/**
 * As `setKey` for many edits, in one pass. It takes only those that replace the value of a key that is there, and
 * returns the rest.
 */
export function replaceValues<Edit extends KeyEdit>(
  text: string,
  type: KeyedType,
  document: number,
  edits: readonly Edit[],
): { text: string; rest: Edit[] } {
  const root = layoutOf(text, type)[document];
  const replacements = edits.flatMap((edit) =>
    placesOn(root, edit.key).flatMap((place) =>
      edit.literal !== null && place.path === edit.key && place.entry.value.kind === 'scalar'
        ? { edit, place, literal: edit.literal }
        : [],
    ),
  );
  const done = new Set(replacements.map(({ edit }) => edit));
  const edited = replacements
    .sort((a, b) => b.place.entry.value.from - a.place.entry.value.from)
    .reduce((source, { place, literal }) => replace(source, type, place, literal), text);
  const before = done.size > 0 ? parseConfig(text, type).documents : undefined;
  return before && isExact(before, edited, type, document, [...done])
    ? { text: edited, rest: edits.filter((edit) => !done.has(edit)) }
    : { text, rest: [...edits] };
}

export function isUnder(key: string, parent: string): boolean {
  return key.startsWith(`${parent}.`) || key.startsWith(`${parent}[`);
}

/** The entries that are the key or lead to it, outermost first. */
export function placesOn(value: Value | undefined, key: string, parent?: Place): Place[] {
  if (value?.kind !== 'map' && value?.kind !== 'list') return [];
  const base = parent?.path ?? '';
  return value.entries.flatMap((entry): Place[] => {
    if (entry.name === mergeKey) {
      const merged = entry.value.kind === 'list' ? entry.value.entries.map((item) => item.value) : [entry.value];
      return merged.flatMap((map) => placesOn(map, key, parent));
    }
    const place = { owner: value, entry, path: joinKey(base, entry.name), parent };
    if (place.path === key) return [place];
    return isUnder(key, place.path) ? [place, ...placesOn(entry.value, key, place)] : [];
  });
}

/** The keys that a literal stands for, with their values. */
export function keysOfLiteral(type: KeyedType, { key, literal }: KeyEdit): Properties | undefined {
  if (literal === null) return new Map();
  const text = { properties: `k=${literal}`, yaml: `k: ${literal}`, json: `{"k": ${literal}}` }[type];
  const [parsed] = parseConfig(text, type).documents ?? [];
  return parsed && new Map([...parsed].map(([name, property]) => [key + name.slice(1), property]));
}

export function withoutAliases(text: string, document: number): string {
  const aliasesIn = (value: Value | undefined): Value[] => {
    if (!value || value.kind === 'scalar') return [];
    return value.kind === 'alias' ? [value] : value.entries.flatMap((entry) => aliasesIn(entry.value));
  };
  return aliasesIn(layoutOf(text, 'yaml')[document]).reduceRight(
    (edited, alias) => splice(edited, alias.from, alias.to, inFlow(literalOf(alias, text))),
    text,
  );
}

export function escapeProperty(text: string, special: RegExp): string {
  return text
    .replaceAll('\\', '\\\\')
    .replace(special, '\\$&')
    .replace(/[\n\r\t\f]/g, (character) => JSON.stringify(character).slice(1, -1));
}

function isExact(
  before: Properties[],
  edited: string,
  type: KeyedType,
  document: number,
  edits: readonly KeyEdit[],
): boolean {
  const after = parseConfig(edited, type).documents;
  const wanted = new Map(before[document]);
  for (const edit of edits) {
    const [{ key, literal }, own] = [edit, keysOfLiteral(type, edit)];
    if (!own) return false;
    // `a` and `a.b` can stand side by side, so only a list, or a map that is named as a whole, owns the keys under it.
    const isWhole = literal === null ? !wanted.has(key) : literal.startsWith('{');
    const isOwn = (name: string): boolean =>
      name === key || (type !== 'properties' && (isWhole ? isUnder(name, key) : name.startsWith(`${key}[`)));
    for (const name of wanted.keys()) if (isOwn(name)) wanted.delete(name);
    for (const [name, property] of own) wanted.set(name, property);
  }
  if (!after) return false;
  const hasKeys = ({ size }: Properties): boolean => size > 0;
  const expected = before.toSpliced(document, 1, wanted).filter(hasKeys);
  const found = after.filter(hasKeys);
  return (
    found.length === expected.length &&
    expected.every((keys, index) => changedKeys(keys, found[index] ?? new Map()).length === 0)
  );
}

function put(text: string, type: KeyedType, document: number, edit: KeyEdit): string | undefined {
  const { key } = edit;
  const literal = edit.literal ?? '';
  const root = layoutOf(text, type)[document];
  const places = placesOn(root, key);
  const matches = places.filter(({ path }) => path === key);
  if (matches.length > 0) return matches.reduceRight((edited, place) => replace(edited, type, place, literal), text);

  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const last = type === 'properties' ? undefined : places.at(-1);
  const kind = last?.entry.value.kind;
  if (kind === 'alias' || kind === 'list' || (kind === 'scalar' && type === 'json')) return undefined;
  const parent = kind === 'scalar' ? last?.parent : last;
  const rest = parent ? key.slice(parent.path.length).replace(/^\./, '') : key;
  if (type !== 'properties' && /\[\d+\]/.test(rest)) return undefined;
  const names = type === 'properties' || kind === 'scalar' ? [rest] : namesOf(rest, edit.names);

  const map = parent ? parent.entry.value : root;
  if (!map) {
    if (type === 'json') return `{${flowEntry(names, literal, type)}}`;
    return text + (/(^|\n)$/.test(text) ? '' : newline) + blockEntry(names, literal, type, '', newline) + newline;
  }
  if (map.kind !== 'map') return undefined;
  const sibling = map.entries.at(-1);
  if (!sibling?.key) return splice(text, map.from + 1, map.from + 1, flowEntry(names, literal, type));
  const lead = text.slice(lineStart(text, sibling.key.from), sibling.key.from);
  const { to } = sibling.value;
  if (map.flow) return splice(text, to, to, `,${lead.trim() ? ' ' : newline + lead}${flowEntry(names, literal, type)}`);
  const indent = ' '.repeat(/^[\s-]*/.exec(lead)?.[0].length ?? 0);
  const end = lineEnd(text, to);
  return splice(text, end, end, newline + blockEntry(names, literal, type, indent, newline));
}

function replace(text: string, type: KeyedType, { owner, entry: { key, value } }: Place, literal: string): string {
  const spelt = owner.flow && type === 'yaml' ? inFlow(literal) : literal;
  const gap = key ? text.slice(key.to, value.from) : '';
  if (type === 'properties') return splice(text, value.from, value.to, (/[=:]/.test(gap) ? '' : '=') + spelt);
  const padding = text[value.to] === '#' ? ' ' : '';
  if (type === 'json' || !key || /^\s*:[ \t]+$/.test(gap)) return splice(text, value.from, value.to, spelt + padding);
  return splice(text, key.to, value.to, `: ${spelt}${padding}`);
}

function remove(text: string, type: KeyedType, document: number, key: string): string | undefined {
  const documents = layoutOf(text, type);
  let place = placesOn(documents[document], key).find(({ path }) => path === key);
  if (!place) return text;
  // A YAML map that is left empty would become a key of its own.
  while (type === 'yaml' && place.owner.entries.length === 1 && place.parent) place = place.parent;
  const { owner, entry } = place;
  if (!entry.key) return undefined;
  const index = owner.entries.indexOf(entry);
  const [previous, next] = [owner.entries[index - 1], owner.entries[index + 1]];
  const start = lineStart(text, entry.key.from);
  let edited: string;
  if (!owner.flow && text.slice(start, entry.key.from).trim() === '') {
    const end = lineEnd(text, entry.value.to);
    edited = splice(text, start, end + (text.startsWith('\r\n', end) ? 2 : 1), '');
  } else if (next?.key) edited = splice(text, entry.key.from, next.key.from, '');
  else edited = splice(text, previous?.value.to ?? entry.key.from, entry.value.to, '');
  // The key may be there twice. A document that lost its last key is gone, and its number names the next one.
  return layoutOf(edited, type).length < documents.length ? edited : remove(edited, type, document, key);
}

function namesOf(rest: string, names: readonly string[] = []): readonly string[] {
  const start = names.findIndex((_, index) => names.slice(index).reduce(joinKey) === rest);
  return start < 0 ? rest.split('.') : names.slice(start);
}

function spellName(name: string, type: KeyedType): string {
  if (type === 'properties') return escapeProperty(name, /[ =:#!]/g);
  const isPlain = type === 'yaml' && /^\w[\w.-]*$/.test(name) && plainYamlScalar(name).kind === 'string';
  return isPlain ? name : JSON.stringify(name);
}

function flowEntry([name = '', ...inner]: readonly string[], literal: string, type: KeyedType): string {
  return `${spellName(name, type)}: ${inner.length > 0 ? `{${flowEntry(inner, literal, type)}}` : inFlow(literal)}`;
}

function blockEntry(
  names: readonly string[],
  literal: string,
  type: KeyedType,
  indent: string,
  newline: string,
): string {
  const keys = names.map((name, depth) => indent + '  '.repeat(depth) + spellName(name, type));
  return keys.join(`:${newline}`) + (type === 'properties' ? '=' : ': ') + literal;
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

function splice(text: string, from: number, to: number, insert: string): string {
  return text.slice(0, from) + insert + text.slice(to);
}
