import { expect, test } from 'vitest';
import { maxLapsingHoldings, maxUnlistenedHoldings } from '../../server/core/clients/clients.ts';
import type { CoreLimits } from '../../server/core/index.ts';
import { keyId } from '../../server/model/config-key.ts';
import { transports } from '../protocols/transports.ts';
import { openCore } from '../support/core.ts';
import { polarisOverHttp } from '../support/polaris.ts';
import { author, keyNamed, testServer } from '../support/server.ts';

const identity = { protocol: 'nacos-http', ip: '::1', address: '::1', app: '', sdk: '', sdkVersion: '' } as const;

async function oneClient(limits?: CoreLimits) {
  const { core } = await openCore({}, limits);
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

test('across clients, those that read the most keys forget them first, and nothing watched is forgotten', async () => {
  const { core, client, watch, holds } = await oneClient({ holdings: { total: 3000, countedEvery: 100 } });
  core.hub.release(watch('polled'));
  core.reads.serve(client, keyNamed('read'), core.trace.begin(client, 'read', 'read'));
  const crowd = [...'abcdefghij'].map((id) => core.clients.arrive(id, () => ({ ...identity, labels: {} })));
  for (const reader of crowd) {
    const watcher = { client: reader, watches: new Map(), wake: () => undefined };
    core.hub.watch(watcher, keyNamed('listened'), '', '');
    const exchange = core.trace.begin(reader, 'read', 'read');
    for (let count = 1; count <= 1000; count++) core.reads.serve(reader, keyNamed(`${count}`), exchange);
  }
  expect(core.clients.list().reduce((sum, { holdings }) => sum + holdings.size, 0)).toBeLessThanOrEqual(3100);
  expect(['listened', 'polled', 'read'].map(holds)).toEqual([true, true, true]);
  expect(crowd.filter(({ holdings }) => holdings.has(keyId(keyNamed('listened'))))).toHaveLength(10);
});

test('past the total of watches a listen is refused whole, while small ones and refreshes are served', async () => {
  const server = await testServer(
    { polarisPort: 0 },
    { watches: { total: 50, forLargeWatchers: 40, smallWatcher: 5 } },
  );
  const { hub, configs } = server.core;
  const keys = (name: string, length: number) => Array.from({ length }, (_, n) => ({ dataId: name + n, md5: '' }));
  const [hog, overGrpc] = [await transports.grpc(server), await transports.grpc(server)];
  const overHttp = await transports.http(server);
  await hog.listen(keys('hog', 40));

  await expect(hog.listen(keys('hog', 41))).rejects.toThrow('no room for 1 more');
  await expect(overGrpc.listen(keys('large', 6))).rejects.toThrow('no room for 6 more');
  await expect(overHttp.changed(keys('large', 6))).rejects.toThrow('no room for 6 more');
  const watchFiles = keys('large', 6).map(({ dataId }) => ({ namespace: 'default', group: 'G', fileName: dataId }));
  expect((await polarisOverHttp(server).call('WatchConfigFiles', { watchFiles })).code).toBe(429001);
  expect(hub.size).toBe(40);

  const notices = await overHttp.listen(keys('small', 5));
  await overGrpc.listen(keys('other', 5));
  await expect(overHttp.changed(keys('last', 1))).rejects.toThrow('listen to 50 configs in all');
  await hog.listen(keys('hog', 40));
  await configs.publish({ ...keyNamed('small0'), content: 'heard' }, author);
  await expect.poll(notices).toMatchObject([{ dataId: 'small0' }]);
  expect(await overHttp.changed(keys('last', 1))).toEqual([]);
});
