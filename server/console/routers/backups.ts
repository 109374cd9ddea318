import { homedir } from 'node:os';
import * as z from 'zod';
import { typedPath } from '../../runtime/user-files.ts';
import { procedure, router } from '../trpc.ts';

const backupInput = z.object({ name: z.string() });

export const backupsRouter = router({
  list: procedure.query(async ({ ctx: { core } }) => ({
    inMemory: core.storageStatus().dataDir === undefined,
    onMysql: core.storageStatus().database !== undefined,
    backups: await core.backups.list(),
  })),

  take: procedure.mutation(({ ctx }) => ctx.core.backups.take()),

  remove: procedure.input(backupInput).mutation(({ ctx, input }) => ctx.core.backups.remove(input.name)),

  preview: procedure
    .input(backupInput)
    .query(({ ctx, input }) => ctx.core.backups.preview(input.name, { via: 'backup' })),

  /** Takes the id of a preview. */
  restore: procedure
    .input(z.object({ id: z.string() }))
    .mutation(({ ctx, input }) => ctx.core.backups.restore(input.id)),

  /** Saves what the server holds as a new data folder, after its own was deleted or replaced. */
  rescue: procedure.input(z.object({ path: z.string() })).mutation(async ({ ctx, input }) => {
    const folder = typedPath(input.path, homedir());
    await ctx.core.backups.rescue(folder);
    return { folder };
  }),
});
