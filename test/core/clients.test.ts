import { expect, test } from 'vitest';
import { openCore } from '../support/core.ts';
import { keyNamed } from '../support/server.ts';

const identity = () => ({
  protocol: 'nacos-http' as const,
  ip: '127.0.0.1',
  address: '127.0.0.1',
  app: 'orders',
  sdk: 'java',
  sdkVersion: '1.4.8',
  labels: {},
});

test('a silent client departs, is remembered for a while, and is the same client when it returns', async () => {
  let now = 0;
  const { clients } = (await openCore({ now: () => now })).core;
  const [silent, holding] = [clients.arrive('silent', identity), clients.arrive('holding', identity)];
  clients.attach(holding);
  now = 60_000;
  clients.sweep();
  expect([silent.leftAt, holding.leftAt, clients.count]).toEqual([60_000, undefined, 1]);
  expect(clients.arrive('silent', identity)).toBe(silent);
  for (now of [120_000, 3_600_000]) clients.sweep();
  expect(clients.list()).toEqual([holding]);
});

test('the trace stays bounded however many clients and pushes there are', async () => {
  const { core, publish } = await openCore();
  const watchers = Array.from({ length: 5000 }, (_, index) => ({
    client: core.clients.arrive(`c${index}`, identity),
    watches: new Map(),
    wake: () => undefined,
  }));
  for (const watcher of watchers) {
    core.hub.watch(watcher, keyNamed('a'), '', '');
    for (let count = 0; count < 30; count++) core.trace.begin(watcher.client, 'read', 'read');
  }
  for (let count = 0; count < 30; count++) await publish('a', `${count}`);
  expect(watchers.reduce((sum, { client }) => sum + client.exchanges.length, 0)).toBe(40_000);
  expect(core.pushes.list().map(({ deliveries }) => deliveries.length)).toEqual(Array(10).fill(5000));
});

test('many watchers are woken in slices, each once, and a failing one stops nobody', async () => {
  const { core, publish, logged } = await openCore();
  const woken: number[] = [];
  for (let index = 0; index < 1000; index++) {
    const wake = () => {
      woken.push(index);
      if (index === 3) throw new Error('broken');
    };
    core.hub.watch(
      { client: core.clients.arrive(`c${index}`, identity), watches: new Map(), wake },
      keyNamed('a'),
      '',
      '',
    );
  }
  await publish('a', 'x');
  await new Promise(setImmediate);
  expect(woken.length).toBeLessThan(1000);
  await expect.poll(() => woken).toEqual([...Array(1000).keys()]);
  expect(logged).toEqual(['A listener could not be notified.']);
});
