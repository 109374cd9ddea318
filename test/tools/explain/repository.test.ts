import { expect, test } from 'vitest';
import { wordsOf } from '../../../server/model/messages/message.ts';
import { Explainer } from '../../../server/tools/explain/explainer.ts';
import { folderOf, temporaryFolder, testServer } from '../../support/server.ts';
import { dependency, publishAll, repositoryModule } from './support.ts';

async function check(files: Record<string, string>, nacos: Record<string, string> = {}, more = {}) {
  const server = await testServer({ sdkHome: await temporaryFolder() });
  await publishAll(server, nacos);
  return (await server.tools.get(Explainer).explainRepository({ project: await folderOf(files), ...more })).apps;
}

test('each app says which server and configs it expects, and which of them are there', async () => {
  const settings = 'spring.cloud.nacos.config: {server-addr: "nacos:8850", context-path: /cfg, namespace: dev}';
  const imports = 'spring.config.import: nacos:a.yaml,optional:nacos:b.yaml,optional:nacos:c.yaml,nacos:${NAME}.yaml';
  const [app] = await check(repositoryModule('orders', { 'application.yml': `${settings}\n${imports}` }), {
    'dev/DEFAULT_GROUP/a.yaml': 'url: ${db.host}',
    'dev/admin/b.yaml': 'b: 1',
    'dev/DEFAULT_GROUP/c.yaml': 'c: [',
  });
  expect(app).toMatchObject({
    module: 'orders',
    verdict: 'problem',
    server: { addresses: [{ host: 'nacos', port: 8850, contextPath: '/cfg' }], namespace: 'dev' },
    configs: [
      { dataId: '${NAME}.yaml', required: true, state: 'unknown' },
      { dataId: 'c.yaml', required: false, state: 'broken' },
      { dataId: 'b.yaml', required: false, state: 'missing', near: { group: 'admin' } },
      { dataId: 'a.yaml', required: true, state: 'found' },
    ],
  });
  expect(app!.unresolved).toContainEqual({ key: 'url', placeholder: 'db.host' });
  expect(wordsOf(app!.configs[2]!.reason!)).toBe('it is in the group admin');
});

test('each profile has a row, whether a file or Maven chooses it, and libraries have none', async () => {
  const profile = (id: string, body: string) => `<profile><id>${id}</id>${body}</profile>`;
  const maven = `<properties><env>dev</env></properties>
    <profiles>${profile('qa', '<properties><env>qa</env></properties>')}${profile('sign', '<properties><a>1</a></properties>')}</profiles>
    <build><resources><resource><filtering>true</filtering></resource></resources></build>`;
  const files = {
    ...repositoryModule(
      'orders',
      {
        'application.yml':
          'spring.profiles.active: @env@\nspring.config.import: nacos:o-${spring.profiles.active}.yaml',
        'application-dev.yml': '',
        'application-prod.yml': '',
      },
      maven,
    ),
    'common/src/main/java/Util.java': 'class Util {}',
    'common/src/main/resources/application.yml': '',
  };
  const rows = async (more = {}) =>
    (await check(files, { 'o-dev.yaml': 'a: 1' }, more)).map(
      ({ module: name, profiles, verdict }) => `${name} ${profiles} ${verdict}`,
    );
  expect(await rows()).toEqual(['orders dev ok', 'orders qa problem', 'orders prod problem']);
  expect(await rows({ profiles: ['dev'] })).toEqual(['orders dev ok']);
});

test('an app that cannot be read is unknown, and the others are still checked', async () => {
  const apps = await check(
    {
      ...repositoryModule('broken', {}),
      'broken/pom.xml': '<project>',
      ...repositoryModule('fails', { 'application.yml': 'a: 1' }),
      ...repositoryModule('hidden', { 'application.yml': 'a: 1' }, '', dependency('vendor-starter', '', 'org.vendor')),
      ...repositoryModule('sound', { 'application.yml': 'spring.config.import: nacos:a.yaml' }),
    },
    { 'a.yaml': 'a: 1' },
  );
  expect(apps.map(({ verdict }) => verdict)).toEqual(['unknown', 'problem', 'unknown', 'ok']);
});
