import type { GrayTarget } from '../../model/config.ts';
import { grayTargetFor } from '../../model/gray-target.ts';
import { takesList, type Condition, type Operator } from '../../model/label-rule.ts';
import { Code, refusal } from './codes.ts';
import type { GrayLabel } from './schema.ts';

const operatorsByType = new Map<string, Operator>([
  ['EXACT', 'equals'],
  ['NOT_EQUALS', 'not-equals'],
  ['IN', 'in'],
  ['NOT_IN', 'not-in'],
  ['REGEX', 'regex'],
  ['RANGE', 'range'],
]);

/** Polaris has one gray release for a file, so one name will do. */
export function toGrayTarget(labels: readonly GrayLabel[]): GrayTarget {
  return grayTargetFor({ kind: 'labels', name: 'polaris', rule: labels.map(toCondition) });
}

function toCondition({ key: label = '', value: { type = 'EXACT', value = '' } = {} }: GrayLabel): Condition {
  const operator = operatorsByType.get(type);
  if (!operator) throw refusal(Code.badRule, `A match type is one of ${[...operatorsByType.keys()].join(', ')}.`);
  // Whatever the type, these two ask only that the client has the label.
  if (value === '' || value === '*') return { label, operator: 'regex', values: ['.*'] };
  return { label, operator, values: takesList(operator) ? value.split(',') : [value] };
}
