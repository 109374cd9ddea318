/** Properties of the small parsers. That one tree gives the same keys in every format is in test/reliability. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Lines } from '../../server/formats/lines.ts';
import { pathOf } from '../../server/model/config-path.ts';
import { audienceOf, grayTargetFor, type Audience } from '../../server/model/gray-target.ts';
import { matchesRule, operators, problemOf, type Operator } from '../../server/model/label-rule.ts';
import { anyText, check, textOf } from '../reliability/properties.ts';

describe('a label rule', () => {
  const condition = (operator: Operator, ...values: string[]) => ({ label: 'k', operator, values });
  const matches = (operator: Operator, values: string[], value: string) =>
    matchesRule([condition(operator, ...values)], { k: value });
  const operand = textOf('a', '值', '1', '-', '~', ' ', '(', ')', '*', '[', '\\', '{9}', '|');

  test('with a range holds exactly the whole numbers in it', () => {
    const number = fc.oneof(fc.bigInt(-5n, 5n), fc.bigInt(-(2n ** 63n), 2n ** 63n));
    check(
      fc.property(number, number, number, (low, high, value) => {
        expect(matches('range', [`${low}~${high}`], `${value}`)).toBe(low <= value && value <= high);
      }),
    );
  });

  test("with a pattern agrees with JavaScript's on their common syntax", () => {
    const pattern = textOf('a', 'b+', '值?', '(a|b)', '[ab]*', '.', '\\d', '^', '$', '|');
    check(
      fc.property(pattern, textOf('a', 'b', '值', '1'), (source, value) => {
        expect(matches('regex', [source], value)).toBe(new RegExp(source).test(value));
      }),
    );
  });

  test('and its negation split the clients that have the label', () => {
    const short = fc.constantFrom('', 'a', 'A', 'a,b');
    check(
      fc.property(fc.array(short), short, short, (values, one, value) => {
        expect(matches('not-in', values, value)).toBe(!matches('in', values, value));
        expect([matches('equals', [one], value), matches('not-equals', [one], value)]).toEqual([
          one === value,
          one !== value,
        ]);
      }),
    );
  });

  test('of any text is judged, and matches nobody if it is faulty or names an absent label', () => {
    const label = fc.constantFrom('k', 'constructor', '__proto__');
    const values = fc.array(operand, { maxLength: 2 });
    check(
      fc.property(label, fc.constantFrom(...operators), values, anyText, (name, operator, given, value) => {
        const rule = { label: name, operator, values: given };
        if (matchesRule([rule], { k: value })) expect([name, problemOf(rule)]).toEqual(['k', undefined]);
      }),
    );
  });
});

test('a gray release leads back to the audience that it was made for', () => {
  const audience = fc.oneof(
    fc.record({ kind: fc.constantFrom('ip', 'client'), values: fc.array(anyText) }),
    fc.record({ kind: fc.constant('tag'), tag: anyText }),
  );
  check(fc.property(audience, (given) => void expect(audienceOf(grayTargetFor(given as Audience))).toEqual(given)));
});

test("a config's folders and name spell its data ID, and none is blank", () => {
  check(
    fc.property(textOf('a', '/', '值', '\n').filter(Boolean), (dataId) => {
      const { folders, name } = pathOf({ namespace: 'n', group: 'g', dataId });
      const names = [...folders.slice(1).map((folder) => folder.name), name];
      expect([names.join('/'), names.includes('')]).toEqual([dataId, false]);
    }),
  );
});

test('an offset is on the line that counting line ends gives', () => {
  check(
    fc.property(textOf('a', '\n', '\r', '\r\n'), textOf('a', '\n', '\r'), (before, after) => {
      const lines = new Lines(`${before}x${after}`);
      const expected = before.split(/\r\n|\r|\n/);
      expect(lines.lineAt(before.length)).toBe(expected.length);
      expect(lines.startOf(expected.length)).toBe(before.length - expected.at(-1)!.length);
    }),
  );
});
