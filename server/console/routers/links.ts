import { homedir } from 'node:os';
import * as z from 'zod';
import { typedPath } from '../../runtime/user-files.ts';
import type { Links } from '../../tools/links/index.ts';
import type { LinkedFolder } from '../../tools/links/linked-folder.ts';
import { fileStates, linkCollection, type FileState, type Link } from '../../tools/links/model.ts';
import type { ConsoleContext } from '../context.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';

const linkInput = z.object({ id: z.string() });
const fileInput = linkInput.extend({ key: configKeyInput });

async function linksOf({ tools }: ConsoleContext): Promise<Links> {
  const links = tools.get((await import('../../tools/links/index.ts')).Links);
  await links.resumed;
  return links;
}

/** Every console asks, so a server without links answers without loading the tool. */
async function foldersOf(context: ConsoleContext): Promise<LinkedFolder[]> {
  return context.core.collection(linkCollection).all().size === 0 ? [] : (await linksOf(context)).list();
}

type Summary = Link & Pick<LinkedFolder, 'problem'> & { counts: Record<FileState, number>; unpublished: string[] };

async function summaryOf(folder: LinkedFolder): Promise<Summary> {
  const counts = Object.fromEntries(fileStates.map((state) => [state, 0])) as Record<FileState, number>;
  const files = await folder.files();
  for (const { state } of files) counts[state]++;
  const unpublished = files.flatMap((file) => (file.unpublished ? file.path : []));
  return { ...folder.link, problem: folder.problem, counts, unpublished };
}

export const linksRouter = router({
  list: procedure.query(async ({ ctx }) => Promise.all((await foldersOf(ctx)).map(summaryOf))),

  /** Those that need attention first. */
  files: procedure.input(linkInput).query(async ({ ctx, input }) => {
    const files = await (await linksOf(ctx)).get(input.id).files();
    return files.sort((a, b) => fileStates.indexOf(a.state) - fileStates.indexOf(b.state));
  }),

  ofConfig: procedure.input(configKeyInput).query(async ({ ctx, input }) =>
    (await foldersOf(ctx)).flatMap((folder) => {
      const file = folder.file(input);
      return file ? { ...file, id: folder.link.id, folder: folder.link.path, problem: folder.problem } : [];
    }),
  ),

  add: procedure
    .input(configKeyInput.pick({ namespace: true }).extend({ path: z.string(), encoding: z.string().optional() }))
    .mutation(async ({ ctx, input }) =>
      summaryOf(await (await linksOf(ctx)).add({ ...input, path: typedPath(input.path, homedir()) })),
    ),

  previewEncoding: procedure
    .input(linkInput.extend({ encoding: z.string(), paths: z.array(z.string()).optional() }))
    .query(async ({ ctx, input }) => (await linksOf(ctx)).previewEncoding(input.id, input.encoding, input.paths)),

  /** Its `undo`, and that of `resolve`, is what `configs.undo` takes. */
  setEncoding: procedure.input(z.object({ plan: z.string() })).mutation(async ({ ctx, input }) => {
    const confirmed = await ctx.core.plans.confirm(input.plan);
    await Promise.all((await foldersOf(ctx)).map((folder) => folder.scan()));
    return confirmed;
  }),

  remove: procedure.input(linkInput).mutation(async ({ ctx, input }) => (await linksOf(ctx)).remove(input.id)),

  sides: procedure
    .input(fileInput)
    .query(async ({ ctx, input }) => (await linksOf(ctx)).get(input.id).sides(input.key)),

  resolve: procedure
    .input(fileInput.extend({ winner: z.enum(['config', 'file']), fileSeen: z.string(), configSeen: z.string() }))
    .mutation(async ({ ctx, input }) => (await linksOf(ctx)).get(input.id).resolve(input.key, input.winner, input)),
});
