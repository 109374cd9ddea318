import { z } from 'zod';
import { pollIntervalRange } from '../../core/switches/state.ts';
import { Records } from '../../protocols/sofa/records.ts';
import { procedure, router } from '../trpc.ts';

export const switchesRouter = router({
  get: procedure.query(({ ctx: { core } }) => {
    const { blacklist, pushExempt, ...flags } = core.switches.state;
    return {
      ...flags,
      pushExempt: [...pushExempt],
      blacklist: { publishers: [...blacklist.publishers], subscribers: [...blacklist.subscribers] },
      active: core.switches.active(),
    };
  }),

  set: procedure
    .input(
      z
        .object({
          stopPush: z.boolean(),
          renewal: z.boolean(),
          expiry: z.boolean(),
          fixedPolling: z.boolean(),
          pollIntervalMs: z.int().min(pollIntervalRange.min).max(pollIntervalRange.max),
        })
        .partial(),
    )
    .mutation(({ ctx, input }) => ctx.core.switches.set(input)),

  setBlacklisted: procedure
    .input(z.object({ list: z.enum(['publishers', 'subscribers']), ip: z.string().trim(), listed: z.boolean() }))
    .mutation(({ ctx, input: { list, ip, listed } }) =>
      ctx.core.switches.update('blacklist', (blacklist) => ({
        ...blacklist,
        [list]: new Set(listed ? [...blacklist[list], ip] : [...blacklist[list]].filter((other) => other !== ip)),
      })),
    ),

  /** The records' data stays out: one of them holds the admin tokens. */
  sofa: procedure.query(({ ctx: { core, ports } }) => ({
    ...ports.sofa.status(),
    address: ports.sofa.address,
    records: new Records(core)
      .list()
      .map(({ dataId, instanceId, group, version }) => ({ dataId, instanceId, group, version })),
  })),
});
