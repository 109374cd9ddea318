import { expect, onTestFinished, test, vi } from 'vitest';
import { encodeFrame } from '../../server/protocols/sofa/bolt-frames.ts';
import { long } from '../../server/protocols/sofa/hessian.ts';
import { consoleServer } from '../console/test-server.ts';
import { BoltClient, requestFrame } from '../support/bolt.ts';
import { grpcConnection } from '../support/grpc.ts';
import { http } from '../support/http.ts';
import { instanceAt, serviceNamed } from '../support/naming.ts';
import { eventually } from '../support/server.ts';

async function setUp() {
  const { server, api } = await consoleServer({ sofaPort: 0 });
  function connect() {
    const client = new BoltClient(server.sofaPort!);
    onTestFinished(() => client.close());
    return client;
  }
  return { server, api, connect, core: server.core, page: () => api.services.get.query({ key: serviceNamed('pay') }) };
}

const until = (client: BoltClient, registId: string, list: string[]) =>
  eventually(() => expect(client.list(registId)).toEqual(list));
const limits = { dataId: 'limits', instanceId: 'DEFAULT_INSTANCE_ID', group: 'DEFAULT_GROUP' };
const heartbeat = encodeFrame({ type: 'request', id: 9, isHeartbeat: true, className: '', content: Buffer.alloc(0) });

test('the lookup names Bolt by the host that the client asked', async () => {
  const { server } = await setUp();
  const [lookup, bolt] = [server.sofaPort! - 12, server.sofaPort! - 15];
  const ask = async (path: string, host: string) =>
    (await http(lookup, 'GET', `/api/servers/${path}?env=null&appName=100%`, { headers: { host } })).text;
  expect(await ask('query', `127.0.0.1:${lookup}`)).toBe(`127.0.0.1:${bolt}`);
  expect(await ask('queryWithWeight', 'host.docker.internal')).toBe(`host.docker.internal:${bolt}?weight=0`);
  expect(await ask('query.json', `[::1]:${lookup}`)).toBe(`["127.0.0.1:${bolt}"]`);
});

test('SOFA and Nacos clients see each other, and an unhealthy or offline instance reaches no SOFA client', async () => {
  const { server, api, core, connect } = await setUp();
  const sofa = connect();
  await sofa.publish('a', 'pay', ['bolt://10.0.0.1:12200?v=1', '[::1]:80', 'opaque']);
  await sofa.publish('b', 'pay', ['opaque']);
  await sofa.publish('other tenant', 'pay', ['elsewhere'], { instanceId: 'dev' });
  await core.registry.register(serviceNamed('pay'), instanceAt(8080), { address: '127.0.0.1' });
  await core.registry.register(serviceNamed('pay'), instanceAt(8081, { healthy: false }), { address: '127.0.0.1' });
  await sofa.register('Subscriber', 'all', 'pay', { scope: 'dataCenter' });
  await until(sofa, 'all', ['bolt://10.0.0.1:12200?v=1', '[::1]:80', 'opaque', 'opaque', '127.0.0.1:8080']);

  const { call } = await grpcConnection(server);
  const { serviceInfo } = (await call('ServiceQueryRequest', { serviceName: 'pay' })).body;
  expect(serviceInfo.hosts.slice(0, 3)).toMatchObject([
    { ip: '10.0.0.1', port: 12200, clusterName: 'DEFAULT_ZONE' },
    { ip: '::1', port: 80 },
    { ip: '127.0.0.1', port: 0, metadata: { 'sofa.data': 'opaque' } },
  ]);

  const { version } = sofa.latest.get('all');
  await api.services.edit.mutate({ key: serviceNamed('pay'), ip: '10.0.0.1', port: 12200, edits: { enabled: false } });
  await until(sofa, 'all', ['[::1]:80', 'opaque', 'opaque', '127.0.0.1:8080']);
  expect(sofa.latest.get('all').version).toBeGreaterThan(version);
});

test('a subscriber and a configurator whose first push is held back are shown as behind', async () => {
  const { api, core, connect, page } = await setUp();
  const states = async () => [
    (await page())!.subscribers[0]!.state,
    (await api.switches.records.query({ search: 'LIMITS' })).rows[0]!.watchers[0]!.state,
  ];
  await core.switches.set({ stopPush: true });
  const client = connect();
  await client.register('Subscriber', 's', 'pay');
  await client.register('Configurator', 'c', 'limits');
  expect(await states()).toEqual(['behind', 'behind']);
  await core.switches.set({ stopPush: false });
  await eventually(async () => expect(await states()).toEqual(['current', 'current']));
  await eventually(() => expect(client.latest.get('c')).toMatchObject({ dataBox: null }));

  await client.register('Configurator', 'c', 'limits', { eventType: 'UNREGISTER' });
  expect((await api.switches.records.query({ search: 'limits' })).rows).toEqual([]);
});

test('a record that a fault dropped arrives when the fault ends, and so does an undo', async () => {
  const { api, core, connect } = await setUp();
  const client = connect();
  await client.register('Configurator', 'c', 'limits');
  await eventually(() => expect(client.latest.has('c')).toBe(true));
  core.faults.add({ kind: 'drop-pushes' });
  const { undo } = await api.switches.putRecord.mutate({ ...limits, data: 'qps=5', seen: '' });
  await eventually(async () =>
    expect((await api.switches.records.query({ search: '' })).rows[0]!.watchers[0]!.state).toBe('unacknowledged'),
  );
  expect(client.latest.get('c').dataBox).toBeNull();
  core.faults.clear();
  await eventually(() => expect(client.latest.get('c').dataBox).toEqual({ data: 'qps=5' }));
  await api.configs.undo.mutate({ undo });
  await eventually(() => expect(client.latest.get('c').dataBox).toBeNull());
});

test('the console cannot store a value that a switch or the token check could not read', async () => {
  const { api } = await setUp();
  const put = (dataId: string) =>
    api.switches.putRecord.mutate({ dataId, instanceId: '9600', group: 'CONFIG', data: 'secret', seen: '' });
  await expect(put('admin.api.token')).rejects.toThrow('The data must be a JSON array of strings.');
  await expect(put('session.stop.push.data.switch')).rejects.toThrow('must be true or false');
  expect((await api.switches.records.query({ search: '' })).total).toBe(0);
});

test('a blacklisted dataInfoId is shown in Services and the doctor, and hides no other', async () => {
  const { server, api, connect, page } = await setUp();
  const client = connect();
  const query = new URLSearchParams({ ...limits, dataId: 'pay' });
  await http(server.sofaPort!, 'POST', `/datainfoid/blacklist/add?${query}`);
  for (const name of ['pay', 'stock']) {
    await client.publish(`p ${name}`, name, ['x']);
    await client.register('Subscriber', name, name);
  }
  await until(client, 'stock', ['x']);
  await until(client, 'pay', []);
  expect((await page())!.instances[0]!.state).toBe('blacklisted');
  expect(JSON.stringify(await api.doctor.examine.query({ wait: true }))).toContain('switch-serviceBlacklist');
  await api.switches.setServiceBlacklisted.mutate({ key: serviceNamed('pay'), listed: false });
  await until(client, 'pay', ['x']);
});

test('a registration that can never succeed is refused for good, and leaves the earlier one', async () => {
  const { core, connect, page } = await setUp();
  const client = connect();
  await client.publish('p', 'pay', ['kept']);
  const refused = { success: true, refused: true, version: 2 };
  expect(await client.publish('p', 'pay', ['x'.repeat(20_000)], { version: long(2) })).toMatchObject(refused);
  expect(await client.register('Subscriber', 's', 'pay', { scope: 'planet', version: long(2) })).toMatchObject(refused);
  expect((await page())!.instances).toMatchObject([{ metadata: { 'sofa.data': 'kept' } }]);
  expect((await client.send('Unheard', {})).status).toBe(6);
  expect(core.trace.refusals).toHaveLength(3);
  expect(await client.call('SyncConfigRequest', {})).toMatchObject({ availableSegments: ['DefaultDataCenter'] });
});

test.each([
  ['an HTTP request', Buffer.from('GET /api/servers/query HTTP/1.1\r\n\r\n'), 'services.sofa-not-bolt'],
  ['an unknown type', Buffer.from([1, 9]), 'services.sofa-not-bolt'],
  ['too many bytes', Buffer.concat([heartbeat.subarray(0, 18), Buffer.alloc(4, 0xff)]), 'net.message-too-large'],
  ['broken Hessian', requestFrame('PublisherRegister', Buffer.from('Oops')), 'services.sofa-not-hessian'],
  [
    'deep nesting',
    requestFrame('PublisherRegister', Buffer.from('566e01'.repeat(9999), 'hex')),
    'services.sofa-too-complex',
  ],
])('%s closes that connection and no other', async (_, bytes, code) => {
  const { core, connect } = await setUp();
  const [good, bad] = [connect(), connect()];
  await good.publish('p', 'pay', ['good']);
  await bad.publish('p', 'pay', ['bad']);
  await good.register('Subscriber', 's', 'pay');
  await until(good, 's', ['good', 'bad']);
  bad.socket.write(bytes);
  await bad.untilClosed();
  await until(good, 's', ['good']);
  expect(core.trace.refusals).toMatchObject([{ operation: 'Bolt', reason: { code } }]);
});

test('silence closes a connection after 90 s, unless expiry is off', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { core, connect } = await setUp();
  const [beating, silent] = [connect(), connect()];
  await beating.publish('p', 'pay', ['beating']);
  await silent.publish('p', 'pay', ['silent']);
  await core.switches.set({ expiry: false });
  vi.advanceTimersByTime(200_000);
  await core.switches.set({ expiry: true });
  vi.advanceTimersByTime(60_000);
  expect(core.registry.services.instanceCount).toBe(2);
  await new Promise((resolve) => beating.socket.once('data', resolve).write(heartbeat));
  vi.advanceTimersByTime(31_000);
  await silent.untilClosed();
  expect(core.clients.list().map(({ departure }) => departure)).toEqual([undefined, 'silent']);
  expect(core.registry.services.instanceCount).toBe(1);
});
