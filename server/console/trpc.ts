import { initTRPC, TRPCError, type TRPC_ERROR_CODE_KEY } from '@trpc/server';
import * as z from 'zod';
import { namespaceOf } from '../model/config-key.ts';
import { ConfdeskError, reasonFor, type ErrorCode, type Facts } from '../model/errors.ts';
import { invalidInput } from '../model/invalid-input.ts';
import { say, wordsOf, type Message } from '../model/messages/message.ts';
import type { ConsoleContext } from './context.ts';

export interface CallContext extends ConsoleContext {
  readonly createLink: () => string;
}

/** What a caller finds in the `data` of a failed call. */
export interface FailureData {
  readonly failure: { readonly code: ErrorCode | 'internal'; readonly reason: Message; readonly facts: Facts };
}

const statusByCode: Partial<Record<ErrorCode, TRPC_ERROR_CODE_KEY>> = {
  invalid: 'BAD_REQUEST',
  'too-large': 'PAYLOAD_TOO_LARGE',
  'not-found': 'NOT_FOUND',
  exists: 'CONFLICT',
  conflict: 'CONFLICT',
  denied: 'FORBIDDEN',
  throttled: 'TOO_MANY_REQUESTS',
};

export function toCallError(cause: ConfdeskError): TRPCError {
  return new TRPCError({ code: statusByCode[cause.code] ?? 'UNPROCESSABLE_CONTENT', cause });
}

/** Undefined for a surprise, which is logged in full and answered generically. */
export function expectedFailure({ cause, code }: TRPCError): ConfdeskError | undefined {
  if (cause instanceof ConfdeskError) return cause;
  if (code === 'INTERNAL_SERVER_ERROR') return undefined;
  if (cause instanceof z.ZodError) return invalidInput(cause);
  return new ConfdeskError('invalid', say(code === 'NOT_FOUND' ? 'general.unknown-call' : 'general.unreadable-call'));
}

const trpc = initTRPC.context<CallContext>().create({
  isDev: false,
  errorFormatter({ shape, error }) {
    const expected = expectedFailure(error);
    const reason = expected?.reason ?? reasonFor(error.cause);
    const data: FailureData = { failure: { code: expected?.code ?? 'internal', reason, facts: expected?.facts ?? {} } };
    return { ...shape, message: wordsOf(reason), data: { ...shape.data, ...data } };
  },
});

export const router = trpc.router;

/** Handlers just throw ConfdeskError. */
export const procedure = trpc.procedure.use(async ({ next }) => {
  const result = await next();
  const cause = result.ok ? undefined : result.error.cause;
  if (cause instanceof ConfdeskError) throw toCallError(cause);
  return result;
});

/** Core checks lengths and characters. A blank namespace is the public one. */
export const configKeyInput = z.object({
  namespace: z.string().transform(namespaceOf),
  group: z.string(),
  dataId: z.string(),
});

export { consoleAuthor } from '../model/config.ts';
