import { Client, credentials } from '@grpc/grpc-js';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { labelIn } from '../../server/model/label-rule.ts';
import { decodeBinary, encodeBinary, messageType } from '../../server/protocols/polaris/codec.ts';
import { polaris as descriptor, polarisOffsets } from '../../server/protocols/polaris/index.ts';
import { freePorts } from '../compat/support/ports.ts';
import { consoleServer } from '../console/test-server.ts';
import { openCore } from '../support/core.ts';
import { author, eventually, keyNamed, md5, temporaryFolder, testServer } from '../support/server.ts';

const key = keyNamed('conf/app.yaml', 'public', 'shop');
const file = { namespace: 'default', group: 'shop', fileName: 'conf/app.yaml' };
const draft = { namespace: 'default', group: 'shop', name: 'conf/app.yaml' };

async function polaris() {
  const { server, api } = await consoleServer({ polarisPort: 0 });
  const { core } = server;
  const url = `http://127.0.0.1:${server.polarisPort}/v1`;
  const answerOf = async (reply: Response) => ({ status: reply.status, ...((await reply.json()) as any) });
  const post = (name: string, body: unknown) =>
    fetch(`${url}/${name}`, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }).then(
      answerOf,
    );
  const get = (query = file, ...tags: string[]) =>
    fetch(
      `${url}/GetConfigFile?${new URLSearchParams([...Object.entries(query), ...tags.map((tag): [string, string] => ['tags', tag])])}`,
    ).then(answerOf);
  const watch = (version: number | string) => post('WatchConfigFile', { watch_files: [{ ...file, version }] });
  const publish = (content: string, at = key) => core.configs.publish({ ...at, content }, author);
  const untilHeld = () => eventually(() => expect(core.hub.size).toBe(1));
  return { server, core, api, url, post, get, watch, publish, untilHeld };
}

test('a fetch is answered in the JSON of Polaris, with the namespace as it was spelled', async () => {
  const { get, publish } = await polaris();
  expect(await get()).toMatchObject({ status: 400, code: 400202, configFile: file });
  const { version } = await publish('a');
  expect(await get()).toEqual({
    status: 200,
    code: 200000,
    info: 'execute success',
    configFile: {
      ...file,
      content: 'a',
      version: String(version),
      md5: md5('a'),
      tags: [],
      encrypted: false,
      publicKey: null,
      name: null,
      release_time: expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/),
    },
  });
  expect((await get({ ...file, namespace: 'public' })).configFile.namespace).toBe('public');
});

test('a watch names one change without its content, and is then gone', async () => {
  const { core, post, watch, publish, untilHeld } = await polaris();
  const first = watch(0);
  await untilHeld();
  const { version } = await publish('a');
  expect((await first).configFile).toMatchObject({ ...file, version: String(version), content: null });
  expect(core.hub.size).toBe(0);

  await publish('b', { ...key, dataId: 'b' });
  const both = await post('WatchConfigFile', { watchFiles: [file, { ...file, fileName: 'b' }] });
  expect(both.configFile.fileName).toBe(file.fileName);

  const equalContent = watch(version);
  await untilHeld();
  const again = await publish('a');
  expect((await equalContent).configFile.version).toBe(String(again.version));
});

test('a quiet watch ends after 30 s with "no change"', async () => {
  const { watch, untilHeld } = await polaris();
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const held = watch(0);
  await untilHeld();
  timers.mock.calls.findLast(([, ms]) => ms === 30_000)![0]();
  expect(await held).toEqual({ status: 200, code: 200001, info: null, configFile: null });
});

test('a client between two watches hears once of a delete, and of data that is gone', async () => {
  const { core, watch, publish, untilHeld } = await polaris();
  const gone = (await watch(5)).configFile.version;
  const held = watch(gone);
  await untilHeld();
  const { version } = await publish('a');
  await held;
  await core.configs.remove(key, author);
  expect(Number((await watch(version)).configFile.version)).toBeGreaterThan(version);
  const neverHadIt = watch(0);
  await untilHeld();
  const recreated = await publish('b');
  expect((await neverHadIt).configFile.version).toBe(String(recreated.version));
});

test('bad requests get their result codes and change nothing', async () => {
  const { core, post, get, publish } = await polaris();
  await publish('a');
  const before = structuredClone([...core.configs.all()]);
  const fresh = { ...draft, name: 'new', content: 'x' };
  const gray = (...betaLabels: unknown[]) => ({ ...file, releaseType: 'gray', betaLabels });
  const cases: [string, unknown, number][] = [
    ['WatchConfigFile', '{', 400001],
    ['WatchConfigFile', [], 400001],
    ['WatchConfigFile', { watchFiles: [{ ...file, version: -1 }] }, 400001],
    ['WatchConfigFile', { watchFiles: [null] }, 400001],
    ['WatchConfigFile', {}, 400806],
    ['WatchConfigFile', { watchFiles: [file, { ...file, group: '' }] }, 400000],
    ['GetConfigFileMetadataList', { config_file_group: { namespace: 'default' } }, 400000],
    ['ConfigDiscover', { type: 9 }, 400004],
    ['CreateConfigFile', draft, 400201],
    ['CreateConfigFile', { ...fresh, namespace: 'a b' }, 400110],
    ['CreateConfigFile', { ...fresh, group: '' }, 400801],
    ['CreateConfigFile', { ...fresh, name: '' }, 400802],
    ['CreateConfigFile', { ...fresh, name: 'a\nb' }, 400802],
    ['CreateConfigFile', { ...fresh, content: 5 }, 400001],
    ['CreateConfigFile', { ...fresh, content: 'x'.repeat(10 * 2 ** 20 + 1) }, 400803],
    ['CreateConfigFile', { ...fresh, tags: [{ key: 'k' }] }, 400805],
    ['CreateConfigFile', { ...fresh, namespace: 'other', encrypted: true }, 400809],
    ['CreateConfigFile', { ...fresh, tags: [{ key: 'internal-encrypted', value: 'true' }] }, 400809],
    ['UpdateConfigFile', { ...draft, content: 'x', encrypt_algo: 'AES' }, 400809],
    ['UpdateConfigFile', fresh, 400202],
    ['PublishConfigFile', { ...file, fileName: 'new' }, 400202],
    ['PublishConfigFile', gray(), 400904],
    ['PublishConfigFile', gray({ key: 'k', value: { type: 'REGEX', value: '(' } }), 400904],
    ['PublishConfigFile', gray({ key: 'k', value: { type: 'LIKE', value: 'v' } }), 400904],
    ['PublishConfigFile', { ...file, releaseType: 'grey' }, 400000],
    ['UpsertAndPublishConfigFile', { ...file, content: 'x', encrypted: true }, 400809],
    ['UpsertAndPublishConfigFile', { ...file, content: '' }, 400803],
    ['UpsertAndPublishConfigFile', { ...file, content: 'x', md5: md5('other') }, 409000],
  ];
  for (const [index, [name, body, code]] of cases.entries()) {
    expect(await post(name, body), `${index}: ${name}`).toMatchObject({ code, status: Math.floor(code / 1000) });
  }
  expect((await get({ ...file, fileName: '' })).code).toBe(400000);
  expect([...core.configs.all()]).toEqual(before);
  expect(core.namespaces.list()).toHaveLength(1);
  expect(core.hub.size).toBe(0);
});

test('a draft stays hidden until it is published, with its format, comment and tags', async () => {
  const { core, post, get } = await polaris();
  const tags = [{ key: 'a=b', value: '1, 100%' }];
  await post('CreateConfigFile', { ...draft, content: '{}', format: 'json', comment: 'why', tags });
  expect((await get()).code).toBe(400202);
  await post('PublishConfigFile', { ...file, content: 'ignored' });
  expect((await get()).configFile).toMatchObject({ content: '{}', tags });
  expect(core.configs.get(key)).toMatchObject({ draft: undefined, details: { type: 'json', description: 'why' } });
});

test('an app neither overwrites nor releases a draft of the console', async () => {
  const { core, post, get, publish } = await polaris();
  await publish('a');
  await core.configs.edit({ via: 'console' }, (editor) => editor.saveDraft(key, 'half typed', md5('a')));
  expect((await post('UpdateConfigFile', { ...draft, content: 'b' })).code).toBe(409000);
  expect((await post('PublishConfigFile', file)).code).toBe(409000);
  await post('UpsertAndPublishConfigFile', { ...file, content: 'b', md5: md5('a') });
  expect((await get()).configFile.content).toBe('b');
  expect(core.configs.get(key)!.draft!.md5).toBe(md5('half typed'));
});

test.each([
  ['EXACT', 'a,b', 'a,b', 'a'],
  ['NOT_EQUALS', 'a', 'b', 'a'],
  ['IN', 'a,b', 'b', 'c'],
  ['NOT_IN', 'a,b', 'c', 'b'],
  ['REGEX', '^v2\\.', 'v2.1', 'v21'],
  [5, '1~10', '10', '11'],
  ['NOT_IN', '*', '*', undefined],
])('a gray release by %s %s picks its clients', async (type, value, hit, miss) => {
  const { post, get, publish } = await polaris();
  await publish('formal');
  await post('UpdateConfigFile', { ...draft, content: 'gray' });
  await post('PublishConfigFile', { ...file, releaseType: 'gray', betaLabels: [{ key: 'k', value: { type, value } }] });
  const contentFor = async (...tags: string[]) => (await get(file, ...tags)).configFile.content;
  expect(await contentFor('other=1', `k=${hit}`)).toBe('gray');
  expect(await contentFor(miss ? `k=${miss}` : 'other=1')).toBe('formal');
  expect(await contentFor()).toBe('formal');
  expect((await post('PublishConfigFile', file)).code).toBe(409000);
});

test('a listing holds the released files of one group, and its revision follows them', async () => {
  const { core, post, publish } = await polaris();
  await publish('a');
  await publish('elsewhere', keyNamed('b'));
  await post('CreateConfigFile', { ...draft, name: 'draft', content: 'x' });
  const list = (revision = '') =>
    post('GetConfigFileMetadataList', { revision, config_file_group: { namespace: 'default', name: 'shop' } });
  const { revision, config_file_infos } = await list();
  expect(config_file_infos).toMatchObject([{ ...file, md5: md5('a'), content: null }]);
  expect((await list(revision)).code).toBe(200001);
  await publish('b');
  expect((await list(revision)).code).toBe(200000);
  expect(await post('ConfigDiscover', { type: 'CONFIG_FILE_GROUPS', config_file: file })).toMatchObject({
    config_file_groups: [{ name: 'DEFAULT_GROUP' }, { name: 'shop' }],
  });

  const names = async (after: Promise<unknown>) =>
    (await after.then(() => list())).config_file_infos.map(({ fileName }) => fileName);
  const added = { ...key, dataId: 'added' };
  expect(await names(publish('c', added))).toEqual(['added', file.fileName]);
  expect(await names(core.configs.remove(key, author))).toEqual(['added']);
  const last = await list();
  expect(await names(core.configs.remove(added, author))).toEqual([]);
  expect((await list(last.revision)).code).toBe(200000);
  expect(await names(publish('again'))).toEqual([file.fileName]);
});

test('stop-push, faults and rate limits hold for Polaris clients too', async () => {
  const { core, get, watch, publish, untilHeld } = await polaris();
  core.hub.setPaused(true);
  const { version } = await publish('a');
  const held = watch(0);
  await untilHeld();
  core.hub.setPaused(false);
  expect((await held).configFile.version).toBe(String(version));

  core.faults.add({ kind: 'status', status: 500 }, labelIn('env', ['dev']));
  expect((await get(file, 'env=dev')).code).toBe(500000);
  expect((await get(file, 'env=prod')).code).toBe(200000);
  core.rateLimits.set('ConfigQuery', 0);
  expect((await get()).code).toBe(429001);
});

test('both gRPC ports serve both services, and a fault cuts their connections', async () => {
  const { server, core, publish, untilHeld } = await polaris();
  const { version } = await publish('a');
  const connect = (offset: number) => {
    const options = { 'grpc.use_local_subchannel_pool': 1, 'grpc.enable_http_proxy': 0 };
    const client = new Client(`127.0.0.1:${server.polarisPort! + offset}`, credentials.createInsecure(), options);
    onTestFinished(() => client.close());
    return client;
  };
  const codec = (request: string, response: string) =>
    [
      (message: object) =>
        Buffer.isBuffer(message) ? message : Buffer.from(encodeBinary(messageType(request), message)),
      (bytes: Buffer) => decodeBinary(messageType(response), bytes),
    ] as const;
  const call = (offset: number, name: string, type: string, message: object) =>
    new Promise((resolve, reject) =>
      connect(offset).makeUnaryRequest(
        `/v1.PolarisConfigGRPC/${name}`,
        ...codec(type, 'FileResponse'),
        message,
        (error, reply) => (error ? reject(error) : resolve(reply)),
      ),
    );
  const stream = (offset: number, path: string, types: [string, string], ...messages: object[]) => {
    const duplex = connect(offset).makeBidiStreamRequest(path, ...codec(...types));
    for (const message of messages) duplex.write(message);
    return duplex.end().toArray();
  };

  expect(await call(1, 'GetConfigFile', 'FileInfo', file)).toMatchObject({ configFile: { content: 'a', version } });
  expect(await call(3, 'GetConfigFile', 'FileInfo', Buffer.from([0x0a, 0x7f]))).toMatchObject({ code: 400001 });
  const asked = { type: 1, service: { name: 'pay' } };
  expect(await stream(3, '/v1.PolarisGRPC/Discover', ['ServiceRequest', 'ServiceResponse'], asked)).toMatchObject([
    { ...asked, code: 400202 },
  ]);
  expect(
    await stream(
      3,
      '/v1.PolarisConfigGRPC/Discover',
      ['DiscoverRequest', 'DiscoverResponse'],
      { type: 'CONFIG_FILE', configFile: file },
      {},
    ),
  ).toMatchObject([{ revision: String(version) }, { code: 400004 }]);

  const held = expect(
    call(3, 'WatchConfigFiles', 'WatchRequest', { watchFiles: [{ ...file, version }] }),
  ).rejects.toThrow();
  await untilHeld();
  core.faults.add({ kind: 'block-grpc' });
  await held;
  await expect(call(3, 'GetConfigFile', 'FileInfo', file)).rejects.toThrow();
  core.faults.clear();
  core.faults.add({ kind: 'reset' });
  await expect(call(3, 'GetConfigFile', 'FileInfo', file)).rejects.toThrow();
  await eventually(() => expect(core.hub.size).toBe(0));
});

test('web pages are refused', async () => {
  const { url } = await polaris();
  const reply = await fetch(`${url}/CreateConfigFile`, {
    method: 'POST',
    headers: { origin: 'http://127.0.0.1:1' },
    body: JSON.stringify(draft),
  });
  expect(reply.status).toBe(403);
});

test('a read is copied as a curl command with its labels', async () => {
  const { core, api, url, get } = await polaris();
  await get(file, 'env=dev');
  const [client] = core.clients.list();
  const exchange = await api.clients.exchange.query({ id: client!.id, exchangeId: client!.exchanges[0]!.id });
  expect(exchange?.curl).toContain(
    `${url}/GetConfigFile?namespace=default&group=shop&fileName=conf%2Fapp.yaml&tags=env%3Ddev`,
  );
});

test('the choice in Settings survives a restart, and a port taken by then does not stop the server', async () => {
  const dataDir = await temporaryFolder();
  const first = await consoleServer({ dataDir });
  expect(first.server.polarisPort).toBeUndefined();
  const port = await freePorts(Object.values(polarisOffsets));
  await first.api.protocols.set.mutate({ id: 'polaris', enabled: true, port });
  await first.server.close();
  const second = await testServer({ dataDir });
  expect(second.polarisPort).toBe(port);
  await second.close();

  const squatter = createServer().listen(port + 3, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const problem = `Port ${(squatter.address() as AddressInfo).port} is taken`;
  await expect(testServer({ polarisPort: port })).rejects.toThrow(problem);
  const logged: string[] = [];
  const third = await consoleServer({ dataDir, log: (line) => logged.push(line) });
  expect(await third.api.protocols.status.query({ id: 'polaris' })).toMatchObject({ state: 'failed' });
  expect(logged).toEqual([expect.stringContaining(problem)]);
  await third.api.protocols.set.mutate({ id: 'polaris', enabled: false });
  await third.server.close();
  expect((await testServer({ dataDir })).polarisPort).toBeUndefined();
});

test('servers that failed to load are loaded again, and then share one service', async () => {
  const { core } = await openCore();
  // Making the service is the last step of loading, and the only one that can fail without mocking a module.
  const subscribe = vi.spyOn(core.configs, 'onChange').mockImplementationOnce(() => {
    throw new Error('EMFILE');
  });
  const ports = descriptor.ports(core);
  await expect(ports[0]!.createServer(false)).rejects.toThrow('EMFILE');
  await Promise.all(ports.map(async (port) => port.createServer(false)));
  expect(subscribe).toHaveBeenCalledTimes(2);
});
