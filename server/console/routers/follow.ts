import * as z from 'zod';
import { instanceChoices } from '../../core/registry/model.ts';
import { keyId, namespaceOf } from '../../model/config-key.ts';
import type { Follow } from '../../tools/follow/index.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';
import { seenRemoteInput } from './remotes.ts';
import { serviceKeyInput } from './services.ts';

const maxRows = 1000;
const maxContentLength = 10 * 1024 * 1024;

const load = () => Promise.all([import('../../tools/follow/index.ts'), import('../../tools/follow/views.ts')]);

const withFollow = procedure.use(async ({ ctx, next }) => {
  const [tool, views] = await load();
  const follow: Follow = ctx.tools.get(tool.Follow);
  return next({ ctx: { follow, views } });
});

/** For what every page asks. While nothing is followed, it loads nothing and `followed` is undefined. */
const ifFollowing = procedure.use(async ({ ctx, next }) => {
  const [tool, views] = ctx.core.serving.upstreamName === undefined ? [] : await load();
  const follow: Follow | undefined = tool && ctx.tools.get(tool.Follow);
  return next({ ctx: { followed: follow?.team && views && { team: follow.team, lasting: follow.lasting, views } } });
});

const named = z.object({ remote: z.string() });
const request = named.extend({
  namespaces: z.array(z.string().trim().transform(namespaceOf)).max(100),
  seen: seenRemoteInput.optional(),
});
const aim = z.object({ key: configKeyInput, seen: z.string().optional() });
const selections = z.object({ selections: z.array(aim.extend({ ids: z.array(z.string()).optional() })) });

export const followRouter = router({
  status: ifFollowing.query(({ ctx: { followed } }) =>
    followed ? { ...followed.views.statusOf(followed.team), lasting: followed.lasting } : null,
  ),

  /** For the notice above a local config of the same name. */
  ofLocal: ifFollowing.input(configKeyInput).query(({ ctx: { core, followed }, input }) => {
    if (!followed?.team.covers(input.namespace)) return null;
    const { team, views } = followed;
    const config = team.configs.byId.get(keyId(input));
    const origin = config ? views.originOf(team, config) : 'unknown';
    const isServed = origin === 'local' || origin === 'published-here' || (origin === 'absent' && !config?.served);
    const stored = core.configs.get(input)?.formal !== undefined;
    return { remote: team.following.remote, hidden: !isServed, known: origin !== 'unknown', stored };
  }),

  preview: withFollow.input(request).query(({ ctx, input }) => ctx.follow.preview(input)),

  start: withFollow
    .input(
      request.extend({ keep: z.array(z.object({ key: configKeyInput, localMd5: z.string(), teamMd5: z.string() })) }),
    )
    .mutation(({ ctx, input }) => ctx.follow.start(input, input.keep)),

  stop: withFollow
    .input(named.extend({ forgetRecordings: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.follow.stop(input.remote, input.forgetRecordings)),

  share: withFollow
    .input(named.extend({ username: z.string(), shared: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.follow.share(input.remote, input.username, input.shared)),

  reconnect: withFollow.mutation(({ ctx }) => ctx.follow.current.connection.reconnect()),

  recordAll: withFollow.mutation(async ({ ctx }) =>
    (await import('../../tools/follow/record-all.ts')).recordAll(ctx.follow.current),
  ),

  /** Those with overrides come first, and those that nobody has come last. */
  configs: ifFollowing.input(z.object({ search: z.string() })).query(({ ctx: { followed }, input }) => {
    if (!followed) return { total: 0, configs: [] };
    const { team, views } = followed;
    const search = input.search.trim().toLowerCase();
    const rows = [...team.configs.byId.values()]
      .filter(({ id }) => id.toLowerCase().includes(search))
      .map((config) => views.rowOf(team, config));
    const rank = ({ overrideCount, origin }: (typeof rows)[number]): number =>
      overrideCount > 0 ? 0 : origin === 'absent' ? 2 : 1;
    return {
      total: rows.length,
      configs: rows.sort((a, b) => rank(a) - rank(b) || views.byKey(a, b)).slice(0, maxRows),
    };
  }),

  config: withFollow
    .input(configKeyInput)
    .query(async ({ ctx: { follow, views }, input }) =>
      views.detailOf(follow.current, await follow.overrides.open(input)),
    ),

  overrides: withFollow.query(({ ctx: { follow, views } }) =>
    [...follow.current.configs.byId.values()]
      .filter(({ override }) => override)
      .sort(views.byKey)
      .map(views.overridesOf),
  ),

  /** This and the four calls after it return an `undo`. */
  set: withFollow
    .input(
      aim.extend({
        values: z.array(z.object({ key: z.string().min(1).max(1024), value: z.string().nullable() })).max(1000),
      }),
    )
    .mutation(({ ctx, input }) => ctx.follow.overrides.set(input, input.values)),

  edit: withFollow
    .input(aim.extend({ content: z.string().max(maxContentLength), whole: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.follow.overrides.edit(input, input.content, input.whole)),

  clear: withFollow.input(selections).mutation(({ ctx, input }) => ctx.follow.overrides.clear(input.selections)),

  keep: withFollow.input(selections).mutation(({ ctx, input }) => ctx.follow.overrides.keep(input.selections)),

  turn: withFollow
    .input(selections.extend({ on: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.follow.overrides.turn(input.selections, input.on)),

  chooseInstances: withFollow
    .input(z.object({ key: serviceKeyInput, choice: z.enum(instanceChoices), seen: z.enum(instanceChoices) }))
    .mutation(({ ctx, input }) => ctx.follow.current.services.choose(input.key, input.choice, input.seen)),
});
