import { procedure, router } from '../trpc.ts';

export const systemRouter = router({
  createLink: procedure.mutation(({ ctx }) => ctx.createLink()),

  status: procedure.query(({ ctx: { core, ports } }) => ({
    address: ports.nacos.address,
    nacos: ports.nacos.status(),
    storage: core.storageStatus(),
  })),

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
