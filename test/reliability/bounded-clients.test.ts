import { expect, test } from 'vitest';
import { maxLapsingHoldings, maxUnlistenedHoldings } from '../../server/core/clients/clients.ts';
import { keyId } from '../../server/formats/config-key.ts';
import { openCore } from '../support/core.ts';
import { keyNamed } from '../support/server.ts';

async function oneClient() {
  const { core } = await openCore();
  const identity = { protocol: 'nacos-http', ip: '::1', address: '::1', app: '', sdk: '', sdkVersion: '' } as const;
  const client = core.clients.arrive('client', () => ({ ...identity, labels: {} }));
  const watch = (dataId: string) => {
    const watcher = { client, watches: new Map(), wake: () => undefined };
    core.hub.watch(watcher, keyNamed(dataId), '', '');
    return watcher;
  };
  watch('listened');
  return { core, client, watch, holds: (dataId: string) => client.holdings.has(keyId(keyNamed(dataId))) };
}

test('of endless distinct reads only the latest are remembered, beside what is listened to', async () => {
  const { core, client, holds } = await oneClient();
  const exchange = core.trace.begin(client, 'read', 'read');
  for (let count = 1; count <= 20_000; count++) core.reads.serve(client, keyNamed(`${count}`), exchange);
  expect(client.holdings.size).toBeLessThanOrEqual(2 * (maxUnlistenedHoldings + 1));
  expect(['listened', '1', '19000', '20000'].map(holds)).toEqual([true, false, true, true]);
});

test('so it is with polls of endless distinct keys', async () => {
  const { core, client, watch, holds } = await oneClient();
  for (let count = 1; count <= 60_000; count++) core.hub.release(watch(`${count}`));
  expect(client.holdings.size).toBeLessThanOrEqual(2 * (maxLapsingHoldings + maxUnlistenedHoldings + 1));
  expect(['listened', '1', '60000'].map(holds)).toEqual([true, false, true]);
  expect(core.clients.listenersOf(keyNamed('1')).size).toBe(0);
});
