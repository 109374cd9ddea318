import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test, vi, type TestContext } from 'vitest';
import { startServer } from '../../../server/index.ts';
import { sofaOffsets } from '../../../server/protocols/sofa/index.ts';
import { leaseMs } from '../../../server/protocols/sofa/registrations.ts';
import { http } from '../../support/http.ts';
import { eventually } from '../support/eventually.ts';
import { freeNacosPort, freePorts } from '../support/ports.ts';
import { prepare } from '../support/sdk-cache.ts';
import { recipe, sofaApp } from './sofa-app.ts';

beforeAll(() => prepare(recipe), 600_000);

async function setUp(context: TestContext) {
  const dataDir = await mkdtemp(join(tmpdir(), 'confdesk-sofa-data-'));
  const sofaPort = await freePorts(Object.values(sofaOffsets));
  const options = { dataDir, sdkHome: dataDir, port: await freeNacosPort(), sofaPort };
  let server = await startServer(options);
  context.onTestFinished(async () => {
    await server.close();
    await rm(dataDir, { recursive: true, force: true });
  });
  const port = sofaPort + sofaOffsets.lookup;
  async function admin(path: string, body?: object) {
    const reply = await http(sofaPort, body ? 'POST' : 'GET', path, { body: body && JSON.stringify(body) });
    expect(reply.json).toMatchObject({ success: true });
  }
  return {
    port,
    admin,
    core: () => server.core,
    async restart() {
      await server.close();
      server = await startServer(options);
    },
    async client(app: string, zone: string) {
      const client = await sofaApp(context, 'alone');
      await client.call('start', { app, zone, port });
      return client;
    },
  };
}

const pay = { name: 'pay', dataId: 'com.shop.Pay:1.0@DEFAULT' };
const limits = { dataId: 'limits', instanceId: 'DEFAULT_INSTANCE_ID', group: 'DEFAULT_GROUP' };
const url = '127.0.0.2:12200?app=支付😀';

test('publish, subscribe, a configurator, unregister, a restart and a kill', async (context) => {
  const { client, admin, core, restart } = await setUp(context);
  const [provider, consumer] = await Promise.all([client('provider', 'east'), client('consumer', 'west')]);
  await consumer.call('subscribe', { ...pay, name: 'everywhere', scope: 'global' });
  await consumer.call('subscribe', { ...pay, name: 'nearby', scope: 'zone' });
  await consumer.call('watch', { name: 'limits', dataId: 'limits' });
  await consumer.until('everywhere', {});
  await consumer.until('limits', null);

  await provider.call('publish', { ...pay, data: [url, 'no address'] });
  await consumer.until('everywhere', { east: [url, 'no address'] });
  await provider.call('publish', { ...pay, data: [url] });
  await consumer.call('publish', { ...pay, data: ['own'] });
  await consumer.until('everywhere', { east: [url], west: ['own'] });
  await consumer.until('nearby', { west: ['own'] });
  await consumer.call('unregister', pay);
  await consumer.until('nearby', {});

  const long = '限😀'.repeat(30_000);
  await admin('/persistentData/put', { ...limits, version: 7, data: long });
  await consumer.until('limits', long);
  await admin('/persistentData/remove', { ...limits, version: 8 });
  await consumer.until('limits', null);
  await admin('/persistentData/put', { ...limits, version: 1, data: 'a lower version' });
  await consumer.until('limits', 'a lower version');
  const apps = core().clients.list();
  expect(apps.map(({ identity }) => identity.app).sort()).toEqual(['consumer', 'provider']);
  expect(core().trace.refusals).toEqual([]);

  await restart();
  await admin('/persistentData/put', { ...limits, version: 2, data: 'after the restart' });
  await provider.call('publish', { ...pay, name: 'second', data: ['after the restart'] });
  await consumer.until('limits', 'after the restart');
  await eventually(() => expect(consumer.latest('everywhere').east?.toSorted()).toEqual([url, 'after the restart']));

  await provider.call('publish', { name: 'bad', dataId: 'white space', data: ['x'] });
  await eventually(() => expect(provider.call('publish', { name: 'bad', data: ['y'] })).rejects.toThrow(/refused/));
  await provider.kill();
  await consumer.until('everywhere', {});
});

test('each switch, and faults', async (context) => {
  // Leases are counted in ticks, which this test can then hurry.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'], shouldAdvanceTime: true });
  context.onTestFinished(() => void vi.useRealTimers());
  const { client, admin, core } = await setUp(context);
  const app = await client('shop', 'east');
  const listed = { east: [url] };
  await app.call('publish', { ...pay, data: [url] });
  await app.call('subscribe', { ...pay, name: 'list', scope: 'zone' });
  await app.until('list', listed);

  for (const blacklist of [
    { FORBIDDEN_PUB: { IP_FULL: ['127.0.0.1'] } },
    { FORBIDDEN_SUB_BY_PREFIX: { IP_FULL: ['127.0.0.1'] } },
  ]) {
    await admin('/blacklist/update', blacklist);
    await app.until('list', {});
    await admin('/blacklist/update', {});
    await app.until('list', listed);
  }
  const id = new URLSearchParams({ ...limits, dataId: pay.dataId });
  await admin(`/datainfoid/blacklist/add?${id}`, {});
  await app.until('list', {});
  await admin(`/datainfoid/blacklist/delete?${id}`, {});
  await app.until('list', listed);

  const { exchanges } = core().clients.list()[0]!;
  let marks = 0;
  /** Makes the client speak, and waits until all that it sent before has been served. */
  async function roundTrip() {
    const dataId = `mark-${++marks}`;
    await app.call('subscribe', { name: dataId, dataId, scope: 'zone' });
    await eventually(() => expect(JSON.stringify(exchanges)).toContain(`${dataId}#`));
  }
  for (const resume of [
    () => admin('/stopPushDataSwitch/grayOpen', { ips: ['127.0.0.1'] }),
    () => admin('/stopPushDataSwitch/close'),
  ]) {
    const [before, name] = [app.latest('list'), `during stop ${marks}`];
    await admin('/stopPushDataSwitch/open');
    await app.call('publish', { ...pay, data: [name] });
    await app.call('watch', { name, dataId: 'limits' });
    await roundTrip();
    await vi.advanceTimersByTimeAsync(5000);
    await roundTrip();
    expect([app.latest('list'), app.latest(name), app.latest(`mark-${marks}`)]).toEqual([before, undefined, undefined]);
    await resume();
    await app.until('list', { east: [name] });
    await app.until(name, null);
    await app.until(`mark-${marks}`, {});
  }

  for (const effect of [{ kind: 'drop-pushes' }, { kind: 'status', status: 500 }, { kind: 'reset' }] as const) {
    const since = exchanges.at(-1)!.id;
    core().faults.add(effect);
    await app.call('publish', { ...pay, data: [effect.kind] });
    await eventually(() => expect(exchanges.some(({ id, outcome }) => id > since && outcome === 'failed')).toBe(true));
    expect(app.latest('list')).not.toEqual({ east: [effect.kind] });
    core().faults.clear();
    await app.until('list', { east: [effect.kind] });
  }

  async function outlastLease() {
    for (let ms = 0; ms <= leaseMs; ms += 80_000) {
      const dataId = `lease-${++marks}`;
      await app.call('watch', { name: dataId, dataId });
      await app.until(dataId, null);
      vi.advanceTimersByTime(80_000);
    }
  }
  await admin('/renewSwitch/disable');
  await outlastLease();
  expect(core().registry.services.instanceCount).toBe(1);
  await admin('/renewSwitch/data/enable');
  await outlastLease();
  await app.until('list', {});
  await admin('/renewSwitch/session/enable');
  await app.until('list', { east: ['reset'] });
});

test('a SOFARPC consumer finds its provider and calls it', async (context) => {
  const { port, core } = await setUp(context);
  const [provider, consumer] = await Promise.all([sofaApp(context, 'with SOFARPC'), sofaApp(context, 'with SOFARPC')]);
  const ownPort = await freePorts([0]);
  await provider.call('provide', { app: 'greeter', port, ownPort });
  await eventually(() => expect(core().registry.services.instanceCount).toBe(1));
  const [service] = core().registry.services.list();
  expect(service!.key).toEqual({ namespace: 'public', group: 'SOFA', name: 'Driver$Greeter:1.0@DEFAULT' });
  expect(service!.has(`127.0.0.1:${ownPort}`)).toBe(true);

  await consumer.call('consume', { app: 'visitor', port });
  await eventually(async () => expect(await consumer.call('greet', { name: '世界' })).toBe('Hello, 世界'));
  expect(core().trace.refusals).toEqual([]);
});
