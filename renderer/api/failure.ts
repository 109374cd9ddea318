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
  if (error instanceof TRPCClientError) return t('noAnswer');
  if (!(error instanceof Error)) return String(error);
  // Pages throw a plain Error, already translated. Other kinds come from the browser, which words them in English.
  return error.name === 'Error' || language.value === 'en' ? error.message : t('browserFailed', { kind: error.name });
}
