import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import type { GrpcRequest, Handler } from './handler.ts';

export interface Filtered {
  readonly request: GrpcRequest;
  readonly handler: Handler;
  /** Set by the parameter check. */
  input?: unknown;
}

/** Throws to refuse a request. */
type Filter = (call: Filtered) => void;

const authorize: Filter = ({ request, handler }) => {
  request.grant.require(handler.shared);
};

const limitRate: Filter = ({ request, handler: { point } }) => {
  if (point) withPrefix('Tps Flow restricted: ', () => request.core.rateLimits.take(point));
};

const checkParameters: Filter = (call) => {
  call.input = withPrefix('Param check invalid: ', () => call.handler.parse(call.request.body, call.request.grant));
};

export const filters: readonly Filter[] = [authorize, limitRate, checkParameters];

/** Starts the error with the words that Nacos uses, because people search the web for them. */
function withPrefix<Result>(prefix: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof ConfdeskError) || error.code === 'denied') throw error;
    throw new ConfdeskError(error.code, inEnglish(prefix + error.message), error.facts);
  }
}
