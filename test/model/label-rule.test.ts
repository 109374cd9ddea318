import { expect, test } from 'vitest';
import { matchesRule, operators, problemOf, type Operator } from '../../server/model/label-rule.ts';

const condition = (operator: Operator, ...values: string[]) => ({ label: 'k', operator, values });

test.each<[Operator, string, string, boolean]>([
  ['equals', 'a', 'A', false],
  ['not-equals', 'a', 'A', true],
  ['regex', 'b+', 'abbc', true],
  ['regex', '(?i)^灰a$', '灰A', true],
  ['regex', '^(a+)+$', `${'a'.repeat(5000)}b`, false],
  ['range', '-5~5', '-5', true],
  ['range', '1 ~ 5', '5', true],
  ['range', '0~5', '', false],
  ['range', '1~5', '2.5', false],
  ['range', '0~9007199254740992', '9007199254740993', false],
])('%s %s, case %#', (operator, wanted, value, matches) => {
  expect(matchesRule([condition(operator, wanted)], { k: value })).toBe(matches);
});

test.each(operators)('a client without the label never matches %s', (operator) => {
  expect(matchesRule([condition(operator, '1~2')], { other: '1' })).toBe(false);
});

test.each<[Operator, string[], string]>([
  ['regex', ['('], 'regex'],
  ['regex', ['(a)\\1'], 'regex'],
  ['regex', ['(?=a)'], 'regex'],
  ['regex', ['a{900}b{900}'], 'regex-size'],
  ['regex', ['a'.repeat(257)], 'regex-size'],
  ['range', ['5~1'], 'range'],
  ['range', ['1-5'], 'range'],
  ['not-equals', ['b', 'c'], 'one-value'],
])('a faulty %s condition is named and matches nobody, case %#', (operator, values, problem) => {
  expect(problemOf(condition(operator, ...values))).toBe(problem);
  expect(matchesRule([condition(operator, ...values)], { k: 'a' })).toBe(false);
});
