import { TRPCClientError } from '@trpc/client';
import type { FailureData } from '../../server/console/trpc.ts';
import { t } from './messages.ts';

/** The code and facts of an error that the server answered with. */
export function failureOf(error: unknown): FailureData['failure'] | undefined {
  return error instanceof TRPCClientError ? (error.data as Partial<FailureData> | undefined)?.failure : undefined;
}

export function describeError(error: unknown): string {
  const detail = error instanceof Error ? error.message : String(error);
  const failure = failureOf(error);
  if (failure) return t(failure.code, { detail });
  return error instanceof TRPCClientError ? t('noAnswer') : detail;
}
