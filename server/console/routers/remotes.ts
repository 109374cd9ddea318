import * as z from 'zod';
import { namespaceOf } from '../../model/config-key.ts';
import { differenceStates } from '../../model/remote-changes.ts';
import { failedPushes } from '../../tools/remotes/failed-pushes.ts';
import type { Remotes } from '../../tools/remotes/index.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';

const withRemotes = procedure.use(async ({ ctx, next }) => {
  const remotes: Remotes = ctx.tools.get((await import('../../tools/remotes/index.ts')).Remotes);
  return next({ ctx: { remotes } });
});

const named = z.object({ name: z.string() });
const job = z.object({ job: z.string() });
const namespaces = z.array(z.string().transform(namespaceOf)).readonly();
const optionalText = z.string().optional();
export const seenRemoteInput = z.object({
  address: z.string(),
  username: optionalText,
  ca: optionalText,
  proxy: optionalText,
});
/** `seen` is the remote as the caller's list showed it. */
const shown = named.extend({
  seen: seenRemoteInput.optional(),
});
const settings = shown.extend({
  caFile: z.string().max(4096).optional(),
  proxy: z.string().max(512).optional(),
  sameServer: z.boolean().optional(),
  address: z.string().max(4096),
  username: z.string().max(256).optional(),
  password: z.string().max(1024).optional(),
});
const previewed = configKeyInput.extend({
  localVersion: z.number(),
  remoteMd5: z.string(),
  state: z.enum(differenceStates),
  shown: optionalText,
});
const direction = z.enum(['pull', 'push']);

export const remotesRouter = router({
  list: withRemotes.query(({ ctx }) => ctx.remotes.saved.list()),

  /** Both connect and log in before they save. */
  add: withRemotes.input(settings).mutation(({ ctx, input }) => ctx.remotes.save(input, 'add')),
  edit: withRemotes.input(settings).mutation(({ ctx, input }) => ctx.remotes.save(input, 'edit')),

  setWritable: withRemotes
    .input(shown.extend({ writable: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.remotes.saved.setWritable(input.name, input.writable, input.seen)),

  remove: withRemotes.input(shown).mutation(({ ctx, input }) => ctx.remotes.remove(input.name, input.seen)),

  /** Follow its job with `comparison`, and then ask for the `differences`. */
  compare: withRemotes
    .input(named.extend({ scope: z.union([z.enum(['followed', 'all']), namespaces]) }))
    .mutation(({ ctx, input }) => ({ job: ctx.remotes.startComparison(input.name, input.scope) })),

  comparison: withRemotes.input(job).query(({ ctx, input }) => ctx.remotes.comparisons.next(input.job)),

  differences: withRemotes
    .input(named.extend({ namespaces, group: z.string().optional(), dataIds: z.array(z.string()).optional() }))
    .query(({ ctx, input }) => ctx.remotes.differences(input.name, input)),

  sides: withRemotes
    .input(named.extend({ direction, row: previewed }))
    .query(({ ctx, input }) => ctx.remotes.sides(input.name, input.direction, input.row)),

  /** Takes rows of `differences`. Follow its job with `transferred`, whose `undo` is for `configs.undo`. */
  transfer: withRemotes
    .input(shown.extend({ direction, items: z.array(previewed).readonly() }))
    .mutation(({ ctx, input }) => ({
      job: ctx.remotes.startTransfer(input.name, input.direction, input.items, input.seen),
    })),

  transferred: withRemotes.input(job).query(({ ctx, input }) => ctx.remotes.transfers.next(input.job)),

  /** The status bar asks at every start, so this does not load the tool. */
  failedPushes: procedure.query(({ ctx }) =>
    [...failedPushes(ctx.core).all()].map(([name, failed]) => ({ name, failed })),
  ),

  dismissFailures: withRemotes
    .input(named.extend({ keys: z.array(configKeyInput).readonly() }))
    .mutation(({ ctx, input }) => ctx.remotes.replaceFailures(input.name, input.keys)),

  cancel: withRemotes.input(job).mutation(({ ctx: { remotes }, input }) => {
    remotes.comparisons.cancel(input.job);
    remotes.transfers.cancel(input.job);
  }),
});
