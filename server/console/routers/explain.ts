import { z } from 'zod';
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

  app: procedure.input(appInput).query(async ({ ctx, input }) => (await explainer(ctx)).explain(input)),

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
