import { expect, test } from 'vitest';
import { following } from '../follow/support.ts';
import { sharedServer } from '../sharing/support.ts';
import { fuzzyApp } from '../support/fuzzy.ts';
import { canMakeLan } from '../support/lan.ts';
import { instanceAt, serviceNamed } from '../support/naming.ts';
import { author, eventually, keyNamed, steadyTimeouts, testServer } from '../support/server.ts';

const shops = 'public>>*>>shop*';
const config = (dataId: string) => `${dataId}+DEFAULT_GROUP+public`;
const service = (name: string) => `public@@DEFAULT_GROUP@@${name}`;

async function start() {
  steadyTimeouts();
  const server = await testServer();
  const { core } = server;
  const publish = (dataId: string, content = 'x', namespace?: string) =>
    core.configs.publish({ ...keyNamed(dataId, namespace), content }, author);
  return { server, core, publish, remove: (dataId: string) => core.configs.remove(keyNamed(dataId), author) };
}

test('a watch hears of configs that come and go, and not of edits, other namespaces or names that it cannot read', async () => {
  const { server, publish, remove } = await start();
  await publish('shop-a');
  const app = await fuzzyApp(server);
  expect(app.connection.abilities.fuzzyWatch).toBe(true);
  await app.watch(shops);
  await app.heard(`+${config('shop-a')}`, 'done');
  await Promise.all([publish('shop-a', 'edited'), publish('shop-b', 'x', 'dev'), publish('shop/c'), publish('bank')]);
  await remove('shop-a');
  await app.heard(`+${config('shop-a')}`, 'done', `-${config('shop-a')}`);

  await app.watch(shops, { watchType: 'CANCEL_WATCH' });
  await publish('shop-d');
  await app.watch('public>>*>>none');
  await app.heard(`+${config('shop-a')}`, 'done', `-${config('shop-a')}`, 'done');
});

test('a long first list comes whole, and a repeated watch gets only the difference', async () => {
  const { server, publish } = await start();
  const dataIds = Array.from({ length: 650 }, (_, n) => `shop-${n}`);
  await Promise.all(dataIds.map((dataId) => publish(dataId)));
  const [first, again] = [await fuzzyApp(server), await fuzzyApp(server)];
  await first.watch(shops);
  await first.heard(...dataIds.map((dataId) => `+${config(dataId)}`), 'done');
  await again.watch(shops, { initializing: false, receivedGroupKeys: ['shop-gone', ...dataIds.slice(1)].map(config) });
  await again.heard(`-${config('shop-gone')}`, `+${config('shop-0')}`);
});

test('stop-push lets the first list through, and holds the rest until only the outcome is left to tell', async () => {
  const { server, core, publish, remove } = await start();
  await core.switches.set({ stopPush: true });
  const [configs, services] = [await fuzzyApp(server), await fuzzyApp(server, 'Naming')];
  for (const app of [configs, services]) await app.watch(shops);
  for (const app of [configs, services]) await app.heard('done');
  await core.registry.register(serviceNamed('shop-a'), instanceAt(1), { address: '127.0.0.1' });
  await publish('shop-brief');
  await publish('shop-a');
  await remove('shop-brief');
  for (const app of [configs, services]) await app.connection.call('HealthCheckRequest');
  expect([configs.told(), services.told()]).toEqual([['done'], ['done']]);

  await core.switches.set({ stopPush: false });
  await configs.heard('done', `+${config('shop-a')}`);
  await services.heard('done', `+${service('shop-a')}`);
});

test('a dropped push is in the wire log, and is sent again', async () => {
  const { server, core, publish } = await start();
  const app = await fuzzyApp(server);
  await app.watch(shops);
  await app.heard('done');
  core.faults.add({ kind: 'drop-pushes' });
  await publish('shop-a');
  await eventually(() =>
    expect([...core.clients.list()][0]!.exchanges.at(-1)).toMatchObject({ kind: 'push', outcome: 'failed' }),
  );
  core.faults.clear();
  await app.heard('done', `+${config('shop-a')}`);
});

test('bad requests and a 101st pattern are refused', async () => {
  const app = await fuzzyApp((await start()).server);
  for (const pattern of [
    'shop*',
    'public>>*',
    'a>>b>>c>>d',
    'a b>>*>>*',
    'public>>*>>a\0',
    `public>>*>>${'a'.repeat(1024)}`,
  ])
    expect((await app.watch(pattern)).errorCode).toBe(400);
  for (const fields of [{ watchType: 'PEEK' }, { receivedGroupKeys: 'a' }, { receivedGroupKeys: [1] }])
    expect((await app.watch(shops, fields)).errorCode).toBe(400);

  for (let n = 0; n < 100; n++) expect((await app.watch(`public>>*>>${n}*`)).success).toBe(true);
  expect((await app.watch(shops)).errorCode).toBe(50310);
  expect((await app.watch('public>>*>>0*')).success).toBe(true);
  await app.watch('public>>*>>0*', { watchType: 'CANCEL_WATCH' });
  expect((await app.watch(shops)).success).toBe(true);
});

test('while following, a watch sees what is recorded, and keeps what cannot be checked', async () => {
  const { team, desk, relay } = await following();
  const { core } = team.server;
  for (const dataId of ['shop-read', 'shop-unread', 'shop-held']) await team.publish(dataId, 'x');
  await core.registry.register(serviceNamed('shop-pay'), instanceAt(1), { address: '127.0.0.1' });
  await desk.read('shop-read');
  const [configs, services] = [await fuzzyApp(desk.server), await fuzzyApp(desk.server, 'Naming')];
  await configs.watch(shops);
  await services.watch(shops);
  await configs.heard(`+${config('shop-read')}`, 'done');
  await services.heard('done');

  await desk.http('GET', '/v1/ns/instance/list', { query: { serviceName: 'shop-pay' } });
  await services.heard('done', `+${service('shop-pay')}`);
  await desk.read('shop-unread');
  await core.configs.remove(keyNamed('shop-read'), author);
  await configs.heard(`+${config('shop-read')}`, 'done', `+${config('shop-unread')}`, `-${config('shop-read')}`);

  await relay.close();
  await desk.reaches('offline');
  const returning = await fuzzyApp(desk.server);
  await returning.watch(shops, { receivedGroupKeys: ['shop-held', 'shop-read'].map(config) });
  await returning.heard(`+${config('shop-unread')}`, 'done', `-${config('shop-read')}`);
});

test.skipIf(!canMakeLan)('an account watches only its own namespaces', async () => {
  const { guest, reader } = await sharedServer();
  const headers = { accessToken: await guest.tokenOf(reader) };
  const [configs, services] = [await fuzzyApp(guest, 'Config', headers), await fuzzyApp(guest, 'Naming', headers)];
  for (const app of [configs, services, await fuzzyApp(guest)])
    expect((await app.watch('private>>*>>*', { namespace: 'team' })).errorCode).toBe(403);
  await configs.watch('team>>*>>*');
  await configs.heard('+app+DEFAULT_GROUP+team', 'done');
});
