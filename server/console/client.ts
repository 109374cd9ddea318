import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { createTRPCClient, TRPCClientError, type Operation, type TRPCClient, type TRPCLink } from '@trpc/client';
import { observable } from '@trpc/server/observable';
import type { TRPCResponse } from '@trpc/server/rpc';
import { endpoints } from './endpoints.ts';
import type { ConsoleRouter } from './router.ts';

export type ConsoleClient = TRPCClient<ConsoleRouter>;

/** The timeout only closes idle connections, which the console never does. */
const agent = new Agent({ keepAlive: true, timeout: 4000 });

function post(url: string, token: string, { path, input, signal }: Operation): Promise<TRPCResponse> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const options = { method: 'POST', agent, headers, signal: signal ?? undefined };
  return new Promise((resolve, reject) => {
    request(new URL(`${endpoints.calls}/${path}`, url), options, (response) =>
      resolve(json(response) as Promise<TRPCResponse>),
    )
      .on('error', reject)
      .end(JSON.stringify(input));
  });
}

/** The console's API for Node. A failed call's `data.failure` holds the error's code and facts. */
export function createConsoleClient(url: string, token: string): ConsoleClient {
  // tRPC's own HTTP link makes Node load all of `fetch`, which would be a large part of a command's time.
  const link: TRPCLink<ConsoleRouter> =
    () =>
    ({ op }) =>
      observable((observer) => {
        post(url, token, op)
          .then((reply) => {
            if (!('result' in reply)) throw TRPCClientError.from(reply);
            observer.next({ result: reply.result });
            observer.complete();
          })
          .catch((error: unknown) => observer.error(TRPCClientError.from(error as Error)));
      });
  return createTRPCClient<ConsoleRouter>({ links: [link] });
}
