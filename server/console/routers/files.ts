import * as z from 'zod';
import { changeRequest } from '../../tools/local-files/edit/request-schema.ts';
import { configKeyInput, consoleAuthor, procedure, router } from '../trpc.ts';

const MAX_LISTED = 1000;

/** The tool and its parsers load when the first of these is called. */
const withFiles = procedure.use(async ({ ctx, next }) => {
  const localFiles = await import('../../tools/local-files/index.ts');
  return next({ ctx: { localFiles, tool: ctx.tools.get(localFiles.LocalFiles) } });
});
const withScan = withFiles.use(async ({ ctx, next }) => next({ ctx: { inventory: await ctx.tool.inventory() } }));

const pathInput = z.object({ path: z.string() });
const folderInput = z.object({ folder: z.string() });

export const filesRouter = router({
  /** Of one config, or the count of all with the first few. */
  overrides: withScan.input(configKeyInput.optional()).query(({ ctx: { localFiles, inventory }, input }) => {
    const all = input
      ? localFiles.configOverrides(inventory, inventory.filesOf(input))
      : localFiles.overridesOf(inventory);
    const switches = all.filter(({ kind }) => kind === 'switch').length;
    return { failovers: all.length - switches, switches, first: all.slice(0, 20) };
  }),

  configs: withScan
    .input(z.object({ filter: z.string() }))
    .query(({ ctx, input }) => ctx.localFiles.configRows(ctx.inventory, ctx.tool.server, input.filter)),

  config: withScan
    .input(configKeyInput)
    .query(({ ctx, input }) => ctx.localFiles.configDetail(ctx.core, ctx.inventory, ctx.tool.server, input)),

  text: withScan.input(pathInput).query(({ ctx: { localFiles, inventory }, input }) => {
    const file = localFiles.scannedFile(inventory, input.path);
    // Taken before the text, so that a save in between fails the edit instead of being overwritten.
    const seen = { [file.path]: localFiles.fingerprintAt(file.path) };
    return { seen, text: localFiles.readText(file), dataKey: inventory.dataKeyText(file) };
  }),

  naming: withScan.query(({ ctx }) => ctx.localFiles.namingViews(ctx.inventory)),

  service: withScan
    .input(folderInput.extend({ id: z.string() }))
    .query(({ ctx, input }) => ctx.localFiles.serviceView(ctx.inventory, input.folder, input.id)),

  instances: withScan
    .input(pathInput)
    .query(({ ctx: { localFiles, inventory }, input }) =>
      localFiles.instancesIn(localFiles.scannedFile(inventory, input.path)),
    ),

  registered: withFiles
    .input(z.object({ namespace: z.string(), group: z.string(), service: z.string() }))
    .query(({ ctx, input }) => ctx.tool.registered(input.namespace, input.group, input.service)),

  problems: withFiles.query(async ({ ctx }) => {
    const all = await ctx.tool.problems();
    // Outdated snapshots are many and the least urgent.
    const isOutdated = ({ reason }: (typeof all)[number]): boolean => ['stale', 'deleted'].includes(reason.code);
    const rows = [...all.filter((each) => !isOutdated(each)), ...all.filter(isOutdated)].slice(0, MAX_LISTED);
    return { total: all.length, rows };
  }),

  folders: withScan.query(async ({ ctx: { tool, inventory } }) => ({
    home: tool.host.sdkHome,
    added: await tool.files.addedFolders(),
    caches: inventory.caches.map(({ folder }) => folder),
    fileCount: inventory.files.length,
  })),
  addFolder: withFiles.input(folderInput).mutation(({ ctx, input }) => ctx.tool.files.addFolder(input.folder)),
  forgetFolder: withFiles.input(folderInput).mutation(({ ctx, input }) => ctx.tool.files.forgetFolder(input.folder)),

  preview: withFiles
    .input(changeRequest.and(z.object({ seen: z.record(z.string(), z.string()).optional() })))
    .query(async ({ ctx: { tool }, input }) => {
      const { files, seen, ...preview } = await tool.files.preview(input, tool.sources, input.seen);
      return {
        ...preview,
        fileCount: files.length,
        files: files.slice(0, MAX_LISTED),
        seen: Object.fromEntries(Object.entries(seen).slice(0, MAX_LISTED)),
      };
    }),
  /** Writes a previewed plan, and returns the id that `undo` takes. */
  change: withFiles
    .input(z.object({ plan: z.string() }))
    .mutation(async ({ ctx, input }) => (await ctx.tool.files.confirm(input.plan)).id),
  changes: withFiles.query(({ ctx }) => ctx.tool.files.changes()),
  undo: withFiles.input(z.object({ id: z.string() })).mutation(({ ctx, input }) => ctx.tool.files.undo(input.id)),

  recoverable: withScan
    .input(z.object({ origin: z.string().optional() }))
    .query(({ ctx, input }) => ctx.localFiles.previewRecovery(ctx.core, ctx.inventory, input.origin)),
  recover: withScan
    .input(z.array(pathInput.extend({ md5: z.string(), fingerprint: z.string() })))
    .mutation(({ ctx, input }) => ctx.localFiles.recover(ctx.core, ctx.inventory, input, consoleAuthor)),
});
