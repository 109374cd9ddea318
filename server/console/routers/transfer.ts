import { homedir } from 'node:os';
import * as z from 'zod';
import type { Core } from '../../core/index.ts';
import {
  conflictPolicies,
  type ImportContents,
  type PortableConfig,
  type PortableNamespace,
} from '../../model/transfer.ts';
import { typedPath } from '../../runtime/user-files.ts';
import { portableConfigs } from '../../transfer/exports/collect.ts';
import { importNow, previewImport } from '../../transfer/import.ts';
import type { ConsoleContext } from '../context.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';

const author = { via: 'import' };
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
  /** Every namespace, whatever `namespace` and `keys` say. */
  all: z.boolean().optional(),
  format: z.enum(['v1', 'v2']).optional(),
});

// The zip and encoding libraries load when they are first needed, not with the console.
const loadStaging = (): Promise<typeof import('../../tools/imports/staging.ts')> =>
  import('../../tools/imports/staging.ts');
const loadWriter = (): Promise<typeof import('../../transfer/exports/write.ts')> =>
  import('../../transfer/exports/write.ts');

async function stagedContents(
  { core, tools }: ConsoleContext,
  input: z.output<typeof importInput>,
): Promise<ImportContents & { namespace: string }> {
  const namespace = core.namespaces.resolve(input.namespace);
  return { ...(await tools.get((await loadStaging()).Staging).read(input.id, { ...input, namespace })), namespace };
}

async function chosenForExport(
  { configs, namespaces }: Core,
  { namespace, group, keys, all }: z.output<typeof exportInput>,
): Promise<{ configs: PortableConfig[]; namespaces?: PortableNamespace[] }> {
  const listed = all ? configs.list() : (keys ?? configs.list(namespaces.resolve(namespace)));
  const chosen = await portableConfigs(
    configs,
    listed.filter((key) => group === undefined || key.group === group),
  );
  return { configs: chosen, namespaces: all ? namespaces.list() : undefined };
}

export const transferRouter = router({
  /** Takes a path on the server's disk, or uploaded files. One uploaded file may be a zip or a dump. */
  stage: procedure
    .input(
      z.union([
        z.object({ name: z.string().optional(), files: z.array(z.object({ path: z.string(), base64: z.string() })) }),
        z.object({ path: z.string() }),
      ]),
    )
    .mutation(async ({ ctx, input }) => {
      const source = 'path' in input ? { path: typedPath(input.path, homedir()) } : input;
      return ctx.tools.get((await loadStaging()).Staging).add(source);
    }),

  unstage: procedure
    .input(z.object({ id: z.string() }))
    .mutation(async ({ ctx, input }) => ctx.tools.get((await loadStaging()).Staging).drop(input.id)),

  preview: procedure.input(importInput).query(async ({ ctx, input }) => {
    const contents = await stagedContents(ctx, input);
    const preview = await previewImport(ctx.core, contents, input, author);
    const { planId } = preview;
    if (planId) ctx.tools.get((await loadStaging()).Staging).onDrop(input.id, () => ctx.core.plans.drop(planId));
    return { ...preview, namespace: contents.namespace };
  }),

  /** Writes what a preview showed, unless one of its configs has changed since. `configs.undo` takes it back. */
  confirm: procedure
    .input(z.object({ planId: z.string() }))
    .mutation(({ ctx, input }) => ctx.core.plans.confirm(input.planId)),

  /** Imports without a preview, for the command line. */
  commit: procedure.input(importInput).mutation(async ({ ctx, input }) => {
    const contents = await stagedContents(ctx, input);
    return { ...(await importNow(ctx.core, contents, input, author)), namespace: contents.namespace };
  }),

  zip: procedure.input(exportInput).query(async ({ ctx, input }) => {
    const { configs, namespaces } = await chosenForExport(ctx.core, input);
    const { checkNotEmpty, lossesIn, zipConfigs } = await loadWriter();
    checkNotEmpty(configs);
    const zip = await zipConfigs(configs, input.format, namespaces);
    return { count: configs.length, base64: zip.toString('base64'), notes: lossesIn(configs, input.format) };
  }),

  /** Writes a zip or a folder on the server's disk. */
  save: procedure
    .input(
      exportInput.extend({
        path: z.string(),
        policy: z.enum(conflictPolicies).default('abort'),
        dryRun: z.boolean().optional(),
        seen: z.string().optional(),
      }),
    )
    .mutation(async ({ ctx, input }) => {
      const { configs, namespaces } = await chosenForExport(ctx.core, input);
      return (await loadWriter()).exportToPath(typedPath(input.path, homedir()), configs, { ...input, namespaces });
    }),
});
