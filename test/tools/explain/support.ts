import { keyId } from '../../../server/model/config-key.ts';
import { findClientRecord } from '../../../server/tools/explain/evidence/client-record.ts';
import { explain, type AppRequest, type ExplainRequest } from '../../../server/tools/explain/explain.ts';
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

/** Records a client that read these configs in this order, and listens to them. */
export function connectClient({ core }: any, paths: string[], identity = {}) {
  const client = core.clients.arrive(`test:${core.clients.list().length}`, () => ({
    ...{
      protocol: 'nacos-grpc',
      ip: '127.0.0.1',
      address: '127.0.0.1',
      app: '',
      sdk: 'java',
      sdkVersion: '2.2.0',
      labels: {},
    },
    ...identity,
  }));
  core.clients.attach(client);
  for (const key of paths.map(keyAt)) {
    const md5 = core.configs.get(key)?.formal?.md5 ?? '';
    const holding = core.clients.holding(client, key, keyId(key));
    Object.assign(holding, { reads: 1, readMd5: md5, reportedMd5: md5, watchers: 1 });
    core.clients.startListening(holding);
  }
  return client;
}

/** What the console does, without the start of a thread for every test. */
export function explainerOf({ core, address }: any, home: string) {
  const server = { nameFor: () => address, read: async (_: unknown, key: any) => readOwnConfig(core, key) };
  return {
    explain: (request: AppRequest) => explain(request, { server, home }),
    withRecords: (request: ExplainRequest, key?: string) =>
      explain(request, { server, home, findClient: async (query) => findClientRecord(core, query) }, key),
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
