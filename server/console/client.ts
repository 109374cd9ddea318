import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client';
import { endpoints } from './endpoints.ts';
import type { ConsoleRouter } from './router.ts';

export type ConsoleClient = TRPCClient<ConsoleRouter>;

/** The console's API for Node. A failed call's `data.failure` holds the error's code and facts. */
export function createConsoleClient(url: string, token: string): ConsoleClient {
  return createTRPCClient<ConsoleRouter>({
    links: [
      httpLink({
        url: new URL(endpoints.calls, url),
        methodOverride: 'POST',
        headers: { authorization: `Bearer ${token}` },
      }),
    ],
  });
}
