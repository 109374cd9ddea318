import { afterEach, describe, expect, test, vi } from 'vitest';
import type { View } from '../../server/core/registry/model.ts';
import { systemKey } from '../../server/protocols/sofa/keys.ts';
import { Records, switchKey } from '../../server/protocols/sofa/records.ts';
import { openCore } from '../support/core.ts';
import { instanceAt, portsOf, probeTarget, serviceNamed } from '../support/naming.ts';
import { eventually, temporaryFolder } from '../support/server.ts';

const pay = serviceNamed('pay');
const local = { address: '127.0.0.1' };
const blacklist = (publishers: string[], subscribers: string[] = []) => ({
  blacklist: { publishers: new Set(publishers), subscribers: new Set(subscribers) },
});

/** The registry's tick is the only interval that matters here, so disk and sockets keep real time. */
async function setUp(options = {}) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
  const opened = await openCore(options);
  const { registry, switches } = opened.core;
  const view = (key = pay) => registry.services.view(key, local);
  return {
    ...opened,
    registry,
    switches,
    records: new Records(opened.core),
    view,
    health: () => view().instances.map(({ healthy }) => healthy),
    subscribe(caller = local, clusters: string[] = []) {
      const pushed: number[][] = [];
      const push = async ({ instances }: View) => pushed.push(portsOf(instances)) > 0;
      registry.openSession(caller).subscribe(pay, clusters, push);
      return pushed;
    },
  };
}

const pass = (seconds: number) => vi.advanceTimersByTime(seconds * 1000);
afterEach(() => void vi.useRealTimers());

describe('a heartbeat lease', () => {
  test('turns unhealthy after 15 s, ends after 30 s, and its empty service follows a minute later', async () => {
    const { registry, health } = await setUp();
    await registry.register(pay, instanceAt(80), local);
    const seen = [15, 1, 14, 1].map((seconds) => (pass(seconds), health()));
    expect(seen).toEqual([[true], [false], [false], []]);
    expect(registry.services.get(pay)?.exists).toBe(true);
    pass(60);
    expect([registry.services.list(), registry.services.instanceCount]).toEqual([[], 0]);
  });

  test('is renewed by a beat, which also makes it healthy again', async () => {
    const { registry, health } = await setUp();
    await registry.register(pay, instanceAt(80), local);
    pass(29);
    registry.heartbeats.beat(pay, instanceAt(80));
    pass(15);
    expect(health()).toEqual([true]);
  });

  test("does not age during a laptop's sleep", async () => {
    const { registry, health } = await setUp();
    await registry.register(pay, instanceAt(80), local);
    pass(4);
    vi.setSystemTime(Date.now() + 8 * 3_600_000);
    pass(5);
    expect(health()).toEqual([true]);
  });

  test('does not age while expiry is off, and is whole when it comes back on', async () => {
    const { registry, switches, health } = await setUp();
    await registry.register(pay, instanceAt(80), local);
    pass(14);
    await switches.set({ expiry: false });
    pass(3600);
    await switches.reset('expiry');
    expect([15, 16].map((seconds) => (pass(seconds), health()))).toEqual([[true], []]);
  });

  test('runs out despite beats while renewal is off', async () => {
    const { registry, switches, health } = await setUp();
    await registry.register(pay, instanceAt(80), local);
    await switches.set({ renewal: false });
    pass(30);
    expect(registry.heartbeats.beat(pay, instanceAt(80))).toBeDefined();
    pass(1);
    expect(health()).toEqual([]);
  });
});

test('a persistent instance is probed with an empty connection, and survives a restart', async () => {
  const dataDir = await temporaryFolder();
  const target = await probeTarget();
  const first = await setUp({ dataDir });
  await first.registry.register(pay, instanceAt(target.port, { ephemeral: false, healthy: false }), local);
  await first.close();

  const { health } = await setUp({ dataDir });
  const probedTo = (healthy: boolean) => eventually(() => (pass(2), expect(health()).toEqual([healthy])));
  expect(health()).toEqual([false]);
  await probedTo(true);
  await eventually(() => expect(target.probes).toBeGreaterThanOrEqual(3));
  target.close();
  await probedTo(false);
  expect(target.bytes).toBe(0);
});

test('an edit survives a restart, and lapses a minute after its instance', async () => {
  const dataDir = await temporaryFolder();
  const first = await setUp({ dataDir });
  await first.registry.register(pay, instanceAt(80), local);
  await first.registry.overlays.edit(pay, [instanceAt(80)], () => ({ weight: 7 }));
  await first.close();

  const { registry, view } = await setUp({ dataDir });
  pass(59);
  await registry.register(pay, instanceAt(80), local);
  pass(1);
  expect(view().instances).toMatchObject([{ weight: 7 }]);
  await registry.deregister(pay, instanceAt(80));
  pass(60);
  await eventually(() => expect(registry.services.get(pay)?.overlays.size ?? 0).toBe(0));
});

test('the names of a group follow each service that comes or goes', async () => {
  const { registry } = await setUp();
  const { services, heartbeats } = registry;
  const names = () => services.names('public', 'DEFAULT_GROUP');
  heartbeats.register(pay, instanceAt(80), local);
  heartbeats.register(serviceNamed('elsewhere', 'dev'), instanceAt(80), local);
  registry.openSession(local).subscribe(serviceNamed('cart'), [], async () => true);
  expect(names()).toEqual(['pay']);
  await services.configure(serviceNamed('cart'), () => ({}));
  expect(names()).toEqual(['cart', 'pay']);
  pass(91);
  expect([names(), services.sorted().length]).toEqual([['cart'], 1]);
  heartbeats.register(pay, instanceAt(80), local);
  await services.remove(serviceNamed('cart'));
  expect([names(), services.sorted().length]).toEqual([['pay'], 2]);
});

test('an instance on two connections is listed once, and can be edited until the last has gone', async () => {
  const { registry, view } = await setUp();
  const [first, second] = [registry.openSession(local), registry.openSession(local)];
  const edit = (port: number) => registry.overlays.edit(pay, [instanceAt(port)], () => ({ weight: 2 }));
  for (const session of [first, second]) session.publish(pay, [instanceAt(80)]);
  expect(portsOf(view().instances)).toEqual([80]);
  first.close();
  await edit(80);
  second.publish(pay, [instanceAt(81)]);
  await expect(edit(80)).rejects.toThrow('has no instance at 127.0.0.1:80');
});

test('at the protection threshold every instance is listed as healthy', async () => {
  const { registry, health } = await setUp();
  for (const port of [80, 81]) await registry.register(pay, instanceAt(port, { healthy: port === 80 }), local);
  await registry.services.configure(pay, () => ({ protectThreshold: 0.49 }));
  expect(health()).toEqual([true, false]);
  await registry.services.configure(pay, () => ({ protectThreshold: 0.5 }));
  expect(registry.services.view(pay, local, [], true)).toMatchObject({
    protecting: true,
    instances: [{ healthy: true }, { healthy: true }],
  });
});

test('a batch with one wrong instance changes nothing', async () => {
  const { registry, view } = await setUp();
  const session = registry.openSession(local);
  session.publish(pay, [instanceAt(80)]);
  expect(() => session.publish(pay, [instanceAt(81), instanceAt(-1)])).toThrow(/port/);
  expect(portsOf(view().instances)).toEqual([80]);
});

test('stamps rise with each change, but reads do not drive them ahead of the clock', async () => {
  const { registry } = await setUp();
  const first = registry.services.stamp();
  expect([first, registry.services.stamp()]).toEqual([Date.now(), Date.now()]);
  await registry.register(pay, instanceAt(80), local);
  expect(registry.services.stamp()).toBe(first + 1);
});

describe('subscribers', () => {
  test('are pushed only when their own list changes', async () => {
    const { registry, subscribe } = await setUp();
    const [all, east] = [subscribe(), subscribe(local, ['east'])];
    await registry.register(pay, instanceAt(80), local);
    await registry.register(pay, instanceAt(81), local);
    await eventually(() => expect(all[0]).toEqual([80, 81]));
    expect(east.flat()).toEqual([]);
  });

  test('that are slow to answer skip to the latest list, and hold up nobody else', async () => {
    const { registry, subscribe } = await setUp();
    const slow: number[][] = [];
    let answer = (_acknowledged: boolean) => {};
    registry.openSession(local).subscribe(pay, [], ({ instances }) => {
      slow.push(portsOf(instances));
      return new Promise((resolve) => (answer = resolve));
    });
    const quick = subscribe();
    const add = async (port: number) => {
      registry.heartbeats.register(pay, instanceAt(port), local);
      await eventually(() => expect(quick.at(-1)).toContain(port));
    };
    for (const port of [1, 2, 3]) await add(port);
    expect(slow).toEqual([[1]]);
    answer(true);
    await eventually(() => expect(slow).toEqual([[1], [1, 2, 3]]));
    await add(4);
    pass(1);
    await eventually(() => expect(slow.at(-1)).toEqual([1, 2, 3, 4]));
  });

  test('hear nothing while pushes are stopped, and then only the latest', async () => {
    const { registry, switches, subscribe } = await setUp();
    await switches.set({ stopPush: true });
    const pushed = subscribe();
    for (const port of [80, 81]) {
      await registry.register(pay, instanceAt(port), local);
      pass(2);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    expect(pushed).toEqual([]);
    await switches.set({ stopPush: false });
    await eventually(() => expect(pushed).toEqual([[80, 81]]));
  });

  test('lose blacklisted publishers by either address, or their whole list, until the blacklist is cleared', async () => {
    const { registry, switches, subscribe } = await setUp();
    await registry.register(pay, instanceAt(80), local);
    await registry.register(pay, instanceAt(81), { address: '127.0.0.2' });
    await registry.register(pay, instanceAt(82, { ip: '127.0.0.3' }), local);
    const [free, listed] = [subscribe(), subscribe({ address: '127.0.0.4' })];
    await switches.set(blacklist(['127.0.0.2', '127.0.0.3'], ['127.0.0.4']));
    await eventually(() => expect([free.at(-1), listed.at(-1)]).toEqual([[80], []]));
    await switches.reset('blacklist');
    await eventually(() => expect([free.at(-1)?.length, listed.at(-1)?.length]).toEqual([3, 3]));
  });
});

describe('switches', () => {
  test('are all in force after a restart', async () => {
    const dataDir = await temporaryFolder();
    const first = await setUp({ dataDir });
    const values = {
      stopPush: true,
      pushExempt: new Set(['127.0.0.5']),
      renewal: false,
      expiry: false,
      ...blacklist(['127.0.0.2'], ['::1']),
    };
    await first.switches.set(values);
    await first.close();
    const { core, switches } = await setUp({ dataDir });
    expect(switches.state).toMatchObject(values);
    expect(switches.active()).toEqual(['stopPush', 'blacklist', 'renewal', 'expiry']);
    expect(core.hub.isPaused).toBe(true);
  });

  test.each([
    ['stopPush', 'yes'],
    ['expiry', ''],
    ['blacklist', '{"FORBIDDEN_PUB":'],
    ['blacklist', '[]'],
    ['blacklist', '{"FORBIDDEN_PUBS":{"IP_FULL":["127.0.0.3"]}}'],
    ['blacklist', '{"FORBIDDEN_PUB":["127.0.0.3"]}'],
    ['blacklist', '{"FORBIDDEN_PUB":{"IP_FULL":"127.0.0.3"}}'],
    ['blacklist', '{"FORBIDDEN_PUB":{"IP_FULL":["127.0.0.*"]}}'],
  ] as const)('%s refuses %j and keeps its value', async (name, data) => {
    const { switches, records } = await setUp();
    await switches.set({ stopPush: true, expiry: false, ...blacklist(['127.0.0.2']) });
    const before = [switches.state, records.list()];
    await expect(records.put(switchKey(name), data)).rejects.toMatchObject({ code: 'invalid' });
    expect([switches.state, records.list()]).toEqual(before);
  });

  test('a version always rises, even past one from the future', async () => {
    const { records } = await setUp();
    const [key, future] = [systemKey('note'), Date.now() + 1e6];
    await records.put(key, 'a', future);
    await expect(records.put(key, 'b', future)).rejects.toMatchObject({ code: 'conflict' });
    await records.put(key, 'c');
    expect(records.get(key)).toMatchObject({ data: 'c', version: future + 1 });
  });
});
