import * as z from 'zod';
import { exists } from '../../model/config.ts';
import type { Demo } from '../../tools/demo/index.ts';
import { beats, demoCollection, demoLanguages, shopActions, shopIds } from '../../tools/demo/model.ts';
import type { ConsoleContext } from '../context.ts';
import { procedure, router } from '../trpc.ts';

const shop = z.enum(shopIds);

async function demo({ tools }: ConsoleContext): Promise<Demo> {
  return tools.get((await import('../../tools/demo/index.ts')).Demo);
}

export const demoRouter = router({
  /** Whether nothing but demos has ever been stored here. */
  firstRun: procedure.query(({ ctx: { core } }) => {
    if (core.storageStatus().database) return false;
    for (const config of core.configs.all()) {
      const isDemo = core.collection(demoCollection).get(config.namespace) !== undefined;
      if (!isDemo && (exists(config) || core.configs.historyLength(config) > 0)) return false;
    }
    return true;
  }),
  stage: procedure.query(async ({ ctx }) => (await demo(ctx)).view()),
  why: procedure.input(z.object({ shop })).query(async ({ ctx, input }) => (await demo(ctx)).why(input.shop)),
  start: procedure
    .input(z.object({ language: z.enum(demoLanguages) }))
    .mutation(async ({ ctx, input }) => (await demo(ctx)).start(input.language)),
  next: procedure
    .input(z.object({ from: z.enum(beats) }))
    .mutation(async ({ ctx, input }) => (await demo(ctx)).next(input.from)),
  publish: procedure
    .input(z.object({ content: z.string(), only: shop.optional() }))
    .mutation(async ({ ctx, input }) => (await demo(ctx)).perform((show) => show.publish(input.content, input.only))),
  rollBack: procedure.mutation(async ({ ctx }) => (await demo(ctx)).perform((show) => show.rollBack())),
  act: procedure
    .input(z.object({ shop, action: z.enum(shopActions) }))
    .mutation(async ({ ctx, input }) => (await demo(ctx)).perform((show) => show.act(input.shop, input.action))),
  /** Replays the latest push, or goes back to the present. */
  replay: procedure
    .input(z.object({ on: z.boolean() }))
    .mutation(async ({ ctx, input }) => (await demo(ctx)).perform((show) => input.on && show.replayLatest())),
  reset: procedure.mutation(async ({ ctx }) => (await demo(ctx)).reset()),
});
