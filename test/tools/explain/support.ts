import { explain, type AppRequest } from '../../../server/tools/explain/explain.ts';
import { readOwnConfig } from '../../../server/tools/explain/explainer.ts';
import { previewRefresh } from '../../../server/tools/explain/refresh.ts';
import { author, folderOf, keyNamed } from '../../support/server.ts';
import { alibabaBom, bootstrapStarter, configStarter, pom } from './projects.ts';

export * from './projects.ts';

/** `dataId`, `group/dataId` or `namespace/group/dataId`. */
export function keyAt(path: string) {
  const [dataId, group, namespace] = path.split('/').reverse();
  return keyNamed(dataId!, namespace, group);
}

export async function publishAll({ core }: any, configs: Record<string, string>) {
  for (const [path, content] of Object.entries(configs))
    await core.configs.publish({ ...keyAt(path), content }, author);
}

/** What the console does, without the start of a thread for every test. */
export function explainerOf({ core, address }: any, home: string) {
  const server = { nameFor: () => address, read: async (_: unknown, key: any) => readOwnConfig(core, key) };
  return {
    explain: (request: AppRequest) => explain(request, { server, home }),
    previewRefresh: (request: AppRequest, dataId: string, content: string) =>
      previewRefresh(request, { server, home }, { key: keyAt(dataId), content }),
  };
}

/** A Maven project with these resources. It is in bootstrap mode if it has a `bootstrap.yml`. */
export function mavenProject(resources: Record<string, string | Buffer>, version = '2021.0.6.0') {
  const starters = configStarter + ('bootstrap.yml' in resources ? bootstrapStarter : '');
  return folderOf({
    'pom.xml': pom('orders', alibabaBom(version), `<dependencies>${starters}</dependencies>`),
    ...Object.fromEntries(Object.entries(resources).map(([name, text]) => [`src/main/resources/${name}`, text])),
  });
}
