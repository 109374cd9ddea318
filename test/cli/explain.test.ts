import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ServerReader } from '../../server/tools/explain/server-reader.ts';
import { stubServer } from '../client/support.ts';
import { folderOf, testServer } from '../support/server.ts';
import { keyAt, mavenProject, publishAll, repositoryModule } from '../tools/explain/support.ts';
import { confdesk, expectOneSentence, occupyPort, tempFolder } from './support.ts';

const connection = { serverAddr: '', endpoint: '', contextPath: '', namespace: '', username: '', password: '' };

async function orders(address: string, version?: string) {
  const settings = `spring.application.name: orders\nspring.cloud.nacos.server-addr: ${address}\ngreeting: local`;
  const [project, home] = await Promise.all([mavenProject({ 'bootstrap.yml': settings }, version), tempFolder()]);
  return (...args: string[]) => confdesk(['explain', project, '--root', home, '--data-dir', home, ...args]).ended;
}

test("reads the project's own loopback server, and prints JSON or text", async () => {
  const server = await testServer();
  await publishAll(server, { 'orders.properties': 'greeting=base', 'orders-eu.properties': 'greeting=${WORD}\\u001b' });
  const explain = await orders(server.address);
  const options = ['--profile', 'dev', '--profile', 'eu', '--env', 'WORD=你好'];
  const [json, text, absent] = await Promise.all([
    explain(...options, '--json'),
    explain('greeting', ...options),
    explain('absent'),
  ]);

  const result = JSON.parse(json.stdout);
  expect(Object.keys(result)).toEqual(['sources', 'properties']);
  expect(result.sources[1]).toMatchObject({ dataId: 'orders-dev.properties', status: 'missing', refreshes: true });
  expect(result.properties.greeting).toEqual({
    value: '你好\u001b',
    source: result.sources[0].name,
    shadowed: [expect.objectContaining({ value: 'base' }), expect.objectContaining({ value: 'local', line: 3 })],
  });
  expect(text.stdout).toMatch(/^greeting = 你好\\x1b\n {4}from .*orders-eu.*\n {4}over .*base\n {4}over .*local\n$/);
  expectOneSentence(absent, 'No source of the app defines absent.');
});

test('a version that loads nothing is said loudly, also beside JSON', async () => {
  const { code, stdout, stderr } = await (await orders(`127.0.0.1:${await occupyPort()}`, '2025.0.0.0'))('--json');
  expect([code, JSON.parse(stdout).properties.greeting.value]).toEqual([0, 'local']);
  expect(stderr).toMatch(/^error: Spring Cloud Alibaba 2025\.0\.0\.0 ignores bootstrap mode/);
});

test('a silent server is a failure unless --offline asks for just that', async () => {
  const explain = await orders(`127.0.0.1:${await occupyPort()}`);
  const [silent, offline] = await Promise.all([explain(), explain('greeting', '--offline')]);
  expectOneSentence(silent, 'did not answer');
  expect(offline.stdout).toContain('greeting = local');
});

test.each([
  [{ serverAddr: 'localhost:9000' }, 'localhost:9000'],
  [{ serverAddr: 'nacos.example.invalid:8848' }, '127.0.0.1:1234'],
  [{ serverAddr: '127.0.0.1:9000,nacos.example.invalid' }, '127.0.0.1:1234'],
  [{ serverAddr: '127.0.0.1.example.invalid' }, '127.0.0.1:1234'],
  [{ serverAddr: '${NACOS}' }, '127.0.0.1:1234'],
  [{ serverAddr: '127.0.0.1:9000', endpoint: 'list.example.invalid' }, '127.0.0.1:1234'],
])('for a project that names %j, the server chosen is %s', (named, chosen) => {
  expect(new ServerReader({ serverAddr: '127.0.0.1:1234', isChosen: false }).nameFor({ ...connection, ...named })).toBe(
    chosen,
  );
});

test("the project's login goes only to the server that the project names", async () => {
  const paths: string[] = [];
  const { address: server } = await stubServer((request, response) => {
    paths.push(request.url!);
    response.end(request.url!.includes('login') ? '{"accessToken": "t", "tokenTtl": 100}' : 'a=1');
  });

  const logsIn = async (serverAddr: string) => {
    const reader = new ServerReader({ serverAddr: server, isChosen: true });
    await reader
      .read({ ...connection, serverAddr, username: 'me', password: 'secret' }, keyAt('a'))
      .finally(() => reader.close());
    return paths.splice(0).some((path) => path.includes('login'));
  };
  expect([await logsIn(`127.0.0.1:${await occupyPort()}`), await logsIn(server)]).toEqual([false, true]);
});

test('--all is a check: it finds near matches, and its exit code says whether every app is sound', async () => {
  const server = await testServer();
  await publishAll(server, { 'orders.yaml': 'db: {url: x, user: y}', 'admin/users.yaml': 'a: 1' });
  const importing = (name: string) =>
    repositoryModule(name, { 'application.yml': `spring.config.import: nacos:${name}.yaml` });
  const root = await folderOf({ ...importing('orders'), ...importing('users') });
  const explain = (folder: string, ...args: string[]) =>
    confdesk(['explain', join(root, folder), '--root', root, '--data-dir', root, '--server', server.address, ...args])
      .ended;
  const [all, one, prefix] = await Promise.all([
    explain('.', '--all'),
    explain('orders', '--all', '--json'),
    explain('orders', 'db', '--json'),
  ]);
  expect([all.code, one.code]).toEqual([1, 0]);
  expect(all.stdout).toMatch(
    /users +- +problem +public +DEFAULT_GROUP\/users\.yaml: missing; it is in the group admin/,
  );
  expect(JSON.parse(one.stdout).apps).toMatchObject([
    { module: 'orders', sources: [{ dataId: 'orders.yaml', status: 'loaded' }, { kind: 'file' }] },
  ]);
  expect(Object.keys(JSON.parse(prefix.stdout).properties)).toEqual(['db.url', 'db.user']);
});

test("a 404 for the context path is not a missing config, and a chosen server's path replaces the project's", async () => {
  const server = await testServer();
  const read = (isChosen: boolean, contextPath: string) => {
    const reader = new ServerReader({ serverAddr: server.address, isChosen });
    return reader
      .read({ ...connection, serverAddr: server.address, contextPath }, keyAt('absent'))
      .finally(() => reader.close());
  };
  await expect(read(false, '/cfg')).rejects.toThrow('serves no configs under the path /cfg');
  expect([await read(true, '/cfg'), await read(false, '/nacos')]).toEqual([undefined, undefined]);
});

test('a key that no source defines is looked for in the near matches of missing configs', async () => {
  const server = await testServer();
  await publishAll(server, { 'orders-dev.properties': 'a=1', 'SHOP/orders.properties': 'limit=5' });
  const { stderr } = await (await orders(server.address))('limit', '--profile', 'dev');
  expect(stderr).toContain(
    'limit is in orders.properties (group SHOP, namespace public), which the app does not load.',
  );
});

test('a server that is one of those that the project lists is not called another', async () => {
  const { address } = await testServer();
  const noteFor = async (listed: string) => (await (await orders(listed))('greeting', '--server', address)).stderr;
  const [among, other] = await Promise.all([noteFor(`127.0.0.1:1,${address}`), noteFor('127.0.0.1:1,127.0.0.1:2')]);
  expect([among.includes('The app names'), other.includes('The app names')]).toEqual([false, true]);
});
