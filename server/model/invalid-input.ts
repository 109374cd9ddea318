/** Turns what a zod schema refused into a message that names the field and its limit. Zod's own text is never shown. */
import type { z } from 'zod';
import { ConfdeskError } from './errors.ts';
import { say, type Message, type MessageCode } from './messages/message.ts';
import { input } from './messages/parts/input.ts';

type Issue = z.core.$ZodIssue;

/** The keys inside these are the user's own, so they name no field of ours. */
const userKeyedFields: readonly PropertyKey[] = ['labels', 'metadata'];

/** The options that give a `refine` its own sentence. */
export function because(reason: Message): { params: { reason: Message } } {
  return { params: { reason } };
}

/** Reports the first issue. The fact `field` holds its path, such as `instances.0.port`. */
export function invalidInput({ issues: [first] }: z.ZodError): ConfdeskError {
  const issue = first && innermost(first);
  const problem = issue ? problemOf(issue) : say('input.malformed');
  const path = issue?.path ?? [];
  const reason = say('input.in-field', { field: fieldAt(path), problem });
  return new ConfdeskError('invalid', reason, { field: path.join('.') });
}

/** For a union or a record's key, zod nests the issue that says what is wrong. */
function innermost(issue: Issue): Issue {
  const nested = issue.code === 'invalid_key' ? issue.issues[0] : nearestAlternative(issue);
  return nested ? innermost({ ...nested, path: [...issue.path, ...nested.path] }) : issue;
}

/** The first issue of the alternative whose shape the input has. */
function nearestAlternative(issue: Issue): Issue | undefined {
  if (issue.code !== 'invalid_union') return undefined;
  const hasItsShape = (issues: Issue[]): boolean =>
    issues.every(({ code }) => code !== 'invalid_type' && code !== 'invalid_value');
  return issue.errors.find(hasItsShape)?.[0];
}

function fieldAt(path: readonly PropertyKey[]): Message | string {
  const userKeyedAt = path.findIndex((step) => userKeyedFields.includes(step));
  const steps = userKeyedAt < 0 ? path : path.slice(0, userKeyedAt + 1);
  const name = steps.findLast((step) => typeof step === 'string');
  if (name === undefined) return say('input.request');
  // A field without a wording is one that only a script can get wrong, and a script knows it by this name.
  const field = `input.field.${name}` in input ? { code: `input.field.${name}` as MessageCode } : name;
  const index = steps.findLast((step) => typeof step === 'number');
  return index === undefined ? field : say('input.item', { field, position: index + 1 });
}

function problemOf(issue: Issue): Message {
  switch (issue.code) {
    case 'custom':
      return (issue.params?.reason as Message | undefined) ?? say('input.malformed');
    case 'too_small':
      return tooSmall(issue);
    case 'too_big':
      return tooBig(issue);
    case 'invalid_value':
      return say('input.needs-choice', { choices: issue.values.map(String).join(', ') });
    case 'invalid_format':
      return say(issue.format === 'ipv4' ? 'input.needs-ipv4' : 'input.malformed');
    case 'invalid_type':
      if (issue.expected === 'int') return say('input.needs-whole-number');
      if (issue.expected === 'number') return say('input.needs-number');
      return say(issue.expected === 'string' ? 'input.needs-text' : 'input.malformed');
    default:
      return say('input.malformed');
  }
}

function tooSmall({ origin, minimum, inclusive }: z.core.$ZodIssueTooSmall): Message {
  const limit = Number(minimum);
  if (origin !== 'string' && origin !== 'array') return say(inclusive ? 'input.at-least' : 'input.above', { limit });
  if (limit === 1) return say('input.empty');
  return say(origin === 'string' ? 'input.too-short' : 'input.too-few', { limit });
}

function tooBig({ origin, maximum, inclusive }: z.core.$ZodIssueTooBig): Message {
  const limit = Number(maximum);
  if (origin !== 'string' && origin !== 'array') return say(inclusive ? 'input.at-most' : 'input.below', { limit });
  return say(origin === 'string' ? 'input.too-long' : 'input.too-many', { limit });
}
