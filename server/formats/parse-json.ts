// The package's main entry is a UMD file, which cannot be bundled.
import { printParseErrorCode, visit } from 'jsonc-parser/lib/esm/main.js';
import { say } from '../model/messages/message.ts';
import { javaDouble } from './java-scalars.ts';
import { duplicateKey, parseLimits, Refusal, syntaxError, tooDeep, type Report } from './problems.ts';
import type { Scalar, Tree } from './tree.ts';

export function parseJson(text: string, report: Report): Tree[] {
  const root: Tree[] = [];
  const open: (Tree[] | Map<string, Tree>)[] = [];
  let key = '';

  function add(tree: Tree): void {
    const parent = open.at(-1) ?? root;
    if (Array.isArray(parent)) parent.push(tree);
    else parent.set(key, tree);
  }
  function begin(collection: Tree[] | Map<string, Tree>, offset: number): void {
    add(collection);
    if (open.push(collection) > parseLimits.depth) throw tooDeep(offset);
  }

  visit(text, {
    onObjectBegin: (offset) => begin(new Map(), offset),
    onArrayBegin: (offset) => begin([], offset),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onObjectProperty(name, offset, length) {
      const parent = open.at(-1);
      if (parent instanceof Map && parent.has(name)) report(duplicateKey(name, 'warning', offset, offset + length));
      key = name;
    },
    onLiteralValue: (value, offset, length) => add({ offset, ...literal(value, text.slice(offset, offset + length)) }),
    onComment(from, length) {
      const reason = say('formats.json-comment');
      report({ code: 'json-comment', severity: 'warning', reason, from, to: from + length });
    },
    onError(code, offset, length) {
      const words = printParseErrorCode(code).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      throw new Refusal(syntaxError(`${words}.`, offset, offset + length));
    },
  });
  return root;
}

function literal(value: unknown, source: string): Scalar {
  if (typeof value === 'string') return { kind: 'string', value };
  if (typeof value === 'number') return { kind: 'number', value: /[.eE]/.test(source) ? javaDouble(value) : source };
  return value === null ? { kind: 'null', value: '' } : { kind: 'boolean', value: source };
}
