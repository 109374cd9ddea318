import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ServerOptions } from '../../../server/index.ts';
import { labelIn } from '../../../server/model/label-rule.ts';
import { Simulator } from '../../../server/tools/simulator/index.ts';
import { socketsOf } from '../../../server/tools/simulator/open-files.ts';
import { parsePlan, type PlanInput } from '../../../server/tools/simulator/plan.ts';
import { author, eventually, keyNamed, lastingPorts, md5, temporaryFolder, testServer } from '../../support/server.ts';

const name = { dataId: 'app.yaml', group: 'DEFAULT_GROUP' };
const key = keyNamed(name.dataId);

async function setUp(options?: ServerOptions) {
  const server = await testServer(options);
  const simulator = server.tools.get(Simulator);
  const publish = (content: string, extra = {}) =>
    server.core.configs.edit(author, (editor) => editor.publish({ ...key, content, ...extra }));
  const start = async (plan: PlanInput) => {
    const ids = await simulator.start({ keys: [name], ...plan });
    await eventually(() => expect(simulator.summary().listening).toBe(simulator.summary().total));
    return ids;
  };
  const detail = async (id: string) => (await simulator.detail(id))!;
  const untilValue = (id: string, value: object) =>
    eventually(async () => expect((await detail(id)).values[0]).toMatchObject(value));
  await publish('one');
  return { server, simulator, publish, start, detail, untilValue };
}

describe.each(['http', 'grpc'] as const)('over %s', (protocol) => {
  test('a client lives through a push, a pause, an outage, a failover file and its removal', async () => {
    const [sdkHome, dataDir] = [await temporaryFolder(), await temporaryFolder()];
    const { server, simulator, publish, start, detail, untilValue } = await setUp({ sdkHome, dataDir });
    const id = 'orders';
    await start({ protocol, name: id, appName: '订单', ip: '10.0.0.7', password: 'hunter2' });
    expect(server.core.clients.get('sim:orders')?.identity).toMatchObject({ app: '订单', ip: '10.0.0.7' });
    expect(JSON.stringify(await detail(id))).not.toContain('hunter2');
    await untilValue(id, { content: 'one', source: 'server' });

    await eventually(() => expect(server.core.hub.size).toBe(1));
    await simulator.control([id], 'pause');
    await publish('two');
    await eventually(() => expect(server.core.pushes.list()[0]!.deliveries[0]!.notifiedMs).toBeDefined());
    expect(await detail(id)).toMatchObject({ state: 'paused', calls: [] });
    await simulator.control([id], 'resume');
    await untilValue(id, { content: 'two' });

    await simulator.control([id], 'disconnect');
    await publish('three');
    await simulator.control([id], 'restart');
    await untilValue(id, { content: 'two', source: 'snapshot' });
    await simulator.control([id], 'reconnect');
    await untilValue(id, { content: 'three', source: 'server' });
    await eventually(async () => expect((await detail(id)).step.phase).toBe('waiting'));

    await simulator.setFailover(id, name, 'local');
    await simulator.control([id], 'check-now');
    await untilValue(id, { content: 'local', source: 'failover', failover: 'in-use' });
    await simulator.setFailover(id, name, null);
    await simulator.control([id], 'check-now');
    await untilValue(id, { content: 'three', source: 'server', failover: 'none' });
    expect((await detail(id)).calls.map((call) => call.content)).toEqual(['three', 'local', 'three']);

    await simulator.control([id], 'kill');
    await eventually(() => expect(server.core.clients.get('sim:orders')?.attachments).toBe(0));
    expect(await detail(id)).toMatchObject({ state: 'killed', home: expect.stringContaining(dataDir) });
    await simulator.remove([id]);
    expect(server.core.clients.list()).toEqual([]);
    expect([existsSync(join(dataDir, 'simulator')), await readdir(sdkHome)]).toEqual([false, []]);
  });

  test('a publish reaches 200 clients, and they leave no watcher, timer or socket behind', async () => {
    const { server, simulator, publish, start } = await setUp();
    const resources = () => process.getActiveResourcesInfo().filter((kind) => /Timeout|TCPSocket/.test(kind)).length;
    const before = resources();
    await start({ protocol, count: 200, snapshots: false });
    await eventually(() => expect(server.core.hub.size).toBe(200));
    expect(resources()).toBeGreaterThanOrEqual(200);
    await publish('two');
    await eventually(() => expect(simulator.summary().calls).toBe(2 * 200)); // With the first load.
    await eventually(() => {
      const reported = [...server.core.clients.listenersOf(key)].map((holding) => holding.reportedMd5);
      expect(reported).toEqual(Array(200).fill(md5('two')));
    });
    await simulator.remove('all');
    await eventually(() => expect([server.core.hub.size, server.core.clients.count]).toEqual([0, 0]));
    await expect.poll(resources).toBeLessThanOrEqual(before + 1); // The poll's own timer.
  });
});

test('presets: a listener that throws or is slow leaves the app behind its SDK', async () => {
  const { server, simulator, publish, start, detail, untilValue } = await setUp();
  for (const listener of ['throwing', 'slow-inline', 'slow-executor'] as const) {
    await start({ name: listener, listener, listenerDelayMs: 600_000 });
  }
  await publish('two');
  const reported = (id: string) => [...server.core.clients.get(`sim:${id}`)!.holdings.values()][0]?.reportedMd5;
  for (const id of ['throwing', 'slow-inline', 'slow-executor']) {
    await untilValue(id, { content: 'one', sdkMd5: md5('two') });
  }
  await eventually(() => expect([reported('throwing'), reported('slow-executor')]).toEqual([md5('two'), md5('two')]));
  expect(reported('slow-inline')).toBe(md5('one'));
  expect((await detail('throwing')).calls).toMatchObject([{ content: 'two', outcome: 'threw' }]);
  await simulator.control(['slow-inline'], 'check-now');
  await untilValue('slow-inline', { content: 'two' });
});

test('a flaky network comes and goes, and the client ends on the latest content', async () => {
  const { simulator, publish, detail, untilValue } = await setUp();
  await simulator.start({ name: 'flaky', keys: [name], flaky: { upMs: 400, downMs: 200 }, configRetryTime: 50 });
  await eventually(async () => expect((await detail('flaky')).state).toBe('disconnected'));
  await publish('two');
  await untilValue('flaky', { content: 'two', source: 'server' });
});

test('gray rules tell clients apart by IP and by label, also on another server', async () => {
  const { simulator, start, untilValue } = await setUp();
  const other = await setUp();
  const serverAddr = other.server.address;
  expect(await start({ serverAddr, count: 2, ip: '10.0.0.255' })).toEqual(['sim-1', 'sim-2']);
  expect(await start({ serverAddr, protocol: 'grpc', labels: { zone: 'east' } })).toEqual(['sim-3']);
  await other.publish('by ip', { gray: { name: 'ip', priority: 1, rule: labelIn('ClientIp', ['10.0.1.0']) } });
  await other.publish('by zone', { gray: { name: 'zone', priority: 1, rule: labelIn('zone', ['east']) } });
  await untilValue('sim-2', { content: 'by ip' });
  await untilValue('sim-3', { content: 'by zone' });
  await untilValue('sim-1', { content: 'one' });
  expect(await simulator.list({ text: '10.0.1' })).toMatchObject({ matching: 1, rows: [{ server: serverAddr }] });

  const report = await other.server.core.clients.get('sim:sim-3')!.inspect!([key]);
  expect(report.values.map((value) => value.content)).toEqual(['by zone', 'by zone']);
});

test('a bad plan is refused by field and starts nothing', async () => {
  const { simulator, start } = await setUp();
  await start({ name: 'taken' });
  const refusals: [PlanInput, RegExp][] = [
    [{ name: 'taken' }, /already named/],
    [{ name: '../up' }, /^name:/],
    [{ keys: [{ dataId: '..' }] }, /^data ID \(item 1\): "\.\." is not/],
    [{ keys: [] }, /at least one/],
    [{ appName: 'a\r\nb' }, /^app name:/],
    [{ labels: { zone: 'east' } }, /Use gRPC/],
    [{ count: 10_000 }, /room for/],
    [{ serverAddr: 'ftp://127.0.0.1' }, /not a server address/],
  ];
  for (const [plan, message] of refusals)
    await expect(simulator.start({ keys: [name], ...plan })).rejects.toThrow(message);
  await expect(simulator.control(['nobody'], 'kill')).rejects.toMatchObject({ code: 'not-found' });
  expect(simulator.summary().total).toBe(1);
});

test('clients register and discover each other, and the failover switch freezes a list', async () => {
  const { simulator, start, detail } = await setUp();
  const orders = { name: 'orders' };
  await start({ name: 'orders', count: 2, protocol: 'grpc', register: { ...orders, port: 9000 } });
  await start({ name: 'shop', keys: [], subscribe: [orders] });
  const untilListed = (ports: number[], source: string) =>
    eventually(async () => {
      const [service] = (await detail('shop')).naming!.services;
      expect([service!.hosts.map((host) => host.port).sort(), service!.source]).toEqual([ports, source]);
    });
  await untilListed([9000, 9001], 'server');
  await simulator.setNamingFailover('shop', true);
  await simulator.control(['orders-1'], 'kill');
  await simulator.control(['shop'], 'check-now');
  await untilListed([9000, 9001], 'failover');
  await simulator.setNamingFailover('shop', false);
  await simulator.control(['shop'], 'check-now');
  await untilListed([9001], 'server');
  expect((await detail('orders-2')).naming!.registration).toMatchObject({ port: 9001, registered: true });
});

test('a crowd of both kinds comes back after its server has restarted', async () => {
  const { simulator, start } = await setUp();
  const ports = await lastingPorts();
  const other = await setUp(ports);
  const serverAddr = other.server.address;
  await start({ serverAddr, count: 50, configRetryTime: 200 });
  await start({ serverAddr, count: 50, protocol: 'grpc' });
  await other.server.close();
  await eventually(() => expect(simulator.summary().listening).toBe(0));
  const again = await testServer(ports);
  await eventually(() => expect([again.core.hub.size, simulator.summary().calls]).toEqual([100, 100]));
  expect((await simulator.detail('sim-100'))!.values).toMatchObject([{ content: null, source: 'server' }]);
});

test('a gRPC client is counted one naming connection, however many services it follows', () => {
  const subscribe = ['a', 'b', 'c'].map((name) => ({ name }));
  const plan = { keys: [name], subscribe, register: { name: 'orders' } };
  expect(socketsOf(parsePlan({ ...plan, protocol: 'grpc' }))).toBe(2);
  expect(socketsOf(parsePlan({ ...plan, protocol: 'http' }))).toBe(6);
});
