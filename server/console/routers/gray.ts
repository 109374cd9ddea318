import { isIP } from 'node:net';
import { z } from 'zod';
import { Drafts } from '../../core/configs/drafts.ts';
import { Undoable } from '../../core/configs/undoable.ts';
import { describeKey, isNacosName, keyOf } from '../../model/config-key.ts';
import type { GrayTarget } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { audienceOf, grayTargetFor, maxTagLength, type Audience } from '../../model/gray-target.ts';
import { Label, operators } from '../../model/label-rule.ts';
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

function checkedTarget(audience: Audience): GrayTarget {
  const refuse = (message: string): never => {
    throw new ConfdeskError('invalid', message, { field: 'audience' });
  };
  const target = grayTargetFor(audience);
  if (audienceOf(target).kind !== audience.kind)
    refuse(`The name ${target.name} is kept for another kind of gray release.`);
  if (audience.kind === 'tag' && (!isNacosName(audience.tag) || audience.tag.length > maxTagLength)) {
    refuse(`A tag is 1 to ${maxTagLength} letters, digits and _ - . : because Nacos SDKs can send no other.`);
  }
  for (const ip of audience.kind === 'ip' ? audience.values : []) if (!isIP(ip)) refuse(`${ip} is not an IP address.`);
  return target;
}

export const grayRouter = router({
  /** In the order in which they are tried. */
  list: procedure
    .input(configKeyInput)
    .query(({ ctx: { core }, input }) =>
      (core.configs.get(input)?.grays ?? []).map((gray) => ({ ...gray, reach: reachOf(core, input, gray) })),
    ),

  /** The release beside the formal one. */
  get: procedure.input(releaseInput).query(({ ctx: { core, tools }, input }) => {
    const config = core.configs.get(input);
    const gray = config?.grays.find(({ name }) => name === input.name);
    if (!config || !gray)
      throw new ConfdeskError('not-found', `${describeKey(input)} has no gray release ${input.name}.`);
    const formal = config.formal ? core.configs.text(config.formal) : '';
    const md5s = { md5: gray.md5, formalMd5: config.formal?.md5 ?? '', draftMd5: tools.get(Drafts).get(input)?.md5 };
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
      ctx.tools.get(Undoable).edit([input], (editor) => {
        const gray = checkedTarget(input.audience);
        editor.publish({ ...keyOf(input), content: input.content, gray });
        return { name: gray.name };
      }),
    ),

  /** Gives a release other clients, and keeps its content. */
  retarget: procedure
    .input(releaseInput.extend({ audience: audienceInput }))
    .mutation(({ ctx: { core, tools }, input }) =>
      tools.get(Undoable).edit([input], (editor) => {
        const old = core.configs.grayWithin(editor, input, input.name);
        const target = checkedTarget(input.audience);
        const renamed = target.name !== old.name;
        if (renamed) editor.stopGray(input, old.name);
        editor.publish({
          ...keyOf(input),
          content: core.configs.text(old),
          encryptedDataKey: old.encryptedDataKey,
          gray: renamed ? target : { ...target, priority: old.priority },
        });
        return { name: target.name };
      }),
    ),

  /** The MD5s are those of the gray and the formal release as they were reviewed. */
  promote: procedure
    .input(releaseInput.extend({ md5: z.string(), formalMd5: z.string() }))
    .mutation(({ ctx: { core, tools }, input }) =>
      tools.get(Undoable).edit([input], (editor) => {
        const { md5 } = core.configs.grayWithin(editor, input, input.name);
        if (md5 !== input.md5 || (editor.get(input)?.formal?.md5 ?? '') !== input.formalMd5) {
          throw new ConfdeskError('conflict', `${describeKey(input)} was changed meanwhile. Review it again.`);
        }
        core.configs.promoteWithin(editor, input, input.name);
        return {};
      }),
    ),

  stop: procedure
    .input(releaseInput)
    .mutation(({ ctx, input }) =>
      ctx.tools.get(Undoable).edit([input], (editor) => ({ stopped: editor.stopGray(input, input.name) })),
    ),
});
