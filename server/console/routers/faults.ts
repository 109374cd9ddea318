import * as z from 'zod';
import type { Fault } from '../../core/faults/faults.ts';
import { ratePoints } from '../../core/faults/rate-limits.ts';
import type { Core } from '../../core/index.ts';
import { Label, matchesRule, operators } from '../../model/label-rule.ts';
import { procedure, router } from '../trpc.ts';

const maxDelayMs = 600_000;

const effectInput = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('delay'), ms: z.int().min(1).max(maxDelayMs) }),
  z.object({ kind: z.literal('status'), status: z.literal([403, 409, 500]) }),
  z.object({ kind: z.enum(['drop-pushes', 'reset', 'block-grpc']) }),
]);

const text = z.string().min(1).max(1000);
const targetInput = z
  .array(z.object({ label: text, operator: z.enum(operators), values: z.array(text).min(1).max(100).readonly() }))
  .max(10)
  .readonly();

/** The client that a fault names by its id, if it is still known. */
function soleClientOf(core: Core, { target }: Fault): { id: string; nickname: string; left: boolean } | undefined {
  const [condition] = target;
  if (target.length !== 1 || condition?.label !== Label.id || condition.operator !== 'in') return undefined;
  const client = condition.values.length === 1 ? core.clients.get(condition.values[0] ?? '') : undefined;
  return client && { id: client.id, nickname: client.nickname, left: client.leftAt !== undefined };
}

/** Clients that left count too, since a fault that cuts connections keeps its targets away. */
function picksNobody(core: Core, { target }: Fault): boolean {
  return target.length > 0 && !core.clients.list().some(({ labels }) => matchesRule(target, labels));
}

export const faultsRouter = router({
  list: procedure.query(({ ctx: { core } }) => ({
    faults: core.faults
      .list()
      .map((fault) => ({ ...fault, client: soleClientOf(core, fault), picksNobody: picksNobody(core, fault) })),
    rateLimits: core.rateLimits.list(),
    ratePoints,
  })),

  /** An empty `target` picks every client. */
  add: procedure
    .input(z.object({ effect: effectInput, target: targetInput.default([]) }))
    .mutation(({ ctx, input }) => ctx.core.faults.add(input.effect, input.target)),

  remove: procedure.input(z.object({ id: z.int() })).mutation(({ ctx, input }) => ctx.core.faults.remove(input.id)),

  /** Without `perSecond`, the limit is lifted. */
  limit: procedure
    .input(z.object({ point: z.enum(ratePoints), perSecond: z.int().min(0).max(1_000_000).optional() }))
    .mutation(({ ctx, input }) => ctx.core.rateLimits.set(input.point, input.perSecond)),

  /** Ends every fault and rate limit. */
  clear: procedure.mutation(({ ctx: { core } }) => {
    core.faults.clear();
    core.rateLimits.clear();
  }),
});
