import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changedKeys, flattenConfig, parseConfig, parseLimits, validateConfig } from '../../server/formats/parse.ts';
import { configTypes, type ConfigType } from '../../server/model/config-type.ts';

const values = (text: string, type: ConfigType) =>
  Object.fromEntries([...flattenConfig(text, type)!].map(([key, { value }]) => [key, value]));

const samples: [ConfigType, string, Record<string, string>][] = [
  [
    'yaml',
    'a: &a\n  b: ${x:1}\n  c: [1, {d: 2}]\ne:\n  <<: *a\n  c: []\n---\ncodes: {404: gone, on: x}\n',
    {
      'a.b': '${x:1}',
      'a.c[0]': '1',
      'a.c[1].d': '2',
      'e.b': '${x:1}',
      'e.c': '',
      'codes[404]': 'gone',
      'codes[true]': 'x',
    },
  ],
  [
    'properties',
    'a = 1 \nb:x\\\n  y\n#---\nc \\u4e2d文\nd[]=p, q\n',
    { a: '1 ', b: 'xy', c: '中文', 'd[0]': 'p', 'd[1]': 'q' },
  ],
  [
    'json',
    '{"a": {"b": [1.50, 12345678901234567890]},\n"c": {}}',
    { 'a.b[0]': '1.5', 'a.b[1]': '12345678901234567890' },
  ],
  ['xml', '<?xml version="1.0"?>\n<a id="1">\n<b> x </b><c>1</c><c>2</c></a>', { 'a.id': '1', 'a.b': 'x', 'a.c': '2' }],
  ['toml', '[a]\nb = 1\nc = ["${x}"]\n', { 'a.b': '1', 'a.c[0]': '${x}' }],
];

describe('flattening', () => {
  test.each(samples)('%s gives the same keys clean, with a BOM, with CRLF and with CR', (type, text, expected) => {
    for (const saved of [text, `\uFEFF${text}`, text.replaceAll('\n', '\r\n'), text.replaceAll('\n', '\r')]) {
      expect(validateConfig(saved, type)).toEqual([]);
      expect(values(saved, type)).toEqual(expected);
    }
  });

  test.each(
    Object.entries({
      ...{ yes: 'true', Off: 'false', y: 'y', '~': '', '010': '8', '089': '089', '0x1F': '31', '0o7': '0o7' },
      ...{ '1_000': '1000', '1.10': '1.1', '2:15': '135', '02:15': '02:15', '2e2': '200.0', '25000000.0': '2.5E7' },
      ...{ '"010"': '010', '!!str 1.10': '1.10', '2001-02-03': '2001-02-03', '-.inf': '-Infinity' },
    }),
  )('YAML reads %s as %j', (scalar, value) => {
    expect(values(`a: ${scalar}`, 'yaml')).toEqual({ a: value });
  });

  test('a separator beside a comment does not split properties', () => {
    expect(parseConfig('a=1\n#---\nb=2', 'properties').documents).toHaveLength(2);
    expect(parseConfig('a=1\n#---\n# title\n#---\nb=2', 'properties').documents).toHaveLength(1);
  });

  test('changed keys tell a number from a string and ignore layout', () => {
    const before = flattenConfig('a: 1\nb: {c: x}\nd: 1', 'yaml')!;
    const after = flattenConfig('a: "1"\nb.c: "x"\ne: 2', 'yaml')!;
    expect(changedKeys(before, after)).toEqual([
      { key: 'a', change: 'changed', before: '1', after: '1' },
      { key: 'e', change: 'added', after: '2' },
      { key: 'd', change: 'removed', before: '1' },
    ]);
  });
});

describe('problems', () => {
  test.each<[ConfigType, string, string, string, number, number]>([
    ['yaml', 'a: 1\r\nb: 2\r\na: 3', 'duplicate-key', 'error', 3, 1],
    ['yaml', 'a:\n\tb: 1', 'syntax', 'error', 2, 1],
    ['yaml', 'a: *.txt', 'unknown-alias', 'error', 1, 4],
    ['yaml', 'a: &a [*a]', 'unknown-alias', 'error', 1, 8],
    ['yaml', 'a: !secret x', 'unknown-tag', 'warning', 1, 12],
    ['properties', 'a=1\n a=2', 'duplicate-key', 'warning', 2, 2],
    ['properties', 'ok=C:\\\\users\na=C:\\users', 'bad-escape', 'error', 2, 5],
    ['json', '{"a": 1,\n"a": 2}', 'duplicate-key', 'warning', 2, 1],
    ['json', '{"a": 1,\n}', 'syntax', 'error', 2, 1],
    ['json', '{} // x', 'json-comment', 'warning', 1, 4],
    ['xml', '<a>😀😀\n<b></a>', 'syntax', 'error', 2, 4],
    ['toml', 'a = 1\na = 2', 'duplicate-key', 'error', 2, 1],
  ])('%s %j has %s', (type, text, code, severity, line, column) => {
    const [problem] = validateConfig(text, type);
    expect(problem).toMatchObject({ code, severity, line, column });
    expect(validateConfig(`\uFEFF${text}`, type)[0]).toMatchObject({ line, column, from: problem!.from + 1 });
    expect(flattenConfig(text, type) === undefined).toBe(severity === 'error');
  });

  const levels = (count: number, line: (level: number) => string) => Array.from({ length: count }, (_, n) => line(n));
  const aliasBomb = ['a0: &a0 x', ...levels(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`)].join('\n');
  const mergeBomb = [`a: &a {${levels(1000, (n) => `k${n}: 1`)}}`, ...levels(1000, (n) => `m${n}: {<<: *a}`)];

  test.each<[string, ConfigType, string, string]>([
    ['expands-too-far', 'yaml', 'aliases', aliasBomb],
    ['expands-too-far', 'yaml', 'merges', mergeBomb.join('\n')],
    ['expands-too-far', 'json', 'a long key over many items', `{"${'k'.repeat(1e5)}": [${'1,'.repeat(1e4)}1]}`],
    ['expands-too-far', 'properties', 'a long key over many items', `${'k'.repeat(2e4)}[]=${','.repeat(1e5)}`],
    ['expands-too-far', 'yaml', 'a list as many keys', `a: &a [${'x,'.repeat(2e4)}]\nb: [${'{*a : 1},'.repeat(2e4)}]`],
    ['too-deep', 'yaml', 'brackets', '['.repeat(1e6)],
    ['too-deep', 'yaml', 'dashes', '- '.repeat(1e5)],
    ['too-deep', 'json', 'brackets', '['.repeat(1e6)],
    ['too-deep', 'xml', 'elements', '<a>'.repeat(1e5)],
    ['too-deep', 'toml', 'brackets', `a = ${'['.repeat(1e6)}`],
    ['too-deep', 'toml', 'dots', `${'a.'.repeat(1e4)}a = 1`],
    ['too-large', 'yaml', 'one character too many', 'a'.repeat(parseLimits.characters + 1)],
  ])('%s: %s with %s', (code, type, _, text) => {
    expect(parseConfig(text, type)).toMatchObject({ problems: [{ code }], documents: undefined });
  });

  test('nesting is accepted up to the limit', () => {
    const nested = (depth: number) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
    for (const type of ['yaml', 'json'] as const) {
      expect(validateConfig(nested(parseLimits.depth), type)).toEqual([]);
      expect(validateConfig(nested(parseLimits.depth + 1), type)).toMatchObject([{ code: 'too-deep' }]);
    }
  });

  test('XML entities are never expanded', () => {
    const text = '<!DOCTYPE a [<!ENTITY x "ha"><!ENTITY y "&x;&x;">]><a>&y;</a>';
    expect(values(text, 'xml')).toEqual({ a: '&y;' });
  });

  test('any text gives problems inside it, never an exception', () => {
    const pieces = fc.constantFrom(...'a1 \n\r\t:-=[]{}<>/&*!?#"\'\\,.|%', '<<', '---', '\\u', '😀', '0x_', '._');
    const texts = fc.array(pieces, { maxLength: 20 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(texts, fc.constantFrom(...configTypes), (text, type) =>
        validateConfig(text, type).every(({ from, to }) => from >= 0 && from <= to && to <= text.length),
      ),
      { seed: 1, numRuns: 5000 },
    );
  });
});
