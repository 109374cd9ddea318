import type { Params } from '../../../net/params.ts';
import type { Failure } from '../../failures.ts';
import { json, jsonText, text, type Reply } from '../../http-route.ts';

/** Without Nacos's `Pragma` and `Expires`, which only HTTP/1.0 caches need and every read would pay for. */
export const noCacheHeaders = ['Cache-Control', 'no-cache,no-store'] as const;

/** Exactly four bytes: SDKs compare them literally. */
export const bareTrue: Reply = { status: 200, contentType: jsonText, body: 'true' };

/** The v1 envelope. */
export function rest(data: unknown, message: string | null = null): Reply {
  return json({ code: 200, message, data });
}

/** The v2 and v3 envelope. */
export function result(data: unknown): Reply {
  return json({ code: 0, message: 'success', data });
}

export const ResultCode = {
  parameterMissing: [10000, 'parameter missing'],
  accessDenied: [10001, 'access denied'],
  invalid: [20002, 'parameter validate error'],
  notFound: [20004, 'resource not found'],
  conflict: [20005, 'resource conflict'],
  illegalNamespace: [22000, 'illegal namespace'],
  namespaceMissing: [22001, 'namespace not exist'],
  namespaceExists: [22002, 'namespace already exist'],
  serverError: [30000, 'server error'],
} as const;

export function failedResult(status: number, [code, message]: readonly [number, string], detail: string): Reply {
  return json({ code, message, data: detail }, status);
}

const resultCodes = new Map<number, readonly [number, string]>([
  [400, ResultCode.invalid],
  [403, ResultCode.accessDenied],
  [404, ResultCode.notFound],
  [409, ResultCode.conflict],
]);

export function answerFailure(failure: Failure, path: string): Reply {
  // SDKs expect a lost compare-and-set as 500; 409 would make them try again.
  const status = failure.facts.cas ? 500 : failure.status;
  if (/\/v[23]\//.test(path)) {
    const code = failure.facts.missing ? ResultCode.parameterMissing : resultCodes.get(failure.status);
    return failedResult(status, code ?? ResultCode.serverError, failure.message);
  }
  return text(path.includes('/v1/ns/') ? failure.message : `caused: ${failure.message};`, status);
}

export interface Page<Item> {
  readonly totalCount: number;
  readonly pageNumber: number;
  readonly pagesAvailable: number;
  readonly pageItems: Item[];
}

export function page<Row, Item>(params: Params, rows: readonly Row[], view: (row: Row) => Item): Page<Item> {
  const pageNumber = params.integer('pageNo', 1, 1);
  const size = params.integer('pageSize', 100, 1);
  return {
    totalCount: rows.length,
    pageNumber,
    pagesAvailable: Math.ceil(rows.length / size),
    pageItems: rows.slice((pageNumber - 1) * size, pageNumber * size).map(view),
  };
}
