import { createTRPCClient, httpLink } from '@trpc/client';
import type { ConsoleRouter } from '../../server/console/router.ts';
import { endpoints } from './endpoints.ts';
import { useSession } from './session.ts';

export const api = createTRPCClient<ConsoleRouter>({
  links: [
    httpLink({
      url: endpoints.calls,
      methodOverride: 'POST',
      headers: () => ({ authorization: `Bearer ${useSession().token}` }),
    }),
  ],
});
