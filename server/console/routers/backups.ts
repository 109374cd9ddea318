import { z } from 'zod';
import { procedure, router } from '../trpc.ts';

const backupInput = z.object({ name: z.string() });

export const backupsRouter = router({
  list: procedure.query(async ({ ctx: { core } }) => ({
    inMemory: core.storageStatus().dataDir === undefined,
    backups: await core.backups.list(),
  })),

  take: procedure.mutation(({ ctx }) => ctx.core.backups.take()),

  preview: procedure.input(backupInput).query(({ ctx, input }) => ctx.core.backups.preview(input.name)),

  /** `undoWith` names the backup of the state that was replaced. */
  restore: procedure.input(backupInput).mutation(async ({ ctx: { core }, input }) => {
    const counts = await core.backups.restore(input.name, { via: 'backup' });
    return { ...counts, undoWith: (await core.backups.list())[0]?.name };
  }),
});
