import { z } from 'zod';
import { describePush, listPushes } from '../../tools/inspect/push-views.ts';
import { procedure, router } from '../trpc.ts';
import { pageInput } from './page-input.ts';

export const pushesRouter = router({
  list: procedure
    .input(pageInput.pick({ text: true }).prefault({}))
    .query(({ ctx, input }) => listPushes(ctx.core, input.text)),

  /** Null once it has dropped out of the trace. */
  get: procedure.input(pageInput.extend({ id: z.int() })).query(({ ctx: { core }, input }) => {
    const push = core.pushes.list().find(({ id }) => id === input.id);
    return push ? describePush(core, push, input) : null;
  }),

  clear: procedure.mutation(({ ctx }) => ctx.core.pushes.forget(() => true)),
});
