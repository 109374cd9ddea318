import { describe, expect, test } from 'vitest';
import type { ExplainRequest } from '../../../server/tools/explain/explain.ts';
import { stubServer } from '../../client/support.ts';
import { writeFiles } from '../../support/files.ts';
import { temporaryFolder, testServer } from '../../support/server.ts';
import { connectClient, explainerOf, mainClass, mavenProject, publishAll } from './support.ts';

const importing = 'spring.application.name: orders\nspring.config.import: nacos:common.yaml,nacos:orders.yaml';
const configs = { 'common.yaml': 'a: common', 'orders.yaml': 'a: public', 'dev/DEFAULT_GROUP/orders.yaml': 'a: dev' };

async function app(
  files: Record<string, string> = { 'application.yml': importing },
  nacos: Record<string, string> = configs,
) {
  const home = await temporaryFolder();
  const server = await testServer({ sdkHome: home });
  await publishAll(server, nacos);
  const project = await mavenProject(files);
  async function explain(more: ExplainRequest = {}, key?: string) {
    const result = await explainerOf(server, home).withRecords({ project, ...more }, key);
    return {
      ...result,
      values: Object.fromEntries(result.properties.map(({ key: name, value }) => [name, value])),
      codes: result.notes.map(({ code }) => code),
      dataIds: result.sources.flatMap(({ nacos: facts }) => facts?.dataId ?? []),
    };
  }
  return { server, project, explain };
}

describe("a client's record", () => {
  test('confirms a prediction, and what the app reads later from code is no source', async () => {
    const { server, explain } = await app();
    connectClient(server, ['orders.yaml', 'common.yaml', 'routes.json']);
    const { codes, dataIds } = await explain();
    expect(codes).toEqual(['client-agrees', 'client-also-asked']);
    expect(dataIds).toEqual(['orders.yaml', 'common.yaml']);
  });

  test('is trusted where it differs, unless the user asks about another start', async () => {
    const { server, explain } = await app();
    connectClient(server, ['dev/DEFAULT_GROUP/orders.yaml', 'dev/DEFAULT_GROUP/common.yaml']);
    expect(await explain()).toMatchObject({ values: { a: 'dev' }, codes: ['client-skipped', 'client-asked'] });
    expect((await explain({ client: null })).values.a).toBe('public');
    expect((await explain({ overrides: ['--spring.cloud.nacos.config.namespace=public'] })).values.a).toBe('public');
  });

  test("of another app, of another language or of an app that has left is not this app's", async () => {
    const { server, explain } = await app();
    connectClient(server, ['orders-admin.yaml', 'common.yaml']);
    connectClient(server, ['dev/DEFAULT_GROUP/orders.yaml'], { sdk: 'go' });
    server.core.clients.detach(connectClient(server, ['dev/DEFAULT_GROUP/orders.yaml']), true);
    expect(await explain()).toMatchObject({ client: undefined, values: { a: 'public' } });
  });

  test('shows the text that the client still holds', async () => {
    const { server, explain } = await app();
    connectClient(server, ['orders.yaml', 'common.yaml']);
    await publishAll(server, { 'orders.yaml': 'a: newer' });
    expect(await explain()).toMatchObject({ values: { a: 'public' }, codes: ['client-holds-older', 'client-agrees'] });
  });

  test('explains an app whose launcher makes its settings, and shows its profile', async () => {
    const { server, project, explain } = await app(
      { 'bootstrap.yml': 'a: local', 'application-prod.yml': 'b: prod' },
      { 'shared.yaml': 'a: shared\nc: shared', 'auth-prod.yaml': 'a: own' },
    );
    await writeFiles(project, {
      'src/main/java/App.java': mainClass('', 'ShopLauncher.run("auth", App.class, args);'),
    });
    expect(await explain()).toMatchObject({ dataIds: [], codes: ['code-unseen', 'configs-unknown'] });
    const { id } = connectClient(server, ['shared.yaml', 'auth', 'auth.yaml', 'auth-prod.yaml']);
    const { values, dataIds, codes, sources } = await explain({ client: id });
    expect(values).toMatchObject({ a: 'own', b: 'prod', c: 'shared' });
    expect(dataIds).toEqual(['auth-prod.yaml', 'auth.yaml', 'auth', 'shared.yaml']);
    expect(codes).not.toContain('configs-unknown');
    expect(sources.map(({ kind }) => kind)).toEqual(expect.not.arrayContaining(['command-line']));
  });

  test('gives the keys of any client with no project', async () => {
    const { server, explain } = await app({}, { 'worker.toml': '[pool]\nsize = 4\n[log]\nlevel = "${x}"' });
    const { nickname } = connectClient(server, ['worker.toml'], { sdk: 'python' });
    expect((await explain({ project: undefined, client: nickname })).values).toEqual({
      'log.level': '${x}',
      'pool.size': '4',
    });
    expect((await explain({ project: undefined, client: nickname }, 'pool')).values).toEqual({ 'pool.size': '4' });
    await expect(explain({ client: 'nobody' })).rejects.toMatchObject({ code: 'not-found' });
  });
});

describe("the running app's actuator", () => {
  test('marks each key as confirmed, different or masked', async () => {
    const { explain } = await app({ 'application.yml': `${importing}\nserver.port: 80\nratio: 2.0\ndb.password: x` });
    const own = {
      ratio: { value: 2 },
      'server.port': { value: 80 },
      'db.password': { value: '******' },
      'from.jar': { value: 'y' },
    };
    const propertySources = [
      { name: 'systemEnvironment', properties: { SERVER_PORT: { value: '81' }, PATH: { value: '/bin' } } },
      { name: "Config resource 'class path resource [application.yml]'", properties: own },
    ];
    const requests: unknown[] = [];
    const { address } = await stubServer((request, response) => {
      requests.push([request.url, request.headers.authorization]);
      response.end(JSON.stringify({ propertySources }));
    });
    const { properties, notes } = await explain({ appUrl: `http://me:p%40ss@${address}/shop/` });
    const running = Object.fromEntries(properties.map((each) => [each.key, each.running]));
    expect(running).toMatchObject({
      a: { state: 'different', value: null },
      'db.password': { state: 'masked' },
      'from.jar': { state: 'different', value: 'y' },
      ratio: { state: 'confirmed' },
      'server.port': { state: 'different', value: '81', source: 'systemEnvironment' },
    });
    expect(running).not.toHaveProperty('PATH');
    expect(requests).toEqual([['/shop/actuator/env', `Basic ${btoa('me:p@ss')}`]]);
    expect(JSON.stringify(notes)).not.toContain('p%40ss');
  });

  test.each([302, 404, 401, 200])(
    'that answers %i with no environment confirms nothing, and is asked once',
    async (status) => {
      const { explain } = await app();
      let asked = 0;
      const { address } = await stubServer((_, response) => {
        asked++;
        response.writeHead(status, { Location: '/elsewhere' }).end('<html>');
      });
      const { codes, properties } = await explain({ appUrl: address });
      expect([codes[0], asked, properties.filter(({ running }) => running)]).toEqual(['app-unread', 1, []]);
    },
  );
});
