import * as z from 'zod';
import { addressesFor, everyIPv4Address } from '../../tools/sharing/addresses.ts';
import { Sharing } from '../../tools/sharing/index.ts';
import { containerNetworks } from '../../tools/sharing/interfaces.ts';
import { startSharing } from '../sharing.ts';
import { procedure, router } from '../trpc.ts';

const listedRefusals = 5;
const accountInput = z.object({
  username: z.string(),
  namespaces: z.array(z.string()).readonly(),
  writable: z.boolean(),
});

export const sharingRouter = router({
  /** Null while sharing is off. */
  status: procedure.query(({ ctx }) => ctx.tools.get(Sharing).status() ?? null),

  networks: procedure.query(() => addressesFor(everyIPv4Address)),

  start: procedure.input(z.object({ host: z.string().default(everyIPv4Address) })).mutation(async ({ ctx, input }) => {
    await startSharing(ctx, input.host);
  }),

  stop: procedure.mutation(({ ctx }) => ctx.tools.get(Sharing).stop()),

  trust: procedure.query(({ ctx }) => ctx.tools.get(Sharing).trustStatus()),

  containerNetworks: procedure.query(() => containerNetworks()),

  trustContainers: procedure
    .input(z.object({ on: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.tools.get(Sharing).trustContainers(input.on)),

  turnedAway: procedure.query(({ ctx }) => ctx.core.access.gate.turnedAway().slice(0, listedRefusals)),

  accounts: procedure.query(({ ctx }) => ctx.core.access.accounts.list()),

  addAccount: procedure
    .input(accountInput)
    .mutation(async ({ ctx, input }) => ({ ...input, password: await ctx.core.access.accounts.create(input) })),

  removeAccount: procedure
    .input(accountInput.pick({ username: true }).extend({ seen: accountInput.omit({ username: true }).optional() }))
    .mutation(({ ctx, input }) => ctx.core.access.accounts.remove(input.username, input.seen)),
});
