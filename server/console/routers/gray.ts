import * as z from 'zod';
import { overtakenBase, promoteGray, publishGray, retargetGray } from '../../core/configs/gray.ts';
import { sayKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { grayTargetFor } from '../../model/gray-target.ts';
import { Label, operators } from '../../model/label-rule.ts';
import { say } from '../../model/messages/message.ts';
import { reachOf } from '../../tools/inspect/reach.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';
import { seenInput } from './seen-input.ts';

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
  list: procedure.input(configKeyInput).query(({ ctx: { core }, input }) => {
    const seen = [core.edits.lookAt(input, { ignoreDraft: true })];
    return (core.configs.get(input)?.grays ?? []).map((gray) => ({ ...gray, reach: reachOf(core, input, gray), seen }));
  }),

  /** The release beside the formal one. `baseMd5` is of the formal content that it started from. */
  get: procedure.input(releaseInput).query(async ({ ctx: { core }, input }) => {
    await core.configs.loadHistory([input]);
    const config = core.configs.get(input);
    const gray = config?.grays.find(({ name }) => name === input.name);
    if (!config || !gray)
      throw new ConfdeskError('not-found', say('configs.no-gray', { key: sayKey(input), name: input.name }));
    const formal = config.formal ? core.configs.text(config.formal) : '';
    const overtaken = overtakenBase(core.configs, input, gray);
    return {
      md5: gray.md5,
      content: core.configs.text(gray),
      formal,
      type: config.details.type,
      overtaken: overtaken !== undefined,
      baseMd5: overtaken ?? config.formal?.md5 ?? '',
      draftMd5: core.drafts.get(input)?.md5,
      seen: [core.edits.lookAt(input, { ignoreDraft: true })],
    };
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
    .input(configKeyInput.extend({ content: z.string(), audience: audienceInput, ...seenInput }))
    .mutation(({ ctx, input: { content, audience, seen, ...key } }) =>
      ctx.core.edits.edit([key], (editor) => ({ name: publishGray(editor, key, content, audience) }), { seen }),
    ),

  /** Gives a release other clients, and keeps its content. */
  retarget: procedure
    .input(releaseInput.extend({ audience: audienceInput, ...seenInput }))
    .mutation(({ ctx: { core }, input: { name, audience, seen, ...key } }) =>
      core.edits.edit([key], (editor) => ({ name: retargetGray(core.configs, editor, key, name, audience) }), { seen }),
    ),

  promote: procedure
    .input(releaseInput.extend({ dropNewer: z.boolean().optional(), ...seenInput }))
    .mutation(async ({ ctx: { core }, input: { name, dropNewer, seen, ...key } }) => {
      await core.configs.loadHistory([key]);
      return core.edits.edit([key], (editor) => (promoteGray(core.configs, editor, key, { name, dropNewer }), {}), {
        seen,
      });
    }),

  stop: procedure
    .input(releaseInput.extend(seenInput))
    .mutation(({ ctx, input: { name, seen, ...key } }) =>
      ctx.core.edits.edit([key], (editor) => ({ stopped: editor.stopGray(key, name) }), { seen }),
    ),
});
