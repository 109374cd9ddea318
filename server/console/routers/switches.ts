import * as z from 'zod';
import { pollIntervalRange } from '../../core/switches/state.ts';
import { serviceId } from '../../model/service.ts';
import { hostAndPort } from '../../net/ports.ts';
import { sofaOffsets } from '../../protocols/sofa/index.ts';
import { listRecords } from '../../protocols/sofa/record-overview.ts';
import { fingerprintRecord, Records } from '../../protocols/sofa/records.ts';
import { procedure, router } from '../trpc.ts';
import { serviceKeyInput } from './services.ts';

const recordKeyInput = z.object({ dataId: z.string(), instanceId: z.string(), group: z.string() });
/** `seen` is the record's fingerprint, which is empty for one that does not exist. */
const seenRecordInput = recordKeyInput.extend({ seen: z.string() });

export const switchesRouter = router({
  get: procedure.query(({ ctx: { core } }) => {
    const { blacklist, serviceBlacklist, pushExempt, ...flags } = core.switches.state;
    return {
      ...flags,
      pushExempt: [...pushExempt],
      blacklist: { publishers: [...blacklist.publishers], subscribers: [...blacklist.subscribers] },
      serviceBlacklist: [...serviceBlacklist.values()],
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

  setServiceBlacklisted: procedure
    .input(z.object({ key: serviceKeyInput, listed: z.boolean() }))
    .mutation(({ ctx, input: { key, listed } }) =>
      ctx.core.switches.update('serviceBlacklist', (services) => {
        const next = new Map(services).set(serviceId(key), key);
        if (!listed) next.delete(serviceId(key));
        return next;
      }),
    ),

  sofa: procedure.query(({ ctx: { ports } }) => ({
    ...ports.sofa.status(),
    address: ports.sofa.address,
    registryAddress: hostAndPort(ports.sofa.host, ports.sofa.basePort + sofaOffsets.lookup),
  })),

  records: procedure
    .input(z.object({ search: z.string().trim() }))
    .query(({ ctx, input }) => listRecords(ctx.core, input.search)),

  record: procedure.input(recordKeyInput).query(({ ctx, input }) => {
    const record = new Records(ctx.core).get(input);
    return { data: record?.data ?? '', seen: fingerprintRecord(record) };
  }),

  putRecord: procedure
    .input(seenRecordInput.extend({ data: z.string() }))
    .mutation(({ ctx, input: { seen, data, ...key } }) => new Records(ctx.core).edit(key, seen, data)),

  removeRecord: procedure
    .input(seenRecordInput)
    .mutation(({ ctx, input: { seen, ...key } }) => new Records(ctx.core).edit(key, seen, undefined)),
});
