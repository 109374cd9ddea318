import { once } from 'node:events';
import { symlink } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { wordsOf } from '../../../server/model/messages/message.ts';
import type { SetupPreview, SetupRequest } from '../../../server/tools/setup/model.ts';
import { contentsOf } from '../../cli/support.ts';
import { consoleServer } from '../../console/test-server.ts';
import { writeFiles } from '../../support/files.ts';
import { folderOf, lastingPorts, temporaryFolder } from '../../support/server.ts';
import { bootstrapStarter, configStarter, repositoryModule } from '../explain/projects.ts';
import { app, dump, shop } from './repositories.ts';

async function desk() {
  const console = await consoleServer({ sdkHome: await temporaryFolder() });
  const preview = (project: string, more: Partial<SetupRequest> = {}) =>
    console.api.setup.preview.query({ project, ...more });
  /** Gives the plan that was applied. */
  async function setUp(project: string, more: Partial<SetupRequest> = {}) {
    const plan = await preview(project, more);
    const { undo } = await console.api.setup.confirm.mutate({ planId: plan.planId! });
    return { ...plan, undo };
  }
  return { ...console, preview, setUp };
}

const table = ({ apps }: SetupPreview) =>
  apps.flatMap(({ module, configs }) => configs.map(({ dataId, state }) => `${module} ${dataId} ${state}`)).sort();
const actions = ({ configs }: SetupPreview) => Object.fromEntries(configs.map((one) => [one.dataId, one.action]));
const steps = (plan: SetupPreview) => plan.steps.map((step) => wordsOf(step));
const notes = ({ sources }: SetupPreview) => sources.flatMap((one) => one.notes.map((note) => wordsOf(note))).join();

test('previews, applies, leaves the project alone, and then has nothing to change', async () => {
  const { api, server, preview, setUp, contentOf } = await desk();
  const project = await folderOf(shop);
  const files = await contentsOf(project);
  const found = ['gateway common.yaml found', 'orders common.yaml found', 'orders orders.yaml found'];

  const plan = await preview(project);
  expect(steps(plan)).toEqual(['Create the namespace dev', 'Add 2 configs']);
  expect(plan.sources.map(({ path }) => path)).toEqual(['sql/nacos.sql']);
  expect(table(plan)).toEqual(found);
  expect(server.core.configs.list()).toEqual([]);

  const { undo } = await setUp(project);
  expect(contentOf('orders.yaml', 'dev')).toBe('limit: 5');
  const again = await preview(project);
  expect([again.steps, again.planId, table(again)]).toEqual([[], undefined, found]);
  expect(await contentsOf(project)).toEqual(files);

  await api.configs.undo.mutate({ undo });
  expect(steps(await preview(project))).toEqual(steps(plan));
});

test('keeps edits and deletions, takes the repository’s other changes, and resets when asked', async () => {
  const { server, preview, setUp, publish, contentOf } = await desk();
  const shipped = (version: number) => ({
    'nacos.sql':
      dump({ 'edited.yaml': `v: ${version}`, 'plain.yaml': `v: ${version}` }) +
      dump({ 'deleted.yaml': 'v: 1' }, 'prod') +
      "INSERT INTO tenant_info (tenant_id, tenant_name) VALUES ('prod', 'Production');",
  });
  const project = await folderOf(shipped(1));
  await setUp(project);
  await publish('edited.yaml', 'v: mine');
  await server.core.edits.removeNamespace('prod');
  expect((await preview(project)).steps).toEqual([]);

  await writeFiles(project, shipped(2));
  expect(actions(await setUp(project))).toEqual({
    'edited.yaml': 'keep',
    'deleted.yaml': 'keep',
    'plain.yaml': 'update',
  });
  const contents = () => [contentOf('edited.yaml'), contentOf('plain.yaml'), contentOf('deleted.yaml', 'prod')];
  expect(contents()).toEqual(['v: mine', 'v: 2', undefined]);

  await setUp(project, { reset: true });
  expect(contents()).toEqual(['v: 2', 'v: 2', 'v: 1']);
  expect(server.core.namespaces.get('prod')?.name).toBe('Production');
});

test('another project’s config is a conflict, whether or not this one ships that name', async () => {
  const { preview, setUp, publish, contentOf } = await desk();
  const first = await folderOf({
    ...app('one', ['common.yaml']),
    'nacos.sql': dump({ 'common.yaml': 'owner: first', 'db.yaml': 'owner: first', 'same.yaml': 'a: 1' }),
  });
  const second = await folderOf({
    ...app('two', ['common.yaml', 'db.yaml', 'same.yaml', 'typed.yaml']),
    'nacos.sql': dump({ 'common.yaml': 'owner: second', 'same.yaml': 'a: 1', 'typed.yaml': 'owner: second' }),
  });
  await setUp(first);
  await publish('typed.yaml', 'owner: nobody');

  const plan = await setUp(second, { reset: true });
  expect(table(plan)).toEqual([
    'two common.yaml conflict',
    'two db.yaml conflict',
    'two same.yaml found',
    'two typed.yaml conflict',
  ]);
  expect(plan.apps[0]?.verdict).toBe('problem');
  expect(wordsOf(plan.configs[0]!.reason!)).toContain(basename(first));
  expect([contentOf('common.yaml'), contentOf('typed.yaml')]).toEqual(['owner: first', 'owner: nobody']);

  await setUp(second, { replace: true });
  expect(contentOf('common.yaml')).toBe('owner: second');
  expect(table(await preview(first))).toEqual(['one common.yaml conflict']);
});

test('files beside a dump win over its stubs, and over its real rows only when preferred', async () => {
  const { setUp, contentOf } = await desk();
  const project = await folderOf({
    'sql/config.sql': dump({ 'stub.yaml': '# paste the file here', 'real.yaml': 'from: dump' }, 'dev'),
    'config/nacos/stub.yaml': 'from: file',
    'config/nacos/real.yaml': 'from: file',
  });
  const { sources } = await setUp(project);
  expect([contentOf('stub.yaml', 'dev'), contentOf('real.yaml', 'dev')]).toEqual(['from: file', 'from: dump']);
  expect(sources).toMatchObject([{ used: 1 }, { path: 'config/nacos', used: 1, outranked: 1 }]);

  await setUp(project, { prefer: 'config/nacos' });
  expect(contentOf('real.yaml', 'dev')).toBe('from: file');
  await expect(setUp(project, { prefer: 'elsewhere' })).rejects.toThrow('sql/config.sql, config/nacos');
});

test('loose files and zips go to the namespace and group that the apps ask in', async () => {
  const { server, setUp, contentOf } = await desk();
  const bootstrap = `spring.application.name=gateway
spring.profiles.active=dev
spring.cloud.nacos.config.file-extension=yaml
spring.cloud.nacos.config.group=MALL
spring.cloud.nacos.config.namespace=mall`;
  const project = await folderOf({
    ...repositoryModule('gateway', { 'bootstrap.properties': bootstrap }, '', configStarter + bootstrapStarter),
    ...app('orders', ['orders.yaml'], { 'config.namespace': 'zipped' }),
    'config/gateway/gateway-dev.yaml': 'routes: dev',
    'config/gateway/gateway-prod.yaml': 'routes: prod',
    'config/k8s/gateway.yaml': 'apiVersion: apps/v1\nkind: Deployment',
    'doc/nacos_config.zip': zipSync({ 'DEFAULT_GROUP/orders.yaml': strToU8('limit: 5') }),
  });
  expect(table(await setUp(project))).toEqual(['gateway gateway-dev.yaml found', 'orders orders.yaml found']);
  const stored = server.core.configs.list().map(({ namespace, group, dataId }) => `${namespace} ${group} ${dataId}`);
  expect(stored.sort()).toEqual(['mall MALL gateway-dev.yaml', 'zipped DEFAULT_GROUP orders.yaml']);

  await setUp(project, { profiles: ['prod'] });
  expect(contentOf('gateway-prod.yaml', 'mall', 'MALL')).toBe('routes: prod');
});

test('says why a config is not found, and reads nothing through a link', async () => {
  const { preview } = await desk();
  const project = await folderOf({
    ...app('orders', ['cut.yaml', 'twice.yaml', 'linked.yaml', 'gbk.yaml']),
    ...app('stock', ['broken.yaml']),
    'nacos.sql': dump({ 'cut.yaml': 'a: 1' }).slice(0, -6),
    'config/a/twice.yaml': 'a: 1',
    'config/b/twice.yaml': 'a: 2',
    'config/broken.yaml': 'a: [1',
    'config/gbk.yaml': Uint8Array.of(0x61, 0x3a, 0x20, 0xc4, 0xe3, 0xba, 0xc3),
  });
  await symlink(await folderOf({ 'linked.yaml': 'secret: 1' }), join(project, 'config/outside'), 'junction');

  const plan = await preview(project);
  expect(table(plan)).toEqual([
    'orders cut.yaml missing',
    'orders gbk.yaml missing',
    'orders linked.yaml missing',
    'orders twice.yaml missing',
    'stock broken.yaml broken',
  ]);
  expect(plan.apps[0]?.verdict).toBe('problem');
  expect(notes(plan)).toMatch(/line 1/i);
  expect(notes(plan)).toContain('config/a/twice.yaml and config/b/twice.yaml differ');
  expect(plan.sources.some(({ needsEncoding }) => needsEncoding)).toBe(true);
  expect(table(await preview(project, { encoding: 'gb18030' }))).toContain('orders gbk.yaml found');
  await expect(preview(await folderOf({ 'README.md': 'Hello' }))).rejects.toThrow('holds no Spring app');
});

test('serves the apps’ context path, and neither allows their host name nor calls their address', async () => {
  const { server, setUp } = await desk();
  let calls = 0;
  const other = createServer((socket) => (calls++, socket.destroy())).listen(0, '127.0.0.1');
  await once(other, 'listening');
  onTestFinished(() => void other.close());
  const address = `127.0.0.1:${(other.address() as AddressInfo).port}`;

  const { advice } = await setUp(
    await folderOf({
      ...app('one', ['app.yaml'], { 'server-addr': `shop-nacos:${server.port}`, 'config.context-path': '/cfg' }),
      ...app('two', ['app.yaml'], { 'server-addr': address }),
      'nacos/app.yaml': 'a: 1',
    }),
  );
  const reply = await fetch(`http://127.0.0.1:${server.port}/cfg/v1/cs/configs?dataId=app.yaml&group=DEFAULT_GROUP`);
  expect(await reply.text()).toBe('a: 1');
  expect(advice.map(({ line }) => line)).toEqual([
    '127.0.0.1 shop-nacos',
    expect.stringContaining(`config.server-addr=127.0.0.1:${server.port}`),
  ]);
  expect(wordsOf(advice[1]!.text)).toContain(address);
  expect([server.core.access.isHostAllowed('shop-nacos'), calls]).toEqual([false, 0]);
});

test('leaves a port that the user chose only when asked', async () => {
  const { preview, setUp } = await desk();
  const { port } = await lastingPorts();
  const project = await folderOf({
    ...app('one', ['app.yaml'], { 'server-addr': `localhost:${port}` }),
    'nacos/app.yaml': 'a: 1',
  });
  expect((await preview(project)).port).toEqual({ wanted: port, moves: false });
  expect((await setUp(project, { movePort: true })).advice).toEqual([]);
  const reply = await fetch(`http://127.0.0.1:${port}/nacos/v1/cs/configs?dataId=app.yaml&group=DEFAULT_GROUP`);
  expect(await reply.text()).toBe('a: 1');
});
