/**
 * Lays one person's keys over a text that others go on changing. Where it is in doubt whether the app would still get
 * the person's value, the answer is a misfit and no text, because the other value may be a shared database.
 */
import { say, type Message } from '../model/messages/message.ts';
import { changedKeys } from './changed-keys.ts';
import { layoutOf, literalOf, type KeyedType } from './layout.ts';
import { parseConfig, type Properties } from './parse.ts';
import {
  escapeProperty,
  isUnder,
  keysOfLiteral,
  placesOn,
  replaceValues,
  setKey,
  withoutAliases,
  type KeyEdit,
  type Place,
} from './set-key.ts';

export interface KeyOverride extends KeyEdit {
  /** The document that it was made in, as `documentIds` names it. Without one, it is for all that have the key. */
  readonly document?: string;
  /** Other documents that had the key then, and keep their own value. One that gains the key later gets this value. */
  readonly spared?: readonly string[];
  /** What `valueUnder` gave when it was made. */
  readonly replaced: string | null;
}

export type Laid = { readonly text: string; readonly misfit?: undefined } | { readonly misfit: Message };

const profileKeys = ['spring.config.activate.on-profile', 'spring.profiles'];
/** A shorter value, such as `true` or a port, is too common to show where a key went. */
const tellingLength = 8;

export function layOver(content: string, type: KeyedType, overrides: readonly KeyOverride[]): Laid {
  if (overrides.length === 0) return { text: content };
  const { documents, problems } = parseConfig(content, type);
  if (!documents) {
    const { line = 1, reason = say('general.unexpected') } =
      problems.find(({ severity }) => severity === 'error') ?? problems[0] ?? {};
    return { misfit: say('follow.unparsable', { line, reason }) };
  }
  const ids = documentIds(documents);
  const edits = documents.map((): KeyOverride[] => []);
  for (const override of overrides) {
    const misfit = misfitOf(override, documents, type);
    if (misfit) return { misfit };
    const claimed = overrides.flatMap(
      (other) => (other.key === override.key && other !== override && other.document) || [],
    );
    for (const index of targetsOf(override, documents))
      if (!claimed.includes(ids[index] ?? '')) (edits[index] ??= []).push(override);
  }

  const mark = content.startsWith('\uFEFF') ? '\uFEFF' : '';
  let text = content.slice(mark.length);
  // Last document first, since one that loses all its keys renumbers those after it.
  for (const [index, own] of [...edits.entries()].reverse()) {
    if (own.length === 0) continue;
    const replaced = replaceValues(text, type, index, own);
    text = replaced.text;
    const pending = replaced.rest.toSorted((a, b) => Number(a.literal === null) - Number(b.literal === null));
    // One edit can make room for another, as when a value gives way to a map.
    for (let failures = 0, edit = pending.shift(); edit; edit = pending.shift()) {
      const edited = setKey(text, type, index, edit);
      if (edited !== undefined) [text, failures] = [edited, 0];
      else if (++failures > pending.length) return { misfit: say('follow.no-place', { key: edit.key }) };
      else pending.push(edit);
    }
  }
  return { text: mark + text };
}

/** What the text itself has where the override applies, for a person to read. Null if it lacks the key. */
export function valueUnder(documents: readonly Properties[], override: Omit<KeyOverride, 'replaced'>): string | null {
  const own = documentIds(documents).indexOf(override.document ?? '');
  const values = (own < 0 ? documents : documents.slice(own, own + 1)).flatMap(
    (keys) => valueIn(keys, override.key) ?? [],
  );
  return values.length > 0 ? [...new Set(values)].join(' | ') : null;
}

/** The override's own value, as `valueUnder` would show it. */
export function valueOf(type: KeyedType, override: KeyEdit): string | null {
  return override.literal === null
    ? null
    : (valueIn(keysOfLiteral(type, override) ?? new Map(), override.key) ?? override.literal);
}

/** An override for a value typed as text. Numbers, booleans and JSON lists keep their kind, unless they replace text. */
export function typedOverride(
  documents: readonly Properties[],
  type: KeyedType,
  key: string,
  typed: string,
): KeyOverride {
  const replaced = valueUnder(documents, { key, literal: null });
  if (type === 'properties') return { key, literal: escapeProperty(typed, /^[ =:]/), replaced };
  const replacesText = documents.some((keys) => keys.get(key)?.kind === 'string');
  const scalar = keysOfLiteral(type, { key, literal: typed })?.get(key);
  const readsAsTyped = scalar?.value === typed && typed !== '' && (scalar.kind === 'string' || !replacesText);
  const isCollection = !replacesText && /^[[{].*$/.test(typed) && keysOfLiteral('json', { key, literal: typed });
  return { key, literal: readsAsTyped || isCollection ? typed : JSON.stringify(typed), replaced };
}

/**
 * The overrides that give `content` the keys of `edited`, keeping those of `earlier` that still hold. Undefined if
 * keys cannot say it, as when a document was added.
 */
export function overridesFor(
  content: string,
  edited: string,
  type: KeyedType,
  earlier: readonly KeyOverride[],
): KeyOverride[] | undefined {
  const [theirs, wanted] = [parseConfig(content, type).documents, parseConfig(edited, type).documents];
  if (!theirs || !wanted) return undefined;
  const keysOf = (laid: Laid): Properties[] | undefined =>
    laid.misfit ? undefined : parseConfig(laid.text, type).documents;
  const isWanted = (found: Properties[] | undefined): boolean =>
    found?.length === wanted.length &&
    found.every((keys, index) => changedKeys(keys, wanted[index] ?? keys).length === 0);

  const holding = earlier.filter((one) => {
    const value = valueOf(type, one);
    return targetsOf(one, wanted).every((index) => valueIn(wanted[index], one.key) === value);
  });
  const ids = documentIds(theirs);
  for (const kept of [holding, []]) {
    const base = keysOf(layOver(content, type, kept));
    if (!base) continue;
    const added = wanted.flatMap((keys, index) =>
      editsBetween(base[index] ?? new Map(), keys, edited, type, index).map((edit): KeyOverride => {
        const spared = ids.filter((_, other) => other !== index && valueIn(theirs[other], edit.key) !== undefined);
        const placed = { ...edit, ...(theirs.length > 1 && { document: ids[index], spared }) };
        return { ...placed, replaced: valueUnder(theirs, placed) };
      }),
    );
    if (isWanted(keysOf(layOver(content, type, [...kept, ...added])))) return [...kept, ...added];
  }
  return undefined;
}

/** A document goes by its Spring profile and its number among those with that profile, so that it may move. */
function documentIds(documents: readonly Properties[]): string[] {
  const profileOf = (keys: Properties): string =>
    profileKeys.map((key) => (keys.get(key) ?? keys.get(`${key}[0]`))?.value ?? '').join('');
  const profiles = documents.map(profileOf);
  return profiles.map(
    (profile, index) => `${profile}#${profiles.slice(0, index + 1).filter((other) => other === profile).length}`,
  );
}

function valueIn(keys: Properties | undefined, key: string): string | undefined {
  const exact = keys?.get(key);
  if (exact || !keys) return exact?.value;
  const inner = [...keys].filter(([name]) => isUnder(name, key));
  return inner.length > 0
    ? inner.map(([name, { value }]) => `${name.slice(key.length)}=${value}`).join(', ')
    : undefined;
}

function targetsOf({ key, literal, document, spared = [] }: KeyOverride, documents: readonly Properties[]): number[] {
  const ids = documentIds(documents);
  const having = ids.flatMap((id, index) =>
    valueIn(documents[index], key) === undefined || spared.includes(id) ? [] : index,
  );
  if (literal === null) return having;
  // A new key goes where every profile sees it.
  const home = document === undefined ? (having[0] ?? Math.max(0, ids.indexOf('#1'))) : ids.indexOf(document);
  return [...new Set([home, ...having])];
}

function misfitOf(override: KeyOverride, documents: readonly Properties[], type: KeyedType): Message | undefined {
  const { key, document, replaced } = override;
  if (document !== undefined && !documentIds(documents).includes(document)) return say('follow.no-document', { key });
  const now = valueUnder(documents, override);
  if (now !== null && now === replaced) return undefined;
  const relaxed = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  const lastStep = (name: string): string => relaxed(name.slice(name.lastIndexOf('.') + 1));
  const unnumbered = (name: string): string => name.replace(/\[\d+\]/g, '[]');
  const isSameSetting = (name: string, value: string): boolean => {
    if (now === null && type !== 'json' && relaxed(name) === relaxed(key)) return true;
    if (value !== replaced) return false;
    if (unnumbered(name) === unnumbered(key)) return true;
    return now === null && (lastStep(name) === lastStep(key) || value.length >= tellingLength);
  };
  const [to] =
    documents.flatMap((keys) => [...keys]).find(([name, { value }]) => name !== key && isSameSetting(name, value)) ??
    [];
  return to === undefined ? undefined : say('follow.key-moved', { key, to });
}

function editsBetween(
  before: Properties,
  after: Properties,
  edited: string,
  type: KeyedType,
  document: number,
): KeyEdit[] {
  const changed = changedKeys(before, after).map(({ key }) => key);
  // A list that grew or shrank is taken whole, since its items have no names to go by.
  const resizedList = (key: string): string | undefined => {
    const lacksItem = (end: number): boolean =>
      [before, after].some((keys) => valueIn(keys, key.slice(0, end)) === undefined);
    const item = [...key.matchAll(/\[\d+\]/g)].find((index) => lacksItem(index.index + index[0].length));
    return item && key.slice(0, item.index);
  };
  const lists = type === 'properties' ? [] : changed.flatMap((key) => resizedList(key) ?? []);
  const keys = new Set([...lists, ...changed].filter((key) => !lists.some((list) => key.startsWith(`${list}[`))));

  const unmarked = edited.replace(/^\uFEFF/, '');
  const text = type === 'yaml' ? withoutAliases(unmarked, document) : unmarked;
  const root = layoutOf(text, type)[document];
  return [...keys].map((key) => {
    const place = placesOn(root, key).findLast(({ path }) => path === key);
    if (!place || !(after.has(key) || lists.includes(key))) return { key, literal: null };
    const names = namesAt(place);
    const literal = literalOf(place.entry.value, text);
    return type !== 'properties' && names.some((name) => name.includes('.'))
      ? { key, literal, names }
      : { key, literal };
  });
}

function namesAt({ entry, parent }: Place): string[] {
  return [...(parent ? namesAt(parent) : []), entry.name];
}
