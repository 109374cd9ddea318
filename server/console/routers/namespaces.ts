import * as z from 'zod';
import { checkReachable } from '../../core/configs/namespaces.ts';
import { previewRemoval } from '../../core/configs/removal.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { Catalog } from '../../tools/search/catalog.ts';
import { compareNamespaces } from '../../tools/search/compare.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';
import { seenInput } from './seen-input.ts';

const MAX_DIFFERENCES = 5000;

const namespaceId = configKeyInput.shape.namespace;
const namespaceInput = z.object({ id: z.string(), name: z.string(), description: z.string().default('') });

export const namespacesRouter = router({
  /** The id defaults to the name, since the id is what apps must spell. */
  create: procedure.input(namespaceInput.partial({ id: true })).mutation(async ({ ctx, input }) => {
    const id = input.id || input.name;
    checkReachable(id);
    const [twin] = input.id ? [] : ctx.core.namespaces.named(input.name);
    if (twin !== undefined && twin !== id) {
      throw new ConfdeskError('exists', say('configs.namespace-name-taken', { name: input.name, id: twin }));
    }
    await ctx.core.namespaces.create({ ...input, id });
    return { id };
  }),

  update: procedure
    .input(namespaceInput.extend({ seen: namespaceInput.omit({ id: true }).optional() }))
    .mutation(({ ctx, input }) => ctx.core.namespaces.update(input, input.seen)),

  previewRemove: procedure
    .input(z.object({ id: namespaceId }))
    .query(({ ctx: { core }, input }) => previewRemoval(core, core.configs.list(input.id))),

  /** Deletes its configs too. */
  remove: procedure
    .input(z.object({ id: namespaceId, ...seenInput }))
    .mutation(({ ctx, input }) => ctx.core.edits.removeNamespace(input.id, input.seen)),

  compare: procedure.input(z.object({ left: namespaceId, right: namespaceId })).query(async ({ ctx, input }) => {
    const catalog = ctx.tools.get(Catalog);
    const { same, differences } = await compareNamespaces(
      await catalog.entries(input.left),
      await catalog.entries(input.right),
    );
    return { same, different: differences.length, differences: differences.slice(0, MAX_DIFFERENCES) };
  }),
});
