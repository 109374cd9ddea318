import type { Scalar } from './tree.ts';

/** What Java's `Double.toString` prints. */
export function javaDouble(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (Object.is(value, -0)) return '-0.0';
  const withPoint = (digits: string): string => (digits.includes('.') ? digits : `${digits}.0`);
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-3 && size < 1e7)) return withPoint(String(value));
  const [digits = '', exponent] = value.toExponential().split('e');
  return `${withPoint(digits)}E${Number(exponent)}`;
}

const integer = /^[-+]?(?:0b_*[01][01_]*|0_*[0-7][0-7_]*|0x_*[\da-fA-F][\da-fA-F_]*|0|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const decimal = /^[-+]?(?:(?:\d[\d_]*\.[\d_]*|\._*\d[\d_]*)(?:[eE][-+]?\d+)?|\d[\d_]*[eE][-+]?\d+)$/;
const base60Decimal = /^[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*$/;
/** SnakeYAML takes anything longer for text. */
const maxNumberLength = 1024;

const spellings = (word: string): string[] => [word, word.toUpperCase(), word.replace(/\w/, (c) => c.toUpperCase())];
const meaning = (words: string[], kind: Scalar['kind'], value: string): [string, Scalar][] =>
  words.flatMap(spellings).map((spelling) => [spelling, { kind, value }]);
const keywords = new Map([
  ...meaning(['true', 'yes', 'on'], 'boolean', 'true'),
  ...meaning(['false', 'no', 'off'], 'boolean', 'false'),
  ...meaning(['', '~', 'null'], 'null', ''),
  ...meaning(['.inf', '+.inf'], 'number', 'Infinity'),
  ...meaning(['-.inf'], 'number', '-Infinity'),
  ...['.nan', '.NaN', '.NAN'].map((spelling): [string, Scalar] => [spelling, { kind: 'number', value: 'NaN' }]),
]);

/** An unquoted YAML scalar as Spring reads it: YAML 1.1 in SnakeYAML's dialect, with dates left as text. */
export function plainYamlScalar(text: string): Scalar {
  const number = text.length <= maxNumberLength ? yamlNumber(text) : undefined;
  if (number !== undefined) return { kind: 'number', value: number, ...(number !== text && { respelled: true }) };
  if (/^[-+]?0\d+$/.test(text)) return { kind: 'string', value: text, zeroPadded: true };
  return keywords.get(text) ?? { kind: 'string', value: text };
}

function yamlNumber(text: string): string | undefined {
  const isInteger = integer.test(text);
  if (!isInteger && !decimal.test(text) && !base60Decimal.test(text)) return undefined;
  const sign = text.startsWith('-') ? -1 : 1;
  const parts = text.replace(/^[-+]|_/g, '').split(':');
  if (!isInteger) return javaDouble(sign * parts.reduce((sum, part) => sum * 60 + Number(part), 0));
  const digits = parts.map((part, index) => BigInt(index === 0 ? part.replace(/^0(?=\d)/, '0o') : part));
  return String(BigInt(sign) * digits.reduce((sum, part) => sum * 60n + part));
}
