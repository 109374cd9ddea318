import * as z from 'zod';
import type { Explainer } from '../../tools/explain/explainer.ts';
import type { ConsoleContext } from '../context.ts';
import { configKeyInput, procedure, router } from '../trpc.ts';

const name = z.string().trim().max(1000);
const names = z.array(name.min(1)).max(100);

const appInput = z.object({
  project: z.union([
    z.string().trim().min(1),
    z.object({ application: name.min(1), namespace: name, group: name, fileExtension: name, dataIds: names }),
  ]),
  profiles: names.optional(),
  overrides: z.array(z.string()).max(1000).optional(),
  buildProfiles: names.optional(),
  version: name.optional(),
  mode: z.enum(['bootstrap', 'import']).optional(),
  offline: z.boolean().optional(),
  client: name.nullish(),
});

const repositoryInput = appInput.extend({ project: z.string().trim().min(1) });

async function explainer({ tools }: ConsoleContext): Promise<Explainer> {
  return tools.get((await import('../../tools/explain/explainer.ts')).Explainer);
}

export const explainRouter = router({
  /** The Spring Cloud Alibaba releases whose rules are known, newest first. */
  versions: procedure.query(async () => {
    const { releases } = await import('../../tools/explain/releases.ts');
    return releases.map(({ version }) => version).reverse();
  }),

  app: procedure
    .input(appInput.partial().extend({ appUrl: name.optional() }))
    .query(async ({ ctx, input }) => (await explainer(ctx)).explain(input)),

  /** For the command line, which explains by itself. Null if no client fits. */
  clientRecord: procedure
    .input(
      z.union([
        z.object({ client: name }),
        z.object({
          names,
          profiles: z.array(name),
          predicted: z.array(z.object({ namespace: z.string(), group: z.string(), dataId: z.string() })),
        }),
      ]),
    )
    .query(async ({ ctx, input }) => {
      const { findClientRecord } = await import('../../tools/explain/evidence/client-record.ts');
      return findClientRecord(ctx.core, input) ?? null;
    }),

  /** For the command line too: what this desk serves in place of a followed server's values. */
  overrides: procedure.input(configKeyInput).query(({ ctx, input }) => ctx.core.serving.overridesOf(input)),

  /** The apps below a folder that publishing `content` would reach. */
  reach: procedure
    .input(z.object({ app: repositoryInput, key: configKeyInput, content: z.string() }))
    .query(async ({ ctx, input }) => (await explainer(ctx)).reach(input.app, input.key, input.content)),

  /** Every app and profile below a folder. */
  repository: procedure
    .input(repositoryInput)
    .query(async ({ ctx, input }) => (await explainer(ctx)).explainRepository(input)),

  /** What publishing `content`, or else the config's draft, would do to the app. Null if there is neither. */
  refresh: procedure
    .input(z.object({ app: appInput, key: configKeyInput, content: z.string().optional() }))
    .query(
      async ({ ctx, input }) =>
        (await (await explainer(ctx)).previewRefresh(input.app, input.key, input.content)) ?? null,
    ),
});
