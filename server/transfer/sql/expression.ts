/** The expressions that a script may use for config rows: literals, columns, a few text functions and comparisons. */
import { RE2JS } from 're2js';
import { say } from '../../model/messages/message.ts';
import { transferLimits } from '../../model/transfer.ts';
import { utf8Text, type Script } from './script.ts';

/** A value that only a database could tell, such as `NOW()`. It matters only if the import needs it. */
export const unknown = Symbol('unknown');
type Known = string | number | null;
export type Value = Known | typeof unknown;
export type Values = Map<string, Value>;

export interface Scope {
  /** The server's own have an `@` before their names. */
  readonly variables: Values;
  readonly row?: Values;
  /** For `VALUES(column)` after `ON DUPLICATE KEY UPDATE`. */
  readonly inserted?: Values;
}

export type Expression = (scope: Scope) => Value;

const maxDepth = 200;

export function parseExpression(script: Script): Expression {
  if (script.depth > maxDepth) script.unexpected();
  return parseJoined(script, 'or', () => parseJoined(script, 'and', () => parseComparison(script)));
}

function parseJoined(script: Script, joiner: 'and' | 'or', parseTerm: () => Expression): Expression {
  const first = parseTerm();
  const terms = [first];
  while (script.take(joiner)) terms.push(parseTerm());
  if (terms.length === 1) return first;
  return (scope) => join(joiner, evaluateAll(terms, scope));
}

const evaluateAll = (terms: readonly Expression[], scope: Scope): Value[] => terms.map((term) => term(scope));

function join(joiner: 'and' | 'or', values: readonly Value[]): Value {
  const decisive = joiner === 'or' ? 1 : 0;
  const truths = values.map(truthOf);
  if (truths.includes(decisive)) return decisive;
  return truths.includes(unknown) ? unknown : truths.includes(null) ? null : 1 - decisive;
}

export function truthOf(value: Value): Value {
  return typeof value === 'string' ? unknown : typeof value === 'number' ? Number(value !== 0) : value;
}

const not =
  (test: Expression): Expression =>
  (scope) => {
    const value = test(scope);
    return typeof value === 'number' ? 1 - value : value;
  };

function parseComparison(script: Script): Expression {
  const left = parseOperand(script);
  if (script.take('is')) {
    const negated = script.take('not');
    script.expect('null');
    const isNull: Expression = (scope) => (left(scope) === unknown ? unknown : Number(left(scope) === null));
    return negated ? not(isNull) : isNull;
  }
  const negation = script.take('not', '!', '<');
  if (!negation && !script.sees('=', 'in', 'like')) return left;
  const operator = script.take(...(negation === '<' ? ['>'] : ['=', 'in', 'like'])) ?? script.unexpected();
  const choices = operator === 'in' ? parseArguments(script) : [parseOperand(script)];
  const compare = operator === 'like' ? isLike : isEqual;
  const test: Expression = (scope) =>
    join(
      'or',
      choices.map((choice) => call(compare, [left(scope), choice(scope)])),
    );
  return negation ? not(test) : test;
}

type SqlFunction = (...values: (string | number)[]) => Value;

function call(work: SqlFunction, values: readonly Value[]): Value {
  if (values.includes(unknown)) return unknown;
  return values.includes(null) ? null : work(...(values as (string | number)[]));
}

/** Whether case, accents and trailing spaces count is up to the database's collation. */
function underAnyCollation(test: (text: string, other: string) => boolean, text: string, other: string): Value {
  const fold = (one: string): string => one.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trimEnd();
  return test(text, other) ? 1 : test(fold(text), fold(other)) ? unknown : 0;
}

const isEqual: SqlFunction = (left = '', right = '') => {
  if (typeof left === 'string' && typeof right === 'string') return underAnyCollation((a, b) => a === b, left, right);
  return Number.isNaN(Number(left) - Number(right)) ? unknown : Number(Number(left) === Number(right));
};

const isLike: SqlFunction = (text = '', pattern = '') => {
  const toRegex = (part: string): string => (part === '%' ? '.*' : part === '_' ? '.' : RE2JS.quote(part.at(-1) ?? ''));
  const matches = (one: string, like: string): boolean =>
    RE2JS.compile(like.replace(/\\?./gs, toRegex), RE2JS.DOTALL).matches(one);
  return underAnyCollation(matches, String(text), String(pattern));
};

/** Results are limited, since a few nested calls could ask for any amount of memory. */
const functions = new Map<string, SqlFunction>([
  [
    'replace',
    (text = '', from = '', to = '') => {
      const parts = from === '' ? [String(text)] : String(text).split(String(from));
      const length = String(text).length + (parts.length - 1) * (String(to).length - String(from).length);
      return length > transferLimits.fileBytes ? unknown : parts.join(String(to));
    },
  ],
  [
    'concat',
    (...parts) =>
      parts.reduce<number>((sum, part) => sum + String(part).length, 0) > transferLimits.fileBytes
        ? unknown
        : parts.join(''),
  ],
]);

function parseArguments(script: Script): Expression[] {
  script.expect('(');
  const values = script.sees(')') ? [] : script.list(() => parseExpression(script));
  script.expect(')');
  return values;
}

const constant =
  (value: Value): Expression =>
  () =>
    value;

export function parseOperand(script: Script): Expression {
  if (script.peek().kind === 'string') return constant(parseStrings(script));
  if (script.sees('(')) {
    const [only, ...more] = parseArguments(script);
    return only && more.length === 0 ? only : constant(unknown);
  }
  if (script.take('@')) {
    const isOfServer = script.take('@');
    const name = columnName(script);
    return ({ variables }) => (isOfServer ? (variables.get(`@${name}`) ?? unknown) : (variables.get(name) ?? null));
  }
  const sign = script.take('-') ?? '';
  const { kind } = script.peek();
  const word = script.identifier();
  if (kind === 'word' && /^\d+$/.test(word)) {
    const fraction = script.take('.') && script.identifier();
    const number = Number(sign + word);
    return constant(fraction ? unknown : Number.isSafeInteger(number) ? number : sign + word);
  }
  const operand = (kind === 'word' && parseAfterKeyword(script, word)) || parseColumn(script, word);
  return sign ? constant(unknown) : operand;
}

/** Strings side by side are one. */
function parseStrings(script: Script): string {
  let text = '';
  while (script.peek().kind === 'string') text += script.textOf(script.next());
  return text;
}

function parseAfterKeyword(script: Script, word: string): Expression | undefined {
  if (word === 'null') return constant(null);
  if (word === 'true' || word === 'false') return constant(Number(word === 'true'));
  if (word.startsWith('0x')) return constant(fromHex(script, word.slice(2)));
  if (/^_(utf8(mb[34])?|binary)$/.test(word) && !script.peek().text.startsWith('_')) return parseOperand(script);
  if (script.peek().kind === 'string') {
    const text = parseStrings(script);
    return constant(word === 'n' ? text : word === 'x' ? fromHex(script, text) : unknown);
  }
  if (word === 'values' && script.take('(')) {
    const column = script.identifier();
    script.expect(')');
    return ({ inserted }) => inserted?.get(column) ?? null;
  }
  if (!script.sees('(')) return undefined;
  const work = functions.get(word);
  if (!work) {
    script.next();
    script.list(() => script.clause());
    script.expect(')');
    return constant(unknown);
  }
  const values = parseArguments(script);
  if (word === 'replace' && values.length !== 3) script.refuse(say('transfer.sql.unsupported'));
  return (scope) => call(work, evaluateAll(values, scope));
}

function fromHex(script: Script, digits: string): string {
  if (/[^\da-f]/i.test(digits)) script.unexpected();
  return utf8Text(Buffer.from(digits.length % 2 === 0 ? digits : `0${digits}`, 'hex'));
}

/** The last part of a name such as `nacos.config_info.content`. */
export function columnName(script: Script, first = script.identifier()): string {
  let name = first;
  while (script.take('.')) name = script.identifier();
  return name;
}

function parseColumn(script: Script, first: string): Expression {
  const column = columnName(script, first);
  return ({ row }) => (row?.has(column) ? (row.get(column) ?? null) : unknown);
}
