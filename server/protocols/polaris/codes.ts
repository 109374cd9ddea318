import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import type { Failure } from '../failures.ts';
import type { Answer } from './schema.ts';

/** SDKs take all but `success`, `noChange` and `notFound` for errors. */
export const Code = {
  success: 200000,
  noChange: 200001,
  badRequest: 400000,
  unparsable: 400001,
  badDiscoverType: 400004,
  badNamespace: 400110,
  exists: 400201,
  notFound: 400202,
  badGroup: 400801,
  badFileName: 400802,
  badContent: 400803,
  badTags: 400805,
  badWatch: 400806,
  cannotEncrypt: 400809,
  badRule: 400904,
  denied: 401001,
  conflict: 409000,
  throttled: 429001,
  failed: 500000,
} as const;

export const succeeded: Answer = { code: Code.success, info: 'execute success' };

const codesByField: Readonly<Record<string, number>> = {
  namespace: Code.badNamespace,
  group: Code.badGroup,
  dataId: Code.badFileName,
  content: Code.badContent,
  tags: Code.badTags,
  rule: Code.badRule,
  'gray rule': Code.badRule,
};

const codesByStatus: Readonly<Record<number, number>> = {
  400: Code.badRequest,
  403: Code.denied,
  404: Code.notFound,
  409: Code.conflict,
};

export function refusal(polarisCode: number, message: string): ConfdeskError {
  return new ConfdeskError('invalid', inEnglish(message), { polarisCode });
}

export function answerFailure(failure: Failure): Answer {
  return { code: codeOf(failure), info: failure.message };
}

function codeOf({ code, status, facts }: Failure): number {
  if (typeof facts.polarisCode === 'number') return facts.polarisCode;
  if (code === 'throttled') return Code.throttled;
  return (status === 400 ? codesByField[String(facts.field)] : undefined) ?? codesByStatus[status] ?? Code.failed;
}
