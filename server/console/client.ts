import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client';
import { endpoints } from './endpoints.ts';
import type { ConsoleRouter } from './router.ts';

export type ConsoleClient = TRPCClient<ConsoleRouter>;

interface Post {
  readonly headers?: unknown;
  readonly body?: unknown;
  readonly signal?: AbortSignal | null;
}

/** The timeout only closes idle connections, which the console never does. */
const agent = new Agent({ keepAlive: true, timeout: 4000 });

/** In place of `fetch`, whose first use would take as long as all the rest of a command. */
function post(url: unknown, { headers, body, signal }: Post = {}): Promise<{ ok: boolean; json(): Promise<unknown> }> {
  return new Promise((resolve, reject) => {
    const options = { method: 'POST', agent, headers: headers as Record<string, string>, signal: signal ?? undefined };
    request(String(url), options, (response) =>
      resolve({ ok: response.statusCode === 200, json: () => json(response) }),
    )
      .on('error', reject)
      .end(body);
  });
}

/** The console's API for Node. A failed call's `data.failure` holds the error's code and facts. */
export function createConsoleClient(url: string, token: string): ConsoleClient {
  return createTRPCClient<ConsoleRouter>({
    links: [
      httpLink({
        url: new URL(endpoints.calls, url),
        methodOverride: 'POST',
        fetch: post,
        headers: { authorization: `Bearer ${token}` },
      }),
    ],
  });
}
