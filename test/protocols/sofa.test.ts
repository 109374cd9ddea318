import { expect, test } from 'vitest';
import { grpcConnection } from '../support/grpc.ts';
import { http, type HttpOptions } from '../support/http.ts';
import { instanceAt, serviceNamed } from '../support/naming.ts';
import { author, eventually, keyNamed, testServer } from '../support/server.ts';

async function setUp() {
  const server = await testServer({ sofaPort: 0 });
  const call = (method: string, path: string, options?: HttpOptions) => http(server.sofaPort!, method, path, options);
  return {
    server,
    call,
    switches: server.core.switches,
    get: async (path: string, options?: HttpOptions) => (await call('GET', path, options)).json,
    post: (path: string, body: unknown) => call('POST', path, { body: JSON.stringify(body) }),
  };
}

const system = { instanceId: '9600', group: 'CONFIG' };
const success = { success: true, message: null };

test('the port is off unless it is asked for', async () => {
  expect((await testServer()).sofaPort).toBeUndefined();
});

test('opening the stop switch closes the push switch', async () => {
  const { get } = await setUp();
  expect(await get('/digest/pushSwitch')).toEqual({ pushSwitch: 'open', msg: 'OperationStatus is NOTFOUND' });
  expect(await get('/stopPushDataSwitch/open')).toEqual(success);
  expect(await get('/digest/pushSwitch')).toEqual({ pushSwitch: 'closed', stopPush: 'true', grayPushSwitch: '' });
  await get('/stopPushDataSwitch/close');
  expect(await get('/digest/pushSwitch')).toEqual({ pushSwitch: 'open', stopPush: 'false', grayPushSwitch: '' });
});

test('an exempted address gets config and naming pushes during a stop, until the switch is next set', async () => {
  const { server, get, post, switches } = await setUp();
  const pushTypes: (() => number)[] = [];
  for (const clientIp of ['127.0.0.2', '127.0.0.3']) {
    const { call, pushes } = await grpcConnection(server, { clientIp });
    await call('ConfigBatchListenRequest', { configListenContexts: [{ dataId: 'app', group: 'DEFAULT_GROUP' }] });
    await call('SubscribeServiceRequest', { serviceName: 'pay', subscribe: true });
    const news = () => pushes.filter(({ body }) => body.dataId ?? body.serviceInfo.hosts.length);
    pushTypes.push(() => new Set(news().map(({ type }) => type)).size);
  }
  await get('/stopPushDataSwitch/open');
  await post('/stopPushDataSwitch/grayOpen', { ips: ['127.0.0.3'] });
  await server.core.configs.publish({ ...keyNamed('app'), content: 'a' }, author);
  await server.core.registry.register(serviceNamed('pay'), instanceAt(80), { address: '127.0.0.1' });
  await eventually(() => expect(pushTypes.map((count) => count())).toEqual([0, 2]));
  await get('/stopPushDataSwitch/close');
  await eventually(() => expect(pushTypes.map((count) => count())).toEqual([2, 2]));
  expect(switches.state.pushExempt.size).toBe(0);
});

test('renewal and expiry are set apart or together, and read "null" until then', async () => {
  const { get } = await setUp();
  const after = async (path: string) => (await get(path), Object.values(await get('/renewSwitch/get')));
  expect(await after('/renewSwitch/data/disable')).toEqual(['null', 'false']);
  expect(await after('/renewSwitch/enable')).toEqual(['true', 'true']);
  expect(await after('/renewSwitch/session/disable')).toEqual(['false', 'true']);
});

test('a blacklist saved by a Windows editor is taken, and a broken one leaves it in force', async () => {
  const { call, get, switches } = await setUp();
  const list = '{\r\n"FORBIDDEN_PUB":{"IP_FULL":["127.0.0.2"]}}\r\n';
  expect((await call('POST', '/blacklist/update', { body: `\uFEFF${list}` })).json).toEqual(success);
  const refusal = await call('POST', '/blacklist/update', { body: list.slice(0, 20) });
  expect([refusal.status, refusal.json.success]).toEqual([400, false]);
  expect([...switches.state.blacklist.publishers]).toEqual(['127.0.0.2']);
  const query = { dataInfoId: 'session.blacklist.data#@#9600#@#CONFIG' };
  expect((await get('/persistentData/query', { query })).data.data).toBe(list);
});

test('provide data is put with a rising version, queried and removed, switches included', async () => {
  const { get, post, switches } = await setUp();
  const record = { ...system, dataId: 'session.stop.push.data.switch', data: 'TRUE', version: 5 };
  const query = { dataInfoId: `${record.dataId}#@#9600#@#CONFIG` };
  expect((await post('/persistentData/put', record)).json).toEqual(success);
  expect((await post('/persistentData/put', { ...record, data: 'false' })).json.success).toBe(false);
  expect((await post('/persistentData/put', { ...record, data: 'off', version: 6 })).status).toBe(400);
  expect([(await get('/persistentData/query', { query })).data, switches.active()]).toEqual([record, ['stopPush']]);
  await post('/persistentData/remove', { ...record, data: undefined });
  expect([(await get('/persistentData/query', { query })).data, switches.active()]).toEqual([null, []]);
});

test('once tokens are set, guarded calls need one', async () => {
  const { call, get, post, switches } = await setUp();
  const tokens = { ...system, dataId: 'admin.api.token', version: 1 };
  expect((await post('/persistentData/put', { ...tokens, data: 'secret' })).status).toBe(400);
  await post('/persistentData/put', { ...tokens, data: '["secret"]' });
  expect((await call('GET', '/stopPushDataSwitch/open')).status).toBe(401);
  expect(switches.active()).toEqual([]);
  const [headers, form] = [{ 'x-apiauth-token': 'secret' }, { ...system, dataId: 'pay' }];
  await call('POST', '/datainfoid/blacklist/add', { headers, form });
  expect((await get('/datainfoid/blacklist/query')).data).toEqual(['pay#@#9600#@#CONFIG']);
  await call('POST', '/datainfoid/blacklist/delete', { headers, form });
  expect((await get('/datainfoid/blacklist/query')).data).toEqual([]);
});

test.each([{ 'sec-fetch-site': 'cross-site' }, { host: 'host.docker.internal' }])(
  'a web page cannot flip a switch (%j)',
  async (headers) => {
    const { call, switches } = await setUp();
    expect((await call('GET', '/stopPushDataSwitch/open', { headers: headers as any })).status).toBe(403);
    expect(switches.active()).toEqual([]);
  },
);
