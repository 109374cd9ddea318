import { z } from 'zod';
import { grayNameOf, releaseFor } from '../../core/configs/model.ts';
import { keyOf } from '../../formats/config-key.ts';
import { configTypes } from '../../formats/config-type.ts';
import { configKeyInput, consoleAuthor, procedure, router } from '../trpc.ts';

/** Those that are behind come first, so a cut never hides them. */
const MAX_LISTENERS = 500;
const MAX_FOUND = 20;

export const configsRouter = router({
  namespaces: procedure.query(({ ctx }) => ctx.core.namespaces.list()),

  list: procedure
    .input(configKeyInput.pick({ namespace: true }))
    .query(({ ctx, input }) =>
      ctx.core.configs
        .list(input.namespace)
        .map(({ group, dataId, details }) => ({ group, dataId, type: details.type })),
    ),

  /** The first few configs, of any namespace, whose name holds the text. */
  find: procedure.input(z.object({ text: z.string() })).query(({ ctx, input }) => {
    const needle = input.text.toLowerCase();
    const matches = ctx.core.configs.list().filter(({ dataId }) => dataId.toLowerCase().includes(needle));
    return matches.slice(0, MAX_FOUND).map(keyOf);
  }),

  /** The formal release, or null if there is none. */
  get: procedure.input(configKeyInput).query(({ ctx: { core }, input }) => {
    const config = core.configs.get(input);
    if (!config?.formal) return null;
    const { md5, size, publishedAt } = config.formal;
    return { content: core.configs.text(config.formal), md5, size, publishedAt, details: config.details };
  }),

  /** `expectedMd5` is that of the release being replaced, or empty for a new config. */
  publish: procedure
    .input(
      configKeyInput.extend({
        content: z.string(),
        details: z
          .object({ type: z.enum(configTypes), description: z.string() })
          .partial()
          .optional(),
        expectedMd5: z.string().optional(),
      }),
    )
    .mutation(async ({ ctx, input }) => ({
      md5: (await ctx.core.configs.publish(input, consoleAuthor)).formal?.md5 ?? '',
    })),

  remove: procedure
    .input(configKeyInput.extend({ expectedMd5: z.string().optional() }))
    .mutation(({ ctx, input }) =>
      ctx.core.configs.edit(consoleAuthor, (editor) => editor.remove(input, input.expectedMd5)),
    ),

  listeners: procedure.input(configKeyInput).query(({ ctx: { core }, input }) => {
    const config = core.configs.get(input);
    const all = [...core.clients.listenersOf(input)].map(({ client, reportedMd5 }) => {
      const release = releaseFor(config, client.labels);
      const { ip, sdk, sdkVersion, protocol } = client.identity;
      const upToDate = reportedMd5 === (release?.md5 ?? '');
      return {
        id: client.id,
        nickname: client.nickname,
        ip,
        sdk,
        sdkVersion,
        protocol,
        upToDate,
        gray: grayNameOf(release),
      };
    });
    const behind = all.filter(({ upToDate }) => !upToDate);
    const listeners = [...behind, ...all.filter(({ upToDate }) => upToDate)].slice(0, MAX_LISTENERS);
    return { total: all.length, behind: behind.length, listeners };
  }),
});
