import * as z from 'zod';
import { Catalog } from '../../tools/search/catalog.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';
import { seenInput } from './seen-input.ts';

const versionInput = configKeyInput.extend({ id: z.number().int() });
const keysInput = z.object({ keys: z.array(configKeyInput) });

export const historyRouter = router({
  /** Newest first. A `live` version is one that clients are served now. */
  list: procedure
    .input(configKeyInput.extend({ limit: z.number().int().positive() }))
    .query(async ({ ctx: { core }, input }) => {
      await core.configs.loadHistory([input]);
      const config = core.configs.get(input);
      const live = new Set([config?.formal, ...(config?.grays ?? [])].map((release) => release?.ordinal));
      const versions = core.configs
        .history(input, input.limit)
        .map(({ id, ordinal, action, at, size, author, gray, restoredFrom }) => ({
          id,
          ordinal,
          action,
          at,
          size,
          author,
          gray: gray?.name,
          restoredFrom,
          live: live.has(ordinal),
        }));
      const seen = [core.edits.lookAt(input, { ignoreDraft: true })];
      return { total: core.configs.historyLength(input), versions, seen };
    }),

  version: procedure.input(versionInput).query(async ({ ctx: { core }, input }) => {
    await core.configs.loadHistory([input]);
    const revision = core.configs.revisionOf(input, input.id);
    return { ...revision, content: core.configs.text(revision) };
  }),

  /** The text that a draft started from, or null if the history no longer has it. */
  textByMd5: procedure.input(configKeyInput.extend({ md5: z.string() })).query(async ({ ctx: { core }, input }) => {
    await core.configs.loadHistory([input]);
    const revision = core.configs.history(input).find(({ md5 }) => md5 === input.md5);
    return revision ? core.configs.text(revision) : null;
  }),

  restore: procedure
    .input(versionInput.extend(seenInput))
    .mutation(async ({ ctx: { core }, input: { id, seen, ...key } }) => {
      await core.configs.loadHistory([key]);
      return core.edits.edit([key], (editor) => (core.configs.restoreWithin(editor, key, id), {}), { seen });
    }),

  /** Brings deleted configs back as they were last. One that is published again is left alone. */
  undelete: procedure.input(keysInput).mutation(async ({ ctx: { core }, input: { keys } }) => {
    await core.configs.loadHistory(keys);
    return core.edits.edit(keys, async (editor) => ({ count: await core.configs.undeleteWithin(editor, keys) }));
  }),

  /** Erases every version but the live ones, for good. */
  erase: procedure
    .input(keysInput.extend(seenInput))
    .mutation(async ({ ctx: { core, tools }, input: { keys, seen } }) => {
      await core.edits.eraseHistory(keys, seen);
      for (const config of keys.flatMap((key) => core.configs.get(key) ?? [])) tools.get(Catalog).historyErased(config);
      core.changes.mark('storage');
    }),
});
