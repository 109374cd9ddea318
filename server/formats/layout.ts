/** Where each key and value stands in a text that parses, so that one of them can be replaced and the rest left alone. */
import { parseLines, type Pair } from 'dot-properties';
import { parseTree, type Node as JsonNode } from 'jsonc-parser/lib/esm/main.js';
import { isAlias, isMap, isSeq, parseAllDocuments, type ParsedNode } from 'yaml';
import { plainYamlScalar } from './java-scalars.ts';
import { parseProperties } from './parse-properties.ts';
import type { Scalar } from './tree.ts';

export const keyedTypes = ['yaml', 'properties', 'json'] as const;
export type KeyedType = (typeof keyedTypes)[number];

interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Entry {
  /** One step of a flattened key. A list's items are named `[0]`, `[1]` and so on. */
  readonly name: string;
  /** Absent for a list's item. */
  readonly key?: Span;
  readonly value: Value;
}

export type Collection = Span & { readonly kind: 'map' | 'list'; readonly flow: boolean; readonly entries: Entry[] };

export type Value =
  | Collection
  /** `literal` spells it on one line. */
  | (Span & { readonly kind: 'scalar'; readonly literal: string })
  | (Span & { readonly kind: 'alias'; readonly target: Value });

/** The same documents, in the same order, as `parseConfig` gives. The text has no byte-order mark. */
export function layoutOf(text: string, type: KeyedType): Value[] {
  if (type === 'yaml') return yamlLayout(text);
  if (type === 'properties') return propertiesLayout(text);
  const root = parseTree(text);
  return root ? [jsonValue(root, text)] : [];
}

export function joinKey(path: string, name: string): string {
  return path === '' || name.startsWith('[') ? path + name : `${path}.${name}`;
}

/** A YAML or JSON value on one line, with its aliases written out. */
export function literalOf(value: Value, text: string): string {
  if (value.kind === 'scalar') return value.literal;
  if (value.kind === 'alias') return literalOf(value.target, text);
  const items = value.entries.map(({ key, value: item }) => {
    const literal = inFlow(literalOf(item, text));
    return key ? `${inFlow(text.slice(key.from, key.to))}: ${literal}` : literal;
  });
  return value.kind === 'map' ? `{${items.join(', ')}}` : `[${items.join(', ')}]`;
}

/** Between brackets, YAML takes a comma or colon in unquoted text for punctuation. */
export function inFlow(literal: string): string {
  return /^(["'[{]|[\w.+~-]+$|<<$)/.test(literal) ? literal : JSON.stringify(literal);
}

function yamlLayout(text: string): Value[] {
  const anchors = new Map<string, Value>();
  const build = (node: ParsedNode | null, at: number): Value => {
    if (!node) return { kind: 'scalar', from: at, to: at, literal: 'null' };
    const value = describe(node);
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  };
  const describe = (node: ParsedNode): Value => {
    const [from, end] = node.range;
    if (isAlias(node)) return { kind: 'alias', from, to: end, target: anchors.get(node.source) ?? build(null, from) };
    if (isMap(node) || isSeq(node)) {
      const entries = isSeq(node)
        ? node.items.map((item, index): Entry => ({ name: `[${index}]`, value: build(item, from) }))
        : node.items.map((pair): Entry => {
            const key = build(pair.key, from);
            return { name: nameOf(pair.key), key, value: build(pair.value, key.to) };
          });
      const flow = node.flow === true;
      // A block's own range takes in the comments after it.
      const to = flow ? end : (entries.at(-1)?.value.to ?? end);
      return { kind: isMap(node) ? 'map' : 'list', from, to, flow, entries };
    }
    const source = text.slice(from, end).trimEnd();
    const keepsSource = !/[\r\n]/.test(source) && !/^[|>]/.test(source) && !node.tag?.endsWith(':str');
    const literal = keepsSource ? source || 'null' : JSON.stringify(node.source);
    return { kind: 'scalar', from, to: from + source.length, literal };
  };
  return parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false })
    .map(({ contents }) => build(contents, 0))
    .filter((root) =>
      root.kind === 'scalar'
        ? plainYamlScalar(root.literal).kind !== 'null'
        : root.kind !== 'map' || root.entries.length > 0,
    );
}

/** Spring brackets a key that is not text. */
function nameOf(key: ParsedNode | null): string {
  if (!key || isMap(key) || isSeq(key) || isAlias(key)) return '[]';
  const { kind, value } = key.type === 'PLAIN' ? plainYamlScalar(key.source) : { kind: 'string', value: key.source };
  return kind === 'string' ? value : `[${value}]`;
}

function jsonValue({ type, offset: from, length, children = [] }: JsonNode, text: string): Value {
  const to = from + length;
  if (type !== 'object' && type !== 'array') return { kind: 'scalar', from, to, literal: text.slice(from, to) };
  const entries = children.map((child, index): Entry => {
    const [key, value] = type === 'object' ? (child.children ?? []) : [];
    return key && value
      ? { name: String(key.value), key: jsonValue(key, text), value: jsonValue(value, text) }
      : { name: `[${index}]`, value: jsonValue(child, text) };
  });
  return { kind: type === 'object' ? 'map' : 'list', from, to, flow: true, entries };
}

function propertiesLayout(text: string): Value[] {
  const lastOffsets = parseProperties(text, () => undefined).map((document) =>
    [...(document as Map<string, Scalar>).values()].reduce((last, { offset = 0 }) => Math.max(last, offset), 0),
  );
  const documents = lastOffsets.map((): Entry[] => []);
  for (const line of parseLines(text, true)) {
    if (line.type !== 'PAIR') continue;
    const { key, range } = line as Required<Pair>;
    const [start, keyEnd, from, to] = range;
    const value: Value = { kind: 'scalar', from, to, literal: text.slice(from, to) };
    documents[lastOffsets.findIndex((last) => start <= last)]?.push({
      name: key,
      key: { from: start, to: keyEnd },
      value,
    });
  }
  return documents.map((entries) => ({ kind: 'map', from: 0, to: text.length, flow: false, entries }));
}
