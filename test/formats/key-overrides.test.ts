import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { layOver, overridesFor, typedOverride } from '../../server/formats/key-overrides.ts';
import type { KeyedType } from '../../server/formats/layout.ts';
import { parseConfig } from '../../server/formats/parse.ts';

const documentsOf = (text: string, type: KeyedType) => parseConfig(text, type).documents!;
const valuesOf = (text: string, type: KeyedType) =>
  documentsOf(text, type).map((keys) => Object.fromEntries([...keys].map(([key, { value }]) => [key, value])));
const typed = (text: string, type: KeyedType, key: string, value: string | null) =>
  value === null ? { key, literal: null, replaced: null } : typedOverride(documentsOf(text, type), type, key, value);
const outcome = (laid: any): string => laid.text ?? laid.misfit.code;

describe('one key', () => {
  test.each<[KeyedType, string, string, string | null, string]>([
    ['yaml', '# top\ndb:\n  url:   a  # why\n  n: 1\n', 'db.url', 'b', '# top\ndb:\n  url:   b  # why\n  n: 1\n'],
    ['yaml', 'db:\r\n    a: 1 # c\r\nz: 2', 'db.p.max', '5', 'db:\r\n    a: 1 # c\r\n    p:\r\n      max: 5\r\nz: 2'],
    ['yaml', '\uFEFFa: |\n  x\n  y\nb: 1\n', 'a', 'z', '\uFEFFa: z\nb: 1\n'],
    ['yaml', 'a:\nb: # none\n', 'b', '007', 'a:\nb: "007" # none\n'],
    ['yaml', 'a: "1"\n', 'a', '2', 'a: "2"\n'],
    ['yaml', 'a: 1\n', 'a', 'x: y # z', 'a: "x: y # z"\n'],
    ['yaml', 'a: {b: 1}\n', 'a.b', 'x,y', 'a: {b: "x,y"}\n'],
    ['yaml', 'l:\n- a\n- b\nz: 1\n', 'l', '["c"]', 'l: ["c"]\nz: 1\n'],
    ['yaml', 'l:\n  - id: a\n    u: x\n', 'l[0].id', null, 'l:\n  - u: x\n'],
    ['yaml', 'a:\n  b: 1\n# kept\nc: 2\n', 'a.b', null, '# kept\nc: 2\n'],
    ['yaml', 'log:\n  com: INFO\n  com.x: WARN\n', 'log.com', 'DEBUG', 'log:\n  com: DEBUG\n  com.x: WARN\n'],
    ['yaml', 'a: &u x\nb: *u\n', 'a', 'y', 'a: y\nb: x\n'],
    [
      'yaml',
      'a: &m\n  p: {x: 1, y: 2}\nb:\n  <<: *m\n',
      'b.p.x',
      '3',
      'a: &m\n  p: {x: 1, y: 2}\nb:\n  <<: {p: {x: 3, y: 2}}\n',
    ],
    ['yaml', 'a: 1\n---\nb: 1\n---\na: 2\n', 'a', '3', 'a: 3\n---\nb: 1\n---\na: 3\n'],
    ['yaml', '# nothing yet', 'a.b', '1', '# nothing yet\na:\n  b: 1\n'],
    ['yaml', 'a:\n  b: 1\n', 'a', 'x', 'follow.no-place'],
    ['yaml', 'max-size: 1\n', 'maxSize', '2', 'follow.key-moved'],
    ['properties', '# c\na = 1\nb=x\\\n  y\nc\n', 'b', ' C:\\d', '# c\na = 1\nb=\\ C:\\\\d\nc\n'],
    ['properties', 'a=1\nb=2\na=3', 'a', null, 'b=2\n'],
    ['properties', 'a=1\n#---\nb=2\n', 'a.b c', '值', 'a=1\na.b\\ c=值\n#---\nb=2\n'],
    ['json', '{\n  "a": 12345678901234567890\n}', 'b.c', 'x', '{\n  "a": 12345678901234567890,\n  "b": {"c": "x"}\n}'],
    ['json', '{"a": {"b": 1, "c": 2}}', 'a.c', null, '{"a": {"b": 1}}'],
    ['json', '{"a": 1}', 'a.b', '2', 'follow.no-place'],
  ])('%s %j with %s=%s', (type, text, key, value, expected) => {
    expect(outcome(layOver(text, type, [typed(text, type, key, value)]))).toBe(expected);
  });
});

describe('when the team changes its text', () => {
  const shared = 'jdbc:mysql://shared/db';
  const dev = 'spring.config.activate.on-profile: dev';
  const after = (team: string, edited: string, later: string) =>
    outcome(layOver(later, 'yaml', overridesFor(team, edited, 'yaml', [])!));

  test.each([
    ['another key', `db: {url: "${shared}"}\nn: 2\n`, 'db: {url: mine}\nn: 2\n'],
    ['the same key', 'db:\n  url: other\n', 'db:\n  url: mine\n'],
    ['a removed key', 'n: 1\n', 'n: 1\ndb:\n  url: mine\n'],
    ['a new document', `db.url: a\n---\n${dev}\ndb.url: b\n`, `db.url: mine\n---\n${dev}\ndb.url: mine\n`],
    ['a renamed key', `db:\n  druid:\n    jdbc-url: ${shared}\n`, 'follow.key-moved'],
    ['a key that became a map', 'db:\n  url:\n    main: x\n', 'follow.no-place'],
    ['broken text', 'db: [\n', 'follow.unparsable'],
  ])('%s never gives the app the team’s value', (_, later, expected) => {
    expect(after(`db:\n  url: ${shared}\n`, 'db:\n  url: mine\n', later)).toBe(expected);
  });

  test('an edit stays with its profile’s document', () => {
    const [team, edited] = [`a: 1\n---\n${dev}\na: 2\n`, `a: 1\n---\n${dev}\na: 9\n`];
    expect(after(team, edited, `${dev}\na: 3\n---\na: 4\n`)).toBe(`${dev}\na: 9\n---\na: 4\n`);
    expect(after(team, edited, 'a: 4\n')).toBe('follow.no-document');
  });

  test('an item that moved in its list is not overridden in another’s place', () => {
    expect(after('r:\n- u: a\n', 'r:\n- u: mine\n', 'r:\n- u: new\n- u: a\n')).toBe('follow.key-moved');
  });
});

describe('properties of all overrides', () => {
  const name = fc.constantFrom('a', 'b', 'url', 'on', 'x y', '名');
  const text = fc.oneof(
    fc.constantFrom('', ' ', 'a: b', '#c', '007', 'true', 'x,y', '*a', 'l1\nl2', '\\', '"'),
    fc.string(),
  );
  const scalar = fc.oneof(text, fc.integer(), fc.boolean());
  const mapOf = (value: fc.Arbitrary<unknown>) =>
    fc.dictionary(name, value, { minKeys: 1, maxKeys: 4, noNullPrototype: true });
  const tree = mapOf(
    fc.oneof(scalar, mapOf(fc.oneof(scalar, mapOf(scalar), fc.array(scalar, { minLength: 1, maxLength: 3 })))),
  );
  const spell: Record<KeyedType, (value: unknown) => string> = {
    json: (value) => JSON.stringify(value, null, 2),
    yaml: (value) => `# head\n${stringify(value, { version: '1.1' })}# foot\n`,
    properties: (value) =>
      Object.entries(valuesOf(JSON.stringify(value), 'json')[0]!)
        .map(([key, item]) => `# ${key}\n${key.replaceAll(' ', '\\ ')}=${JSON.stringify(item).slice(1, -1)}\n`)
        .join(''),
  };
  const settings = { seed: 17, numRuns: 100 };

  test.each(['yaml', 'json', 'properties'] as const)('in %s, one changes its own key and no other', (type) => {
    fc.assert(
      fc.property(tree, fc.nat(), fc.option(text.filter((value) => !/^[[{]/.test(value))), (value, pick, mine) => {
        const team = spell[type](value);
        const [before = {}] = valuesOf(team, type);
        const keys = [...Object.keys(before).filter((key) => mine !== null || !key.includes('[')), 'new.key'];
        const key = keys[pick % keys.length]!;
        const laid = outcome(layOver(team, type, [typed(team, type, key, mine)]));
        expect(valuesOf(laid, type)[0] ?? {}).toEqual({ ...before, [key]: mine ?? undefined });
        expect(laid.match(/^# .*/gm)).toEqual(team.match(/^# .*/gm));
      }),
      settings,
    );
  });

  test.each(['yaml', 'json', 'properties'] as const)('in %s, an edit is served as it was typed', (type) => {
    let expressed = 0;
    fc.assert(
      fc.property(tree, tree, (theirs, mine) => {
        const [team, edited] = [spell[type](theirs), spell[type]({ ...theirs, ...mine })];
        const overrides = overridesFor(team, edited, type, []);
        if (!overrides) return;
        expressed++;
        expect(valuesOf(outcome(layOver(team, type, overrides)), type)).toEqual(valuesOf(edited, type));
        expect(overridesFor(team, team, type, overrides)).toEqual([]);
      }),
      settings,
    );
    expect(expressed).toBeGreaterThan(90);
  });
});
