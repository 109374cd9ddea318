import * as z from 'zod';
import type { Client } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { curlFor } from '../../protocols/curl.ts';
import { askClient } from '../../tools/inspect/ask-client.ts';
import { listHoldings } from '../../tools/inspect/client-holdings.ts';
import { clientFilters, listClients, rowOf } from '../../tools/inspect/client-list.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';
import { pageInput } from './page-input.ts';

const clientInput = z.object({ id: z.string() });

function clientNamed(core: Core, id: string): Client {
  const client = core.clients.get(id);
  if (!client) throw new ConfdeskError('not-found', say('clients.forgotten'));
  return client;
}

export const clientsRouter = router({
  list: procedure
    .input(pageInput.extend({ filter: z.enum(clientFilters).default('all') }).prefault({}))
    .query(({ ctx, input }) => listClients(ctx.core, input)),

  /** Null once the client is forgotten. */
  get: procedure.input(clientInput).query(({ ctx: { core }, input }) => {
    const client = core.clients.get(input.id);
    if (!client) return null;
    const { labels, firstSeenAt, identity, inspect } = client;
    return { ...rowOf(core, client), labels, firstSeenAt, address: identity.address, canAsk: inspect !== undefined };
  }),

  holdings: procedure
    .input(clientInput.extend(pageInput.shape))
    .query(({ ctx: { core }, input }) => listHoldings(core, clientNamed(core, input.id), input)),

  /** The wire log, newest first, with only the first of each list of keys. */
  log: procedure.input(clientInput).query(({ ctx: { core }, input }) =>
    clientNamed(core, input.id)
      .exchanges.toReversed()
      .map(({ listened, changed, ...exchange }) => ({
        ...exchange,
        key: exchange.key ?? changed?.[0] ?? listened?.[0],
      })),
  ),

  /** Null once it has dropped out of the log. */
  exchange: procedure
    .input(clientInput.extend({ exchangeId: z.int() }))
    .query(async ({ ctx: { core, ports }, input }) => {
      const client = clientNamed(core, input.id);
      const exchange = client.exchanges.find(({ id }) => id === input.exchangeId);
      return exchange ? { ...exchange, curl: await curlFor(ports, client, exchange) } : null;
    }),

  ask: procedure
    .input(clientInput.extend({ key: configKeyInput }))
    .query(({ ctx: { core }, input }) => askClient(core, clientNamed(core, input.id), input.key)),

  rename: procedure
    .input(clientInput.extend({ nickname: z.string().trim().min(1).max(100) }))
    .mutation(({ ctx: { core }, input }) => core.clients.rename(clientNamed(core, input.id), input.nickname)),

  forgetDeparted: procedure.mutation(({ ctx: { core } }) => {
    for (const { id, leftAt } of core.clients.list()) if (leftAt !== undefined) core.clients.forget(id);
  }),
});
