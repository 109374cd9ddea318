import { homedir } from 'node:os';
import { z } from 'zod';
import type { Core } from '../../core/index.ts';
import { conflictPolicies, type ImportItem, type PortableConfig } from '../../model/transfer.ts';
import { typedPath } from '../../runtime/user-files.ts';
import { portableConfigs } from '../../transfer/exports/collect.ts';
import { applyImport, previewImport } from '../../transfer/import.ts';
import type { ConsoleContext } from '../context.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';

const namespaceInput = configKeyInput.pick({ namespace: true });
const importInput = namespaceInput.extend({
  /** From `stage`. */
  id: z.string(),
  policy: z.enum(conflictPolicies).default('abort'),
  group: z.string().optional(),
  encoding: z.string().optional(),
  skipInvalid: z.boolean().optional(),
});
const exportInput = namespaceInput.extend({
  group: z.string().optional(),
  /** All of the namespace if absent. */
  keys: z.array(configKeyInput).optional(),
  format: z.enum(['v1', 'v2']).optional(),
});

// The zip and encoding libraries load when they are first needed, not with the console.
const loadStaging = (): Promise<typeof import('../../tools/imports/staging.ts')> =>
  import('../../tools/imports/staging.ts');
const loadWriter = (): Promise<typeof import('../../transfer/exports/write.ts')> =>
  import('../../transfer/exports/write.ts');

async function stagedItems({ tools }: ConsoleContext, input: z.output<typeof importInput>): Promise<ImportItem[]> {
  const { readItems } = await import('../../transfer/sources/read.ts');
  return readItems(tools.get((await loadStaging()).Staging).get(input.id), input);
}

function chosenConfigs(
  { configs }: Core,
  { namespace, group, keys }: z.output<typeof exportInput>,
): Promise<PortableConfig[]> {
  const chosen = (keys ?? configs.list(namespace)).filter((key) => group === undefined || key.group === group);
  return portableConfigs(configs, chosen);
}

export const transferRouter = router({
  /** Takes a path on the server's disk, or uploaded files. One uploaded file may be a zip. */
  stage: procedure
    .input(
      z.union([
        z.object({ files: z.array(z.object({ path: z.string(), base64: z.string() })) }),
        z.object({ path: z.string() }),
      ]),
    )
    .mutation(async ({ ctx, input }) => {
      const source = 'path' in input ? { path: typedPath(input.path, homedir()) } : input;
      return { id: await ctx.tools.get((await loadStaging()).Staging).add(source) };
    }),

  unstage: procedure
    .input(z.object({ id: z.string() }))
    .mutation(async ({ ctx, input }) => ctx.tools.get((await loadStaging()).Staging).drop(input.id)),

  preview: procedure
    .input(importInput)
    .query(async ({ ctx, input }) => previewImport(ctx.core.configs, await stagedItems(ctx, input), input)),

  commit: procedure
    .input(importInput.extend({ fingerprint: z.string().optional() }))
    .mutation(async ({ ctx, input }) =>
      applyImport(ctx.core.configs, await stagedItems(ctx, input), input, { via: 'import' }),
    ),

  zip: procedure.input(exportInput).query(async ({ ctx, input }) => {
    const configs = await chosenConfigs(ctx.core, input);
    const { checkNotEmpty, zipConfigs } = await loadWriter();
    checkNotEmpty(configs);
    const zip = await zipConfigs(configs, input.format);
    return { count: configs.length, base64: zip.toString('base64') };
  }),

  /** Writes a zip or a folder on the server's disk. */
  save: procedure
    .input(
      exportInput.extend({
        path: z.string(),
        policy: z.enum(conflictPolicies).default('abort'),
        dryRun: z.boolean().optional(),
      }),
    )
    .mutation(async ({ ctx, input }) =>
      (await loadWriter()).exportToPath(typedPath(input.path, homedir()), await chosenConfigs(ctx.core, input), input),
    ),
});
