import * as z from 'zod';
import type { Simulator } from '../../tools/simulator/index.ts';
import { clientStates, configNameSchema, controls, planSchema } from '../../tools/simulator/plan.ts';
import type { ConsoleContext } from '../context.ts';
import { procedure, router } from '../trpc.ts';

const selection = z.union([z.literal('all'), z.array(z.string())]);

async function simulator({ tools }: ConsoleContext): Promise<Simulator> {
  return tools.get((await import('../../tools/simulator/index.ts')).Simulator);
}

export const simulatorRouter = router({
  summary: procedure.query(async ({ ctx }) => (await simulator(ctx)).summary()),
  list: procedure
    .input(z.object({ text: z.string().optional(), state: z.enum(clientStates).optional() }))
    .query(async ({ ctx, input }) => (await simulator(ctx)).list(input)),
  detail: procedure
    .input(z.object({ id: z.string() }))
    .query(async ({ ctx, input }) => (await (await simulator(ctx)).detail(input.id)) ?? null),
  start: procedure.input(planSchema).mutation(async ({ ctx, input }) => (await simulator(ctx)).start(input)),
  control: procedure
    .input(z.object({ ids: selection, control: z.enum(controls) }))
    .mutation(async ({ ctx, input }) => (await simulator(ctx)).control(input.ids, input.control)),
  remove: procedure
    .input(z.object({ ids: selection }))
    .mutation(async ({ ctx, input }) => (await simulator(ctx)).remove(input.ids)),
  setNamingFailover: procedure
    .input(z.object({ id: z.string(), on: z.boolean() }))
    .mutation(async ({ ctx, input }) => (await simulator(ctx)).setNamingFailover(input.id, input.on)),
  setFailover: procedure
    .input(z.object({ id: z.string(), name: configNameSchema, content: z.string().nullable() }))
    .mutation(async ({ ctx, input }) => (await simulator(ctx)).setFailover(input.id, input.name, input.content)),
});
