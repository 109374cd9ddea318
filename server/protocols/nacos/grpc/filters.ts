import { ConfdeskError } from '../../../errors.ts';
import type { GrpcRequest, Handler } from './handler.ts';

export interface Filtered {
  readonly request: GrpcRequest;
  readonly handler: Handler;
  /** Set by the parameter check. */
  input?: unknown;
}

/** Throws to refuse a request. */
type Filter = (call: Filtered) => void;

const authorize: Filter = ({ request }) => {
  request.core.access.authorize(request.connection.peer);
};

const limitRate: Filter = ({ request, handler: { point } }) => {
  if (point) withPrefix('Tps Flow restricted: ', () => request.core.rateLimits.take(point));
};

const checkParameters: Filter = (call) => {
  call.input = withPrefix('Param check invalid: ', () => call.handler.parse(call.request.body));
};

export const filters: readonly Filter[] = [authorize, limitRate, checkParameters];

/** People search for Nacos's opening words. */
function withPrefix<Result>(prefix: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw error instanceof ConfdeskError ? new ConfdeskError(error.code, prefix + error.message, error.facts) : error;
  }
}
