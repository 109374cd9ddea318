import { ConfdeskError, type ErrorCode } from '../../../model/errors.ts';
import { json, text, type ClientCall, type ClientRoute, type Reply } from '../../http-route.ts';
import { failedResult, result } from '../http/envelopes.ts';

/** The three generations of the API take the same parameters, and differ in path and envelope. */
export interface Api {
  readonly base: string;
  /** Exactly two bytes in v1: Python compares them. */
  readonly ok: Reply;
  readonly wrap: (data: unknown) => Reply;
}

export const v1: Api = { base: '/v1/ns', ok: text('ok'), wrap: (data) => json(data) };
export const v2: Api = { base: '/v2/ns', ok: result('ok'), wrap: result };
export const v3Admin: Api = { ...v2, base: '/v3/admin/ns' };
export const v3Client: Api = { ...v2, base: '/v3/client/ns' };
export const adminApis = [v1, v2, v3Admin];

const serviceCodes: Partial<Record<ErrorCode, readonly [number, string]>> = {
  exists: [21007, 'service already exist'],
  'not-found': [21008, 'service not exist'],
  conflict: [21009, 'service delete failure'],
};

/** An operator's call. A handler that returns nothing answers `ok`. */
export function adminRoute(
  api: Api,
  method: ClientRoute['method'],
  path: string,
  handle: (call: ClientCall) => unknown,
): ClientRoute {
  return {
    method,
    path: api.base + path,
    async handle(call) {
      try {
        const data = await handle(call);
        return data === undefined ? api.ok : api.wrap(data);
      } catch (error) {
        const code = error instanceof ConfdeskError && error.facts.service ? serviceCodes[error.code] : undefined;
        if (!code || !(error instanceof ConfdeskError)) throw error;
        // Nacos answers every problem with a service as 400.
        Object.assign(call.exchange, { outcome: 'refused', note: error.reason });
        return api === v1 ? text(error.message, 400) : failedResult(400, code, error.message);
      }
    },
  };
}
