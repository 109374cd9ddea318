import { RE2JS, RE2JSException } from 're2js';
import { say, type Message } from './messages/message.ts';

/** What a client is known by. Apps add labels of their own beside these. */
export const Label = {
  id: 'ClientId',
  ip: 'ClientIp',
  /** Set for a client on the server's own machine, whichever of its addresses the client states. */
  local: 'ClientIsLocal',
  app: 'AppName',
  version: 'ClientVersion',
  tag: 'Vipserver-Tag',
} as const;

export type Labels = Readonly<Record<string, string>>;

export const operators = ['in', 'not-in', 'equals', 'not-equals', 'regex', 'range'] as const;
export type Operator = (typeof operators)[number];

export interface Condition {
  readonly label: string;
  readonly operator: Operator;
  /** Exactly one, unless the operator `takesList`. A range is written `low~high`. */
  readonly values: readonly string[];
}

/** Picks clients for a gray release or a fault: every condition must hold. */
export type LabelRule = readonly Condition[];

/** RE2 never backtracks, so a match costs at most the label's length times this many steps. */
const maxPatternSteps = 1000;
const maxPatternLength = 256;
const loopbackNames = ['localhost', '127.0.0.1', '::1'];

export type ConditionProblem = 'one-value' | 'regex' | 'regex-size' | 'range';

type Test = (value: string) => boolean;

const tests = new WeakMap<Condition, Test | ConditionProblem>();

export function labelIn(label: string, values: readonly string[]): LabelRule {
  return [{ label, operator: 'in', values }];
}

export function takesList(operator: Operator): boolean {
  return operator === 'in' || operator === 'not-in';
}

/** A client without the label never matches, not even `not-in`. Nor does anyone match a faulty condition. */
export function matchesRule(rule: LabelRule, labels: Labels): boolean {
  return rule.every((condition) => {
    const value = valueFor(condition, labels);
    if (value === undefined) return false;
    const test = testOf(condition);
    return typeof test === 'function' && test(value);
  });
}

/** A local client answers to a loopback name, although gRPC SDKs state the address of a network card. */
function valueFor({ label, values }: Condition, labels: Labels): string | undefined {
  const alias = label === Label.ip && labels[Label.local] && values.find((value) => loopbackNames.includes(value));
  return alias || (Object.hasOwn(labels, label) ? labels[label] : undefined);
}

export function problemOf(condition: Condition): ConditionProblem | undefined {
  const test = testOf(condition);
  return typeof test === 'function' ? undefined : test;
}

/** A sentence on the rule's first faulty condition, if it has one. */
export function describeRuleProblem(rule: LabelRule): Message | undefined {
  for (const condition of rule) {
    const problem = problemOf(condition);
    const { label } = condition;
    if (problem === 'regex-size') return say('clients.rule-regex-size', { label, max: maxPatternLength });
    if (problem) return say(`clients.rule-${problem}`, { label });
  }
  return undefined;
}

function testOf(condition: Condition): Test | ConditionProblem {
  let test = tests.get(condition);
  if (!test) tests.set(condition, (test = compile(condition)));
  return test;
}

function compile({ operator, values }: Condition): Test | ConditionProblem {
  if (!takesList(operator) && values.length !== 1) return 'one-value';
  switch (operator) {
    case 'in':
    case 'equals':
      return (value) => values.includes(value);
    case 'not-in':
    case 'not-equals':
      return (value) => !values.includes(value);
    case 'regex':
      return compilePattern(values[0] ?? '');
    case 'range':
      return compileRange(values[0] ?? '');
  }
}

function compilePattern(source: string): Test | ConditionProblem {
  if (source.length > maxPatternLength) return 'regex-size';
  try {
    const pattern = RE2JS.compile(source);
    return pattern.programSize() > maxPatternSteps ? 'regex-size' : (value) => pattern.test(value);
  } catch (error) {
    if (error instanceof RE2JSException) return 'regex';
    throw error;
  }
}

function compileRange(text: string): Test | ConditionProblem {
  const [low, high, ...more] = text.split('~').map((bound) => integerOf(bound.trim()));
  if (low === undefined || high === undefined || more.length > 0 || low > high) return 'range';
  return (value) => {
    const number = integerOf(value);
    return number !== undefined && low <= number && number <= high;
  };
}

/** User ids pass 2^53, beyond which numbers would round. */
function integerOf(text: string): bigint | undefined {
  return /^[+-]?\d{1,20}$/.test(text) ? BigInt(text) : undefined;
}
