import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import { ConfdeskError } from '../model/errors.ts';
import { readBody } from '../net/http-body.ts';
import { endpoints } from './endpoints.ts';
import { loadRouter, partNames, type ConsoleRouter, type PartName } from './router.ts';
import { expectedFailure, toCallError, type CallContext } from './trpc.ts';

/** Room for the largest config with every character escaped, or for an archive in base64. */
const MAX_BODY_BYTES = 160 * 1024 * 1024;

export function createCallHandler(
  context: CallContext,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const handlers = new Map<PartName | undefined, RequestListener>();
  return async (request, response) => {
    const part = partNames.find((name) => request.url?.startsWith(`${endpoints.calls}/${name}.`));
    // tRPC's own lazy routers would remember a failed load for good.
    const handle = handlers.get(part) ?? handlerFor(await loadRouter(part ? [part] : []), context);
    handlers.set(part, handle);
    handle(request, response);
  };
}

function handlerFor(router: ConsoleRouter, context: CallContext): RequestListener {
  return createHTTPHandler({
    router,
    basePath: `${endpoints.calls}/`,
    createContext: () => context,
    // Queries are posted too, so that no input ends up in a URL or meets its length limit.
    allowMethodOverride: true,
    allowBatching: false,
    // Read here and not by tRPC, so that it counts against the budget that all ports share.
    middleware(request, _response, next) {
      readBody(request, MAX_BODY_BYTES).then(
        (bytes) => {
          Object.assign(request, { body: bytes.toString() });
          next();
        },
        (error: unknown) => {
          Object.assign(request, { body: '' });
          next(error instanceof ConfdeskError ? toCallError(error) : error);
        },
      );
    },
    onError({ error, path }) {
      if (!expectedFailure(error)) context.core.log(`The console call ${path ?? ''} failed.`, error.cause ?? error);
    },
  });
}
