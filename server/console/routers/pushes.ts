import * as z from 'zod';
import { describePush, findPushes, listPushes } from '../../tools/inspect/push-views.ts';
import { procedure, router } from '../trpc.ts';
import { pageInput } from './page-input.ts';

export const pushesRouter = router({
  list: procedure
    .input(pageInput.pick({ text: true }).prefault({}))
    .query(({ ctx, input }) => listPushes(ctx.core, input.text)),

  /** Without `id`, the newest whose key holds the text `config`. Null once it has dropped out of the trace. */
  get: procedure
    .input(pageInput.extend({ id: z.int().optional(), config: z.string().default('') }))
    .query(({ ctx: { core }, input }) => {
      const push = findPushes(core, input.config).find(({ id }) => id === (input.id ?? id));
      return push ? describePush(core, push, input) : null;
    }),

  clear: procedure.mutation(({ ctx }) => ctx.core.pushes.forget(() => true)),
});
