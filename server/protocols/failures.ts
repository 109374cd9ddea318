import type { Exchange } from '../core/trace/exchange.ts';
import { ConfdeskError, type ErrorCode, type Log } from '../model/errors.ts';

/** A failure as every protocol's edge needs it, before it is put into that protocol's words. */
export interface Failure {
  readonly code: ErrorCode | 'injected' | 'unexpected';
  /** What HTTP would call it. */
  readonly status: number;
  readonly message: string;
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
    return { code: error.code, status: statuses[error.code] ?? 500, message: error.message, facts: error.facts };
  }
  log('A request failed unexpectedly.', error);
  return { code: 'unexpected', status: 500, message: 'Internal server error', facts: {} };
}

export function injectedFailure(status: number): Failure {
  return { code: 'injected', status, message: `Confdesk has an injected fault that answers ${status}`, facts: {} };
}

export function traceFailure(exchange: Exchange, { code, status, message }: Failure): void {
  exchange.outcome =
    code === 'not-found' ? 'missing' : code !== 'injected' && [400, 403].includes(status) ? 'refused' : 'failed';
  exchange.note = message;
}

export function traceReset(exchange: Exchange): void {
  exchange.outcome = 'failed';
  exchange.note = 'An injected fault reset the connection.';
}
