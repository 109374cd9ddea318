import * as z from 'zod';
import { expectAsSeen } from '../../core/plans/plan.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { chosenDatabase, saveMysqlChoice } from '../../mysql-choice.ts';
import { procedure, router } from '../trpc.ts';

export const systemRouter = router({
  createLink: procedure.mutation(({ ctx }) => ctx.createLink()),

  status: procedure.query(({ ctx: { core, ports } }) => ({
    address: ports.nacos.address,
    nacos: ports.nacos.status(),
    storage: core.storageStatus(),
    nodes: core.registry.nodes?.list(),
  })),

  /** The database that Settings has chosen for the next start, without its login. */
  chosenDatabase: procedure.query(({ ctx }) => chosenDatabase(ctx.core.storageStatus().dataDir)),

  /** A null `url` chooses the embedded store. `seen` is what `chosenDatabase` gave. */
  chooseDatabase: procedure
    .input(z.object({ url: z.string().nullable(), seen: z.string().nullable() }))
    .mutation(async ({ ctx: { core }, input: { url, seen } }) => {
      const { dataDir } = core.storageStatus();
      if (dataDir === undefined) throw new ConfdeskError('invalid', say('storage.mysql.no-folder'));
      if (url !== null) await (await import('../../mysql-node.ts')).tryDatabase(url, dataDir);
      expectAsSeen('MySQL', seen, await chosenDatabase(dataDir));
      await saveMysqlChoice(dataDir, url ?? undefined);
      core.changes.mark('settings');
    }),

  clientCount: procedure.query(({ ctx }) => ctx.core.clients.count),

  /** Counters since the start, from which the caller works out rates. */
  activity: procedure.query(({ ctx: { core } }) => ({
    at: core.now(),
    totals: core.trace.totals,
    clients: core.clients.count,
    watches: core.hub.size,
    configs: core.namespaces.list().reduce((sum, { configCount }) => sum + configCount, 0),
  })),

  start: procedure.mutation(({ ctx }) => ctx.ports.nacos.start()),

  stop: procedure.mutation(({ ctx }) => ctx.ports.nacos.stop()),
});
