import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { segmentsOf } from '../../renderer/traffic/segments.ts';
import { Label, labelIn } from '../../server/model/label-rule.ts';
import { latencyOf } from '../../server/tools/inspect/latency.ts';
import { describePush } from '../../server/tools/inspect/push-views.ts';
import { consoleServer } from '../console/test-server.ts';
import { grpcApp, httpApp, letTimePass } from '../support/apps.ts';
import { author, eventually, keyNamed, md5, temporaryFolder } from '../support/server.ts';

const key = keyNamed('app.yaml');

test('a client shows the MD5 that it holds against the current one, and its held poll', async () => {
  const { server, api, publish } = await consoleServer();
  await Promise.all(['app.yaml', 'once.yaml'].map((dataId) => publish(dataId, 'v: 1')));
  const app = httpApp(server, 'shop');
  await app.read('once.yaml');
  const { answer } = await app.poll({ 'app.yaml': 'v: 1', 'absent.yaml': null });
  const [client] = (await api.clients.list.query()).rows;
  expect(client).toMatchObject({
    app: 'shop',
    sdk: 'java',
    sdkVersion: '1.4.8',
    listening: 2,
    behind: 0,
    processes: 1,
  });
  expect((client!.poll!.until - client!.poll!.since) / 1000).toBeCloseTo(119.5, -1);

  await Promise.all(['app.yaml', 'once.yaml'].map((dataId) => publish(dataId, 'v: 2')));
  await answer;
  expect((await api.clients.holdings.query({ id: client!.id })).rows).toMatchObject([
    { key, standing: 'behind', holdup: 'not-fetched', heldMd5: md5('v: 1'), currentMd5: md5('v: 2') },
    { key: { dataId: 'once.yaml' }, standing: 'outdated' },
    { key: { dataId: 'absent.yaml' }, standing: 'missing' },
  ]);
  expect((await api.clients.list.query({ filter: 'behind' })).total).toBe(1);
});

test('long lists come a page at a time, with real clients first', async () => {
  const { server, api } = await consoleServer();
  const identity = {
    protocol: 'nacos-http',
    ip: '',
    address: '',
    app: '',
    sdk: '',
    sdkVersion: '',
    labels: {},
  } as const;
  for (let n = 0; n < 250; n++)
    server.core.clients.arrive(`sim:${n}`, () => ({ ...identity, simulatedId: `sim-${n}` }));
  await httpApp(server, 'Shop').read('a');
  const first = await api.clients.list.query();
  expect([first.total, first.rows.length, first.rows[0]!.app]).toEqual([251, 100, 'Shop']);
  const past = await api.clients.list.query({ page: 9 });
  expect([past.page, past.rows.length]).toEqual([2, 51]);
  expect((await api.clients.list.query({ text: ' sHOP' })).total).toBe(1);
});

test('only a report counts as received, and each client that is behind has its reason', async () => {
  const { server, api, publish } = await consoleServer();
  await publish('app.yaml', 'v: 1');
  const names = ['done', 'fetched', 'told', 'dropped', 'gone'];
  const apps = await Promise.all(names.map((name) => grpcApp(server, name)));
  const [done, fetched, , , gone] = apps;
  for (const app of apps) await app.listen('app.yaml', 'v: 1');
  await api.faults.add.mutate({ effect: { kind: 'drop-pushes' }, target: labelIn(Label.app, ['dropped']) });
  await publish('app.yaml', 'v: 2');
  await Promise.all([done!.read('app.yaml'), fetched!.read('app.yaml')]);
  await done!.listen('app.yaml', 'v: 2');
  gone!.connection.close();

  const [{ id }] = (await api.pushes.list.query()) as [{ id: number }];
  const holdups = async (pushId: number) => {
    const { lanes } = (await api.pushes.get.query({ id: pushId }))!;
    return Object.fromEntries(lanes.rows.map(({ nickname, holdup }) => [nickname.split(' ')[0], holdup]));
  };
  await expect
    .poll(() => holdups(id))
    .toEqual({ done: undefined, fetched: 'not-reported', told: 'not-fetched', dropped: 'fault', gone: 'left' });
  const push = (await api.pushes.get.query({ id }))!;
  expect(push).toMatchObject({ listeners: 5, received: 1, waiting: 3 });
  const { notifiedMs, fetchedMs, receivedMs } = push.lanes.rows.at(-1)!;
  const times = [push.storedMs, notifiedMs!, fetchedMs!, receivedMs!];
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(push.latency!.maxMs).toBe(receivedMs);

  server.core.hub.setPaused(true);
  await publish('app.yaml', 'v: 3');
  expect(await holdups(id)).toMatchObject({ done: undefined, told: 'superseded' });
  expect(await holdups(id + 1)).toMatchObject({ done: 'push-stopped', told: 'push-stopped' });
});

test('the histogram counts each time once, in the bucket that holds it', () => {
  const time = fc.oneof(fc.double({ min: 0, max: 100_000, noNaN: true }), fc.constantFrom(1, 10, 30_000));
  const property = fc.property(fc.array(time, { minLength: 1 }), (times) => {
    for (const { fromMs, toMs = Infinity, count } of latencyOf(times)!.buckets)
      expect(count).toBe(times.filter((ms) => ms >= fromMs && ms < toMs).length);
  });
  fc.assert(property, { seed: 4 });
  expect(latencyOf(Array.from({ length: 200 }, (_, n) => 200 - n))).toMatchObject({
    medianMs: 100,
    p99Ms: 198,
    maxMs: 200,
  });
});

test('a replay draws only what had happened, in the order that it happened', () => {
  const lane = { clientId: '', nickname: '', fetchedMs: 3, notifiedMs: 5, receivedMs: 9 };
  expect(segmentsOf(1, lane, 4)).toEqual([
    { step: 'stored', fromMs: 0, toMs: 1, done: true },
    { step: 'fetched', fromMs: 1, toMs: 3, done: true },
    { step: 'notified', fromMs: 3, toMs: 4, done: false },
  ]);
});

test.skipIf(process.platform === 'win32')(
  'a copied curl runs, gets the same release, and holds no credential',
  async () => {
    const { server, api, publish } = await consoleServer();
    const app = `it's "$(touch a)" \`touch b\`; touch c !\\`;
    await publish('配置.yaml', 'v: formal', 'dev');
    const gray = { name: 'one', priority: 1, rule: labelIn(Label.app, [app]) };
    await server.core.configs.publish({ ...keyNamed('配置.yaml', 'dev'), content: 'v: gray', gray }, author);
    await publish('app.yaml', 'v: 2');
    const client = httpApp(server, app, { authorization: 'Bearer s3cret', accessToken: 's3cret' });
    await client.read('配置.yaml', { tenant: 'dev', accessToken: 's3cret', password: 's3cret' });
    await (
      await client.poll({ 'app.yaml': 'v: 1' })
    ).answer;

    const { id } = (await api.clients.list.query()).rows[0]!;
    const log = await api.clients.log.query({ id });
    const exchanges = await Promise.all(log.map((entry) => api.clients.exchange.query({ id, exchangeId: entry.id })));
    expect(JSON.stringify([log, exchanges])).not.toContain('s3cret');
    const cwd = await temporaryFolder();
    const run = async (command: string) => (await promisify(execFile)('sh', ['-c', command], { cwd })).stdout;
    expect(await run(exchanges[0]!.curl!)).toContain('app.yaml%02DEFAULT_GROUP%01');
    expect(await run(exchanges[1]!.curl!)).toMatch(/\r\nv: gray$/);
    expect(await readdir(cwd)).toEqual([]);
    expect(await api.clients.log.query({ id }), 'curl is not taken for the app').toHaveLength(2);
  },
);

test('a line break in a name adds no header to the curl', async () => {
  const { server, api } = await consoleServer();
  await (await grpcApp(server, 'shop\r\nX-Other: 1')).read('app.yaml');
  const { id } = (await api.clients.list.query()).rows[0]!;
  const [entry] = await api.clients.log.query({ id });
  expect((await api.clients.exchange.query({ id, exchangeId: entry!.id }))!.curl).toBe(
    `curl -isg --noproxy '*' 'http://${server.address}/nacos/v1/cs/configs?dataId=app.yaml&group=DEFAULT_GROUP'`,
  );
});

test('faults and limits take effect at once, refuse nonsense, and end with a restart', async () => {
  const dataDir = await temporaryFolder();
  const { server, api, publish } = await consoleServer({ dataDir });
  await publish('app.yaml', 'v: 1');
  const [shop, other] = [httpApp(server, 'shop'), httpApp(server, 'other')];
  const statuses = async () => [(await shop.read('app.yaml')).status, (await other.read('app.yaml')).status];
  const fault = { effect: { kind: 'status', status: 409 }, target: labelIn(Label.app, ['shop']) } as const;
  const { id } = await api.faults.add.mutate(fault);
  await api.faults.add.mutate(fault);
  expect(await statuses()).toEqual([409, 200]);
  await api.faults.remove.mutate({ id });
  expect(await statuses()).toEqual([200, 200]);
  await api.faults.add.mutate({ effect: { kind: 'delay', ms: 200 }, target: fault.target });
  const askedAt = performance.now();
  expect((await shop.read('app.yaml')).text).toBe('v: 1');
  expect(performance.now() - askedAt).toBeGreaterThan(190);
  await api.faults.limit.mutate({ point: 'ConfigQuery', perSecond: 0 });
  expect(await statuses()).toEqual([503, 503]);
  await expect(api.faults.add.mutate({ effect: { kind: 'delay', ms: -1 } })).rejects.toThrow('delay (ms)');

  const grpc = await grpcApp(server, 'shop');
  await api.faults.add.mutate({ effect: { kind: 'block-grpc' } });
  await eventually(() => expect(grpc.connection.ended).toBe(true));
  await server.close();
  expect(await (await consoleServer({ dataDir })).api.faults.list.query()).toMatchObject({
    faults: [],
    rateLimits: [],
  });
});

test('a gRPC client that a fault cut off has a lane in each push, until the fault ends', async () => {
  const { server, api, publish } = await consoleServer();
  await publish('app.yaml', 'v: 1');
  await (await grpcApp(server, 'shop')).listen('app.yaml', 'v: 1');
  const { id } = await api.faults.add.mutate({ effect: { kind: 'block-grpc' } });
  await eventually(() => expect(server.core.clients.listenersOf(key).size).toBe(0));
  const holdupsOf = async (content: string) => {
    await publish('app.yaml', content);
    return describePush(server.core, server.core.pushes.list()[0]!, { text: '', page: 0 }).holdups;
  };
  for (const content of ['v: 2', 'v: 3']) expect(await holdupsOf(content)).toEqual([{ holdup: 'fault', count: 1 }]);
  await api.faults.remove.mutate({ id });
  expect(await holdupsOf('v: 4')).toEqual([]);
});

test('a config that does not exist is not counted as up to date', async () => {
  const { server, api } = await consoleServer();
  await httpApp(server, 'shop').poll({ 'app.yaml': null });
  expect((await api.clients.list.query()).rows).toMatchObject([{ listening: 1, missing: 1 }]);
  expect((await api.configs.listeners.query(key)).listeners).toMatchObject([{ standing: 'missing' }]);
});

test('look-alike processes are picked together, and are up to date only once all are back', async () => {
  const { server, api, publish } = await consoleServer();
  await publish('app.yaml', 'v: 1');
  const [awake, frozen] = [httpApp(server, 'shop'), httpApp(server, 'shop')];
  const polls = [await awake.poll({ 'app.yaml': 'v: 1' }), await frozen.poll({ 'app.yaml': 'v: 1' })];
  const { id } = (await api.clients.list.query()).rows[0]!;
  expect(await api.gray.reach.query({ ...key, audience: { kind: 'client', values: [id] } })).toMatchObject({
    reached: 2,
    clients: [{ processes: 2 }],
  });
  await publish('app.yaml', 'v: 2');
  await Promise.all(polls.map(({ answer }) => answer));
  await awake.poll({ 'app.yaml': 'v: 2' });
  expect((await api.clients.list.query({ filter: 'unknown' })).rows).toMatchObject([{ processes: 2, unknown: 1 }]);
  expect(await api.pushes.get.query({})).toMatchObject({ received: 0, holdups: [{ holdup: 'look-alike' }] });
  letTimePass(server, 11_000);
  expect((await api.doctor.examine.query()).findings).toMatchObject([{ kind: 'behind-look-alike' }]);

  await frozen.poll({ 'app.yaml': 'v: 2' });
  expect((await api.clients.holdings.query({ id })).rows).toMatchObject([{ standing: 'current' }]);
  expect(await api.pushes.get.query({})).toMatchObject({ received: 1, holdups: [] });
});

test('stopped pushes reach nobody, and a change that was taken back leaves nobody waiting', async () => {
  const { server, api, publish } = await consoleServer();
  await publish('app.yaml', 'v: 1');
  await (await grpcApp(server, 'shop')).listen('app.yaml', 'v: 1');
  server.core.hub.setPaused(true);
  expect(await api.configs.reach.query(key)).toMatchObject({ listeners: 1, reached: 0, heldBack: 1 });
  for (const content of ['v: 2', 'v: 1']) await publish('app.yaml', content);
  expect(await api.pushes.list.query()).toMatchObject([
    { listeners: 0, unaffected: 1 },
    { listeners: 1, waiting: 0 },
    {},
  ]);
});

test.for(['localhost', '127.0.0.1'])(
  '%s picks the apps of this machine, whichever of its addresses they state',
  async (name) => {
    const { server, api, publish } = await consoleServer();
    const card = Object.values(networkInterfaces())
      .flat()
      .find((each) => each?.family === 'IPv4' && !each.internal);
    const local = httpApp(server, 'shop', { 'x-real-ip': card?.address ?? '127.0.1.1' });
    const foreign = httpApp(server, 'shop', { 'x-real-ip': '203.0.113.9' });
    const read = () => Promise.all([local, foreign].map((app) => app.read('app.yaml')));
    await publish('app.yaml', 'v: 1');
    const gray = { name: 'beta', priority: 1, rule: labelIn(Label.ip, [name]) };
    await server.core.configs.publish({ ...key, content: 'v: gray', gray }, author);
    expect(await read()).toMatchObject([{ text: 'v: gray' }, { text: 'v: 1' }]);
    await api.faults.add.mutate({ effect: { kind: 'status', status: 500 }, target: gray.rule });
    expect(await read()).toMatchObject([{ status: 500 }, { status: 200 }]);
    await api.faults.add.mutate({ effect: { kind: 'reset' }, target: labelIn(Label.ip, ['203.0.113.10']) });
    expect((await api.faults.list.query()).faults).toMatchObject([{ picksNobody: false }, { picksNobody: true }]);
  },
);
