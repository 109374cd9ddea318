import { TRPCClientError } from '@trpc/client';
import type { FailureData } from '../../server/console/trpc.ts';
import { wordsOf, type Message } from '../../server/model/messages/message.ts';
import { language } from '../i18n/index.ts';
import { t } from './messages.ts';

/** The code and facts of an error that the server answered with. */
export function failureOf(error: unknown): FailureData['failure'] | undefined {
  return error instanceof TRPCClientError ? (error.data as Partial<FailureData> | undefined)?.failure : undefined;
}

/** What the server said, in the reader's language. */
export function describeMessage(message: Message): string {
  return wordsOf(message, language.value);
}

export function describeError(error: unknown): string {
  const failure = failureOf(error);
  if (failure) return describeMessage(failure.reason);
  const detail = error instanceof Error ? error.message : String(error);
  return error instanceof TRPCClientError ? t('noAnswer') : detail;
}
