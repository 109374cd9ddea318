import { z } from 'zod';
import { promoteReviewed, publishGray, retargetGray } from '../../core/configs/gray.ts';
import { sayKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { grayTargetFor } from '../../model/gray-target.ts';
import { Label, operators } from '../../model/label-rule.ts';
import { say } from '../../model/messages/message.ts';
import { reachOf } from '../../tools/inspect/reach.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';

const MAX_SUGGESTIONS = 50;

const values = z.array(z.string()).readonly();
const audienceInput = z.union([
  z.object({ kind: z.enum(['ip', 'client']), values }),
  z.object({ kind: z.literal('tag'), tag: z.string() }),
  z.object({
    kind: z.literal('labels'),
    name: z.string(),
    rule: z.array(z.object({ label: z.string(), operator: z.enum(operators), values })).readonly(),
  }),
]);
const releaseInput = configKeyInput.extend({ name: z.string() });

export const grayRouter = router({
  /** In the order in which they are tried. */
  list: procedure
    .input(configKeyInput)
    .query(({ ctx: { core }, input }) =>
      (core.configs.get(input)?.grays ?? []).map((gray) => ({ ...gray, reach: reachOf(core, input, gray) })),
    ),

  /** The release beside the formal one. */
  get: procedure.input(releaseInput).query(({ ctx: { core }, input }) => {
    const config = core.configs.get(input);
    const gray = config?.grays.find(({ name }) => name === input.name);
    if (!config || !gray)
      throw new ConfdeskError('not-found', say('configs.no-gray', { key: sayKey(input), name: input.name }));
    const formal = config.formal ? core.configs.text(config.formal) : '';
    const md5s = { md5: gray.md5, formalMd5: config.formal?.md5 ?? '', draftMd5: core.drafts.get(input)?.md5 };
    return { ...md5s, content: core.configs.text(gray), formal, type: config.details.type };
  }),

  reach: procedure
    .input(configKeyInput.extend({ audience: audienceInput, replaces: z.string().optional() }))
    .query(({ ctx, input }) => reachOf(ctx.core, input, grayTargetFor(input.audience), input.replaces)),

  /** The labels of this config's listeners, with some of their values. */
  labels: procedure.input(configKeyInput).query(({ ctx, input }) => {
    const seen = new Map<string, Set<string>>();
    for (const { client } of ctx.core.clients.listenersOf(input)) {
      for (const [label, value] of Object.entries(client.labels)) {
        const known = seen.get(label) ?? new Set();
        if (label !== Label.id && known.size < MAX_SUGGESTIONS) seen.set(label, known.add(value));
      }
    }
    return Array.from(seen, ([label, known]) => ({ label, values: [...known] }));
  }),

  publish: procedure
    .input(configKeyInput.extend({ content: z.string(), audience: audienceInput }))
    .mutation(({ ctx, input }) =>
      ctx.core.edits.edit([input], (editor) => ({ name: publishGray(editor, input, input.content, input.audience) })),
    ),

  /** Gives a release other clients, and keeps its content. */
  retarget: procedure
    .input(releaseInput.extend({ audience: audienceInput }))
    .mutation(({ ctx: { core }, input }) =>
      core.edits.edit([input], (editor) => ({
        name: retargetGray(core.configs, editor, input, input.name, input.audience),
      })),
    ),

  /** The MD5s are those of the gray and the formal release as they were reviewed. */
  promote: procedure
    .input(releaseInput.extend({ md5: z.string(), formalMd5: z.string() }))
    .mutation(({ ctx: { core }, input }) =>
      core.edits.edit([input], (editor) => {
        promoteReviewed(core.configs, editor, input, input);
        return {};
      }),
    ),

  stop: procedure
    .input(releaseInput)
    .mutation(({ ctx, input }) =>
      ctx.core.edits.edit([input], (editor) => ({ stopped: editor.stopGray(input, input.name) })),
    ),
});
