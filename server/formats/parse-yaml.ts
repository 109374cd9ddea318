import { Composer, isAlias, isMap, isSeq, Lexer, Parser, type CST, type ParsedNode, type YAMLMap } from 'yaml';
import { say } from '../model/messages/message.ts';
import { javaDouble, plainYamlScalar } from './java-scalars.ts';
import {
  characterBudget,
  duplicateKey,
  errorAt,
  expandsTooFar,
  parseLimits,
  syntaxError,
  tooDeep,
  type Report,
} from './problems.ts';
import { isScalar, type Scalar, type Tree } from './tree.ts';

const standardTag = 'tag:yaml.org,2002:';
const nothing: Scalar = { kind: 'null', value: '' };

export function parseYaml(text: string, report: Report): Tree[] {
  // The library's own duplicate check and alias lookup are quadratic, and its scalars are not Java's.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const builder = new TreeBuilder(report);
  const trees: Tree[] = [];
  for (const { contents, errors } of composer.compose(shallowTokens(text), true, text.length)) {
    for (const { message, pos } of errors) report(syntaxError(message, ...pos));
    const tree = builder.document(contents);
    if (tree instanceof Map) trees.push(tree);
    else if (!isScalar(tree) || !['null', 'empty-map'].includes(tree.kind)) trees.push(new Map([['document', tree]]));
  }
  return trees;
}

function* shallowTokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // Besides the open collections, the stack holds the document and the current scalar.
    if (parser.stack.length > parseLimits.depth + 2) throw tooDeep(parser.offset);
  }
  yield* parser.end();
}

class TreeBuilder {
  readonly #anchors = new Map<string, Tree>();
  readonly #report: Report;
  readonly #spend = characterBudget();
  #mergedKeys = 0;

  constructor(report: Report) {
    this.#report = report;
  }

  document(contents: ParsedNode | null): Tree {
    this.#anchors.clear();
    return this.#build(contents);
  }

  #build(node: ParsedNode | null): Tree {
    if (!node) return nothing;
    const [offset, end] = node.range;
    if (isAlias(node)) {
      const target = this.#anchors.get(node.source);
      if (!target) this.#report(errorAt('unknown-alias', say('formats.unknown-alias'), offset, end));
      return target ?? nothing;
    }
    if (node.tag && node.tag !== '!' && !node.tag.startsWith(standardTag)) {
      const reason = say('formats.unknown-tag');
      this.#report({ code: 'unknown-tag', severity: 'warning', reason, from: offset, to: end });
    }
    let tree: Tree;
    if (isMap(node)) tree = this.#map(node);
    else if (!isSeq(node)) tree = { offset, ...scalar(node.source, node.type === 'PLAIN', node.tag) };
    else if (node.items.length > 0) tree = node.items.map((item) => this.#build(item));
    else tree = { kind: 'string', value: '', offset };
    if (node.anchor) this.#anchors.set(node.anchor, tree);
    return tree;
  }

  #map(node: YAMLMap.Parsed): Tree {
    const map = new Map<string, Tree>();
    const ownKeys = new Set<string>();
    for (const pair of node.items) {
      const [from, to] = (pair.key as ParsedNode | null)?.range ?? node.range;
      const key = this.#build(pair.key);
      const value = this.#build(pair.value);
      const name = keyName(key);
      this.#spend(name.length, from);
      if (name === '<<') this.#merge(value, map, from);
      else {
        if (ownKeys.has(name)) this.#report(duplicateKey(name, 'error', from, to));
        ownKeys.add(name);
        map.set(name, value);
      }
    }
    return map.size > 0 ? map : { kind: 'empty-map', value: '', offset: node.range[0] };
  }

  #merge(value: Tree, into: Map<string, Tree>, offset: number): void {
    for (const merged of Array.isArray(value) ? value : [value]) {
      this.#mergedKeys += merged instanceof Map ? merged.size : 1;
      if (this.#mergedKeys > parseLimits.nodes) throw expandsTooFar(offset);
      if (merged instanceof Map) {
        for (const [key, child] of merged) if (!into.has(key)) into.set(key, child);
      } else if (!isScalar(merged) || merged.kind !== 'empty-map') {
        this.#report(errorAt('syntax', say('formats.merge-needs-map'), offset, offset + 2));
      }
    }
  }
}

function scalar(source: string, isPlain: boolean, tag: string | undefined): Scalar {
  const type = tag?.slice(standardTag.length);
  if (type === 'str' || (!isPlain && !type)) return { kind: 'string', value: source };
  const read = plainYamlScalar(source);
  return type === 'float' && read.kind === 'number' ? { ...read, value: javaDouble(Number(read.value)) } : read;
}

/** Spring brackets a key that is not text. A collection as a key, as in `{{name}}`, is named by its own keys. */
function keyName(key: Tree): string {
  if (!isScalar(key)) return `[{${[...key.keys()].join(', ')}}]`;
  return key.kind === 'string' ? key.value : `[${key.value}]`;
}
