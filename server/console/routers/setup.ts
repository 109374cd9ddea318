import * as z from 'zod';
import { protocolsById } from '../../protocols/index.ts';
import type { NacosPort, Setup } from '../../tools/setup/index.ts';
import type { ConsoleContext } from '../context.ts';
import { procedure, router } from '../trpc.ts';
import { choosePort } from './settings.ts';

const names = z.array(z.string().trim().min(1).max(1000)).max(100);

const previewInput = z.object({
  project: z.string().trim().min(1),
  profiles: names.optional(),
  buildProfiles: names.optional(),
  prefer: z.string().optional(),
  encoding: z.string().optional(),
  replace: z.boolean().optional(),
  reset: z.boolean().optional(),
  movePort: z.boolean().optional(),
  /** This server runs on free ports for one command, so the port that counts is that of the next start. */
  forNextStart: z.boolean().optional(),
});

async function setup({ tools }: ConsoleContext): Promise<Setup> {
  return tools.get((await import('../../tools/setup/index.ts')).Setup);
}

function nacosPort(context: ConsoleContext, forNextStart = false): NacosPort {
  const { core, ports } = context;
  const { defaultPort, highestPort, setting } = protocolsById.nacos;
  const saved = (): number | undefined => setting?.load(core)?.port;
  const current = (): number => (forNextStart ? (saved() ?? defaultPort) : ports.nacos.basePort);
  return {
    current,
    isFreeToMove: saved() === undefined && current() === defaultPort && core.clients.count === 0,
    highest: highestPort,
    problem: ports.nacos.status().problem,
    choose: async (port) => (forNextStart ? setting?.save(core, { enabled: true, port }) : choosePort(context, port)),
  };
}

export const setupRouter = router({
  preview: procedure
    .input(previewInput)
    .query(async ({ ctx, input }) => (await setup(ctx)).preview(input, nacosPort(ctx, input.forNextStart))),

  /** Does what a preview showed, unless something in it has changed since. `configs.undo` takes its configs back. */
  confirm: procedure
    .input(z.object({ planId: z.string() }))
    .mutation(async ({ ctx, input }) => (await setup(ctx)).confirm(input.planId)),
});
