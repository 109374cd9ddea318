import type { Exchange } from '../core/trace/exchange.ts';
import { ConfdeskError, type ErrorCode, type Log } from '../model/errors.ts';
import { say, wordsOf, type Message } from '../model/messages/message.ts';

/** A failure as every protocol's edge needs it, before it is put into that protocol's words. */
export interface Failure {
  readonly code: ErrorCode | 'injected' | 'unexpected';
  /** What HTTP would call it. */
  readonly status: number;
  /** In English, for the reply. */
  readonly message: string;
  /** The same, for the console. */
  readonly reason: Message;
  readonly facts: ConfdeskError['facts'];
}

const statuses: Partial<Record<ErrorCode, number>> = {
  invalid: 400,
  'too-large': 400,
  exists: 400,
  denied: 403,
  'not-found': 404,
  conflict: 409,
  throttled: 503,
};

/** Surprises are logged in full and answered generically. */
export function toFailure(error: unknown, log: Log): Failure {
  if (error instanceof ConfdeskError) {
    const { code, message, reason, facts } = error;
    return { code, status: statuses[code] ?? 500, message, reason, facts };
  }
  log('A request failed unexpectedly.', error);
  return {
    code: 'unexpected',
    status: 500,
    message: 'Internal server error',
    reason: say('general.unexpected'),
    facts: {},
  };
}

export function injectedFailure(status: number): Failure {
  const reason = say('clients.injected-status', { status });
  return { code: 'injected', status, message: wordsOf(reason), reason, facts: {} };
}

export function traceFailure(exchange: Exchange, { code, status, reason }: Failure): void {
  exchange.outcome =
    code === 'not-found' ? 'missing' : code !== 'injected' && [400, 403].includes(status) ? 'refused' : 'failed';
  exchange.note = reason;
}

export function traceReset(exchange: Exchange): void {
  exchange.outcome = 'failed';
  exchange.note = say('clients.injected-reset');
}
