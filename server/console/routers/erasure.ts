import * as z from 'zod';
import { previewErasure } from '../../core/configs/erasure.ts';
import { Catalog } from '../../tools/search/catalog.ts';
import { procedure, router } from '../trpc.ts';

const selectionInput = z
  .object({ namespace: z.string(), group: z.string(), dataId: z.string(), onlyDeleted: z.boolean() })
  .partial();

export const erasureRouter = router({
  preview: procedure
    .input(selectionInput)
    .query(({ ctx: { core, tools }, input }) =>
      previewErasure(core, input, (config) => tools.get(Catalog).historyErased(config)),
    ),

  /** Takes the id of a preview. There is no undo. */
  confirm: procedure.input(z.object({ id: z.string() })).mutation(async ({ ctx: { core }, input }) => {
    await core.plans.confirm(input.id);
    core.changes.mark('storage');
  }),
});
