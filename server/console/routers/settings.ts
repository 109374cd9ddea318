import { z } from 'zod';
import { procedure, router } from '../trpc.ts';

const hostInput = z.object({ host: z.string() });

export const settingsRouter = router({
  allowedHosts: procedure.query(({ ctx }) => ctx.core.access.allowedHosts()),
  allowHost: procedure.input(hostInput).mutation(({ ctx, input }) => ctx.core.access.allowHost(input.host)),
  disallowHost: procedure.input(hostInput).mutation(({ ctx, input }) => ctx.core.access.disallowHost(input.host)),
});
