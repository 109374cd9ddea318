import * as z from 'zod';
import {
  copyPairs,
  holdsAnything,
  keysOf,
  pairsOf,
  removeAll,
  removeWithDraft,
  targetsOf,
  type CopyRequest,
} from '../../core/configs/copy.ts';
import { previewRemoval } from '../../core/configs/removal.ts';
import type { Core } from '../../core/index.ts';
import { defaultNamespace, keyOf } from '../../model/config-key.ts';
import { configTypes } from '../../model/config-type.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { listListeners } from '../../tools/inspect/listeners.ts';
import { reachOf } from '../../tools/inspect/reach.ts';
import { findByName } from '../../tools/search/find-by-name.ts';
import { Listing, views } from '../../tools/search/listing.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';
import { seenInput } from './seen-input.ts';

const MAX_SUGGESTED = 2000;
const MAX_ROWS = 500;

const count = z.number().int().nonnegative();
const listInput = configKeyInput.pick({ namespace: true }).extend({
  view: z.enum(views).default('tree'),
  text: z.string().max(1000).default(''),
  collapsed: z.boolean().default(false),
  toggled: z.array(z.string()).default([]),
});
const detailsInput = z
  .object({ type: z.enum(configTypes), description: z.string(), appName: z.string(), tags: z.string() })
  .partial();
const keysInput = z.object({ keys: z.array(configKeyInput) });
const copyInput = keysInput.extend({ to: configKeyInput.partial(), move: z.boolean() });

/** The destination's namespace is as a person typed it, so it may be a display name. */
function resolved(core: Core, { keys, to, move }: CopyRequest): CopyRequest {
  return { keys, to: { ...to, namespace: to.namespace && core.namespaces.resolve(to.namespace) }, move };
}

/** A mutation's `undo` is what `configs.undo` takes. */
export const configsRouter = router({
  namespaces: procedure.query(({ ctx }) => ctx.core.namespaces.list()),

  /** The first names of a namespace, to suggest in a form. */
  list: procedure
    .input(configKeyInput.pick({ namespace: true }))
    .query(({ ctx, input }) => ctx.core.configs.list(input.namespace).slice(0, MAX_SUGGESTED).map(keyOf)),

  warmUp: procedure.mutation(({ ctx }) => ctx.tools.get(Listing).readSoon(defaultNamespace, 0)),

  rows: procedure
    .input(
      listInput.extend({
        offset: count.default(0),
        limit: count.max(MAX_ROWS).default(100),
        selected: configKeyInput.optional(),
        patienceMs: count.max(10_000).optional(),
        hurried: z.boolean().optional(),
        masked: z.boolean().optional(),
      }),
    )
    .query(({ ctx: { core, tools }, input, signal }) =>
      tools
        .get(Listing)
        .window({ signal, ...input }, input.offset, input.limit, input.selected && core.configs.get(input.selected)),
    ),

  keys: procedure
    .input(listInput.extend({ folder: z.string().optional(), range: z.tuple([count, count]).optional() }))
    .query(({ ctx, input }) => ctx.tools.get(Listing).keys(input, input)),

  /** How many configs the same search finds in each other namespace. */
  elsewhere: procedure.input(listInput).query(({ ctx: { core, tools }, input, signal }) => {
    const others = core.namespaces.list().flatMap(({ id }) => (id === input.namespace ? [] : [id]));
    return tools.get(Listing).countsIn(others, { signal, ...input });
  }),

  /** The best few matches in any namespace. */
  find: procedure
    .input(z.object({ text: z.string().max(1000) }))
    .query(({ ctx, input }) => findByName(ctx.core, input.text)),

  /** The formal release, or null if there is none. */
  get: procedure.input(configKeyInput).query(({ ctx: { core }, input }) => {
    const config = core.configs.get(input);
    if (!config?.formal) return null;
    const { md5, size, publishedAt } = config.formal;
    return { content: core.configs.text(config.formal), md5, size, publishedAt, details: config.details };
  }),

  /** What the editor shows. `texts` is by MD5 and leaves out those in `have`, so that a reload is small. */
  open: procedure.input(configKeyInput.extend({ have: z.array(z.string()) })).query(({ ctx: { core }, input }) => {
    const config = core.configs.get(input);
    const formal = config?.formal;
    const draft = core.drafts.get(input);
    const texts: Record<string, string> = {};
    if (formal && !input.have.includes(formal.md5)) texts[formal.md5] = core.configs.text(formal);
    if (draft && !input.have.includes(draft.md5)) texts[draft.md5] = draft.text();
    return {
      formal,
      draft: draft && { md5: draft.md5, baseMd5: draft.baseMd5 },
      grays: config?.grays ?? [],
      details: config?.details,
      restorable: config !== undefined && core.configs.isRestorable(config),
      seen: [core.edits.lookAt(input, { ignoreDraft: true })],
      texts,
    };
  }),

  /** The `seen` for a change that leaves drafts alone. Ask for it before reading what the page shows. */
  look: procedure.input(keysInput).query(({ ctx, input }) => ctx.core.edits.look(input.keys, { ignoreDraft: true })),

  /** `seenMd5` is that of the draft which this text replaces, or empty for none. */
  saveDraft: procedure
    .input(configKeyInput.extend({ content: z.string(), baseMd5: z.string(), seenMd5: z.string().optional() }))
    .mutation(async ({ ctx, input }) => ({ md5: await ctx.core.drafts.save(input, input, input.seenMd5) })),

  /** `expectedMd5` is compare-and-set, as the protocols have it. Empty, it creates a config and replaces none. */
  publish: procedure
    .input(
      configKeyInput.extend({
        content: z.string(),
        details: detailsInput.optional(),
        expectedMd5: z.string().optional(),
        ...seenInput,
      }),
    )
    .mutation(({ ctx, input: { seen, ...publication } }) =>
      ctx.core.edits.edit([publication], (editor) => ({ md5: editor.publish(publication).formal?.md5 ?? '' }), {
        seen,
      }),
    ),

  /** A detail that is left out keeps its value. */
  describe: procedure
    .input(configKeyInput.extend({ details: detailsInput, ...seenInput }))
    .mutation(({ ctx: { core }, input: { details, seen, ...key } }) =>
      core.edits.edit([key], (editor) => (core.configs.setDetailsWithin(editor, key, details), {}), { seen }),
    ),

  remove: procedure
    .input(configKeyInput.extend(seenInput))
    .mutation(({ ctx, input: { seen, ...key } }) =>
      ctx.core.edits.edit([key], (editor) => ({ removed: removeWithDraft(editor, key) }), { seen }),
    ),

  previewRemove: procedure.input(keysInput).query(({ ctx, input }) => previewRemoval(ctx.core, input.keys)),

  removeAll: procedure
    .input(keysInput.extend({ keepDrafts: z.boolean().optional(), ...seenInput }))
    .mutation(({ ctx, input: { keys, keepDrafts, seen } }) =>
      ctx.core.edits.edit(keys, async (editor) => ({ count: await removeAll(editor, keys, keepDrafts) }), { seen }),
    ),

  /** The id that a typed namespace stands for. */
  resolveNamespace: procedure.input(z.string()).query(({ ctx, input }) => ctx.core.namespaces.resolve(input)),

  previewCopy: procedure.input(copyInput).query(async ({ ctx: { core }, input }) => {
    const request = resolved(core, input);
    const fingerprints = await mapInSlices(targetsOf(request), (target) => core.edits.fingerprint(target));
    const pairs = await pairsOf(core.configs, request);
    const taken = pairs.map(({ to }) => to).filter((to) => holdsAnything(core.configs.get(to), input.move));
    return { count: pairs.length, taken, namespace: pairs[0]?.to.namespace, fingerprints };
  }),

  /** Clones, moves or renames. The `fingerprints` of its preview stand for `seen`, at a tenth of the size. */
  copy: procedure
    .input(
      copyInput.extend({
        onConflict: z.enum(['abort', 'skip', 'overwrite']).default('abort'),
        fingerprints: z.array(z.string()).optional(),
        ...seenInput,
      }),
    )
    .mutation(async ({ ctx: { core }, input }) => {
      const [request, { fingerprints }] = [resolved(core, input), input];
      const pairs = await pairsOf(core.configs, request);
      const seen =
        fingerprints && targetsOf(request).map((target, at) => ({ ...target, fingerprint: fingerprints[at] ?? '' }));
      return core.edits.edit(
        keysOf(pairs),
        async (editor) => ({ count: await copyPairs(core.configs, editor, pairs, input) }),
        { seen: seen ?? input.seen },
      );
    }),

  undo: procedure.input(z.object({ undo: z.string() })).mutation(({ ctx, input }) => ctx.core.plans.undo(input.undo)),

  /** Whom a formal release would reach. */
  reach: procedure.input(configKeyInput).query(({ ctx, input }) => reachOf(ctx.core, input)),

  listeners: procedure.input(configKeyInput).query(({ ctx, input }) => listListeners(ctx.core, input)),
});
