import { beforeEach, describe, expect, test, vi } from 'vitest';
import { grpcConnection } from '../support/grpc.ts';
import { nacosHttp } from '../support/http.ts';
import { instanceAt, portsOf, probeTarget, serviceNamed, udpReceiver } from '../support/naming.ts';
import { eventually, steadyTimeouts, testServer } from '../support/server.ts';

const pay = { serviceName: 'pay' };
const at = (port: number, more = {}) => ({ ...pay, ip: '127.0.0.1', port, ...more });

/** Enough for their encoding to be shared, and sent apart from the rest of a gRPC message. */
const manyInstances = Array.from({ length: 100 }, (_, port) => instanceAt(port, { metadata: { 机房: '华东' } }));

async function setUp() {
  const server = await testServer();
  const call = nacosHttp(server);
  const ns = (method: string, path: string, query = {}) => call(method, `/v1/ns${path}`, { query });
  const list = async (query = {}) => (await ns('GET', '/instance/list', { ...pay, ...query })).json;
  return { server, call, ns, list, ports: async (query = {}) => portsOf((await list(query)).hosts) };
}

describe('over HTTP', () => {
  test('a list echoes the grouped name and the clusters, and has every default', async () => {
    const { ns, list } = await setUp();
    expect((await list()).hosts).toEqual([]);
    expect((await ns('POST', '/instance', at(80, { metadata: '{"v":2}' }))).text).toBe('ok');
    await ns('POST', '/instance', at(81, { clusterName: 'east' }));
    await ns('POST', '/instance', at(82, { enable: 'False' }));
    const info = await list({ serviceName: 'DEFAULT_GROUP@@pay', groupName: 'ignored', clusters: 'DEFAULT,west' });
    expect(info).toMatchObject({ name: 'DEFAULT_GROUP@@pay', clusters: 'DEFAULT,west', cacheMillis: 10_000 });
    expect(info.hosts).toEqual([
      {
        instanceId: '127.0.0.1#80#DEFAULT#DEFAULT_GROUP@@pay',
        ip: '127.0.0.1',
        port: 80,
        weight: 1,
        healthy: true,
        enabled: true,
        ephemeral: true,
        clusterName: 'DEFAULT',
        serviceName: 'DEFAULT_GROUP@@pay',
        metadata: { v: '2' },
        instanceHeartBeatInterval: 5000,
        instanceHeartBeatTimeOut: 15_000,
        ipDeleteTimeout: 30_000,
      },
    ]);
    expect((await list({ namespaceId: 'dev' })).hosts).toEqual([]);
    expect((await list({ groupName: 'other' })).hosts).toEqual([]);
  });

  test.each([
    [{ port: 65_536 }, /port/],
    [{ port: 'http' }, /port/],
    [{ ip: '' }, /ip is missing/],
    [{ weight: 10_001 }, /weight/],
    [{ weight: 'heavy' }, /weight/],
    [{ enabled: 'yes' }, /true or false/],
    [{ clusterName: 'a,b' }, /cluster name/],
    [{ serviceName: 'a@@b@@c' }, /@@/],
    [{ serviceName: 'two words' }, /white space/],
    [{ metadata: '{"cut":' }, /metadata/],
    [{ metadata: `k=${'v'.repeat(16_384)}` }, /longer than 16384/],
    [{ metadata: 'preserved.heart.beat.interval=20000' }, /must not exceed/],
  ])('a wrong registration is refused and leaves nothing (%#)', async (wrong, message) => {
    const { server, ns } = await setUp();
    const reply = await ns('POST', '/instance', at(80, wrong));
    expect([reply.status, reply.text]).toEqual([400, expect.stringMatching(message)]);
    expect(server.core.registry.services.list()).toEqual([]);
  });

  test('a light beat needs a registration, and a full beat makes one', async () => {
    const { call, ns, list } = await setUp();
    expect((await ns('PUT', '/instance/beat', at(80))).json.code).toBe(20404);
    const metadata = { 'preserved.heart.beat.interval': '1000' };
    const beat = JSON.stringify({ ip: '127.0.0.1', port: 80, cluster: 'east', weight: 3, metadata });
    const renewed = { clientBeatInterval: 1000, code: 10200, lightBeatEnabled: true };
    expect((await ns('PUT', '/instance/beat', { ...pay, beat })).json).toEqual(renewed);
    expect((await ns('PUT', '/instance/beat', at(80))).json).toEqual(renewed);
    const unescaped = 'serviceName=pay&beat={"ip":"127.0.0.1","port":80,"metadata":{"q":"a&b=100%"}}';
    expect((await call('PUT', '/v1/ns/instance/beat', { body: unescaped })).json).toEqual(renewed);
    expect((await list()).hosts).toMatchObject([{ clusterName: 'east', weight: 3, metadata }]);
  });

  test('beats leave the rest of the wire log alone', async () => {
    const { server, ns } = await setUp();
    await ns('POST', '/instance', at(80));
    for (let beat = 0; beat < 5; beat++) await ns('PUT', '/instance/beat', at(80));
    expect(server.core.clients.list().flatMap(({ exchanges }) => exchanges.map(({ operation }) => operation))).toEqual([
      'POST /nacos/v1/ns/instance',
      'PUT /nacos/v1/ns/instance/beat',
    ]);
  });

  test('edits outrank a later registration', async () => {
    const { ns, list, ports } = await setUp();
    expect((await ns('PUT', '/instance', at(80))).status).toBe(400);
    await ns('POST', '/instance', at(80, { metadata: 'a=1,b=2' }));
    await ns('PUT', '/instance', at(80, { weight: 5 }));
    const updated = await ns('PUT', '/instance/metadata/batch', { ...pay, metadata: 'c=3' });
    expect(updated.json).toEqual({ updated: ['127.0.0.1:80:unknown:DEFAULT:ephemeral'] });
    await ns('DELETE', '/instance/metadata/batch', { ...pay, metadata: 'a=', instances: JSON.stringify([at(80)]) });
    await ns('POST', '/instance', at(80, { metadata: 'a=1,b=4' }));
    expect((await list()).hosts[0].metadata).toEqual({ b: '4', c: '3' });
    await ns('PATCH', '/instance', at(80, { enabled: false }));
    expect(await ports()).toEqual([]);
    expect((await ns('GET', '/instance', at(80))).json).toMatchObject({ service: 'DEFAULT_GROUP@@pay', weight: 5 });
    expect((await ns('GET', '/instance', at(81))).status).toBe(404);
  });

  test('services are created, listed, changed and removed', async () => {
    const { call, ns } = await setUp();
    expect((await ns('POST', '/service', { ...pay, protectThreshold: 0.5, metadata: 'team=a' })).text).toBe('ok');
    expect((await ns('POST', '/service', pay)).status).toBe(400);
    expect((await ns('PUT', '/service', { ...pay, protectThreshold: 2 })).status).toBe(400);
    await ns('POST', '/instance', at(80, { serviceName: 'orders' }));
    expect((await ns('GET', '/service', pay)).json).toMatchObject({ protectThreshold: 0.5, metadata: { team: 'a' } });
    expect((await ns('GET', '/service/list', { pageNo: 2, pageSize: 1 })).json).toEqual({ count: 2, doms: ['pay'] });
    expect((await ns('GET', '/catalog/services', { hasIpCount: true })).json).toMatchObject({
      serviceList: [{ name: 'orders', ipCount: 1, healthyInstanceCount: 1 }],
    });
    expect((await call('DELETE', '/v2/ns/service', { query: { serviceName: 'orders' } })).json.code).toBe(21009);
    expect((await ns('DELETE', '/service', pay)).text).toBe('ok');
    expect((await call('GET', '/v2/ns/service', { query: pay })).json.code).toBe(21008);
    expect((await ns('GET', '/operator/metrics', { onlyStatus: false })).json).toMatchObject({ serviceCount: 1 });
  });

  test("a persistent instance's health is set by hand only where nothing probes it", async () => {
    const { ns, list, ports } = await setUp();
    const { port } = await probeTarget();
    await ns('POST', '/instance', at(port, { ephemeral: false }));
    expect((await ns('PUT', '/health/instance', at(port, { healthy: false }))).status).toBe(400);
    await ns('PUT', '/cluster', { ...pay, clusterName: 'DEFAULT', healthChecker: '{"type":"NONE"}' });
    await ns('PUT', '/health', at(port, { healthy: false }));
    expect((await list()).hosts).toMatchObject([{ healthy: false, ephemeral: false }]);
    expect(await ports({ healthyOnly: true })).toEqual([]);
    await ns('DELETE', '/instance', at(port));
    expect(await ports()).toEqual([port]);
    await ns('DELETE', '/instance', at(port, { ephemeral: false }));
    expect(await ports()).toEqual([]);
  });

  test('v2 and v3 reach the same registry', async () => {
    const { call } = await setUp();
    const heartBeat = at(81, { heartBeat: true });
    expect((await call('POST', '/v3/client/ns/instance', { form: heartBeat })).json.code).toBe(21003);
    expect((await call('POST', '/v2/ns/instance', { form: at(80) })).json).toMatchObject({ code: 0, data: 'ok' });
    await call('POST', '/v3/client/ns/instance', { form: at(81) });
    expect((await call('POST', '/v3/client/ns/instance', { form: heartBeat })).json.code).toBe(0);
    const data = async (path: string) => (await call('GET', path, { query: pay })).json.data;
    expect(portsOf((await data('/v2/ns/instance/list')).hosts)).toEqual([80, 81]);
    expect(portsOf(await data('/v3/client/ns/instance/list'))).toEqual([80, 81]);
    expect(portsOf(await data('/v3/admin/ns/instance/list'))).toEqual([80, 81]);
    expect(await data('/v2/ns/service/list')).toEqual({ count: 1, services: ['pay'] });
  });
});

test('a long list is right for each way of asking, and follows a change at once', async () => {
  const { server, call, list } = await setUp();
  const grpc = await grpcConnection(server);
  const session = server.core.registry.openSession({ address: '' });
  for (const count of [100, 99]) {
    session.publish(serviceNamed('pay'), manyInstances.slice(0, count));
    const hosts = manyInstances.slice(0, count).map(({ port, metadata }) => ({ port, metadata }));
    for (const clusters of ['DEFAULT', 'DEFAULT', 'DEFAULT,']) {
      const query = { ...pay, clusterName: clusters };
      const grouped = { name: 'DEFAULT_GROUP@@pay', clusters, hosts };
      expect(await list({ clusters })).toMatchObject(grouped);
      expect((await call('GET', '/v2/ns/instance/list', { query })).json).toMatchObject({ code: 0, data: grouped });
      expect((await call('GET', '/v3/client/ns/instance/list', { query })).json.data).toMatchObject(hosts);
      expect(await grpc.call('ServiceQueryRequest', { ...pay, cluster: clusters })).toMatchObject({
        body: { resultCode: 200, serviceInfo: { name: 'pay', clusters, hosts } },
      });
    }
  }
});

describe('UDP push', () => {
  // A push is repeated if its acknowledgement is late.
  beforeEach(steadyTimeouts);

  test('is sent again until it is acknowledged, and zipped when large', async () => {
    const { ns, list } = await setUp();
    const receiver = await udpReceiver();
    await list({ udpPort: receiver.port, clusters: 'DEFAULT' });
    receiver.acknowledging = false;
    await ns('POST', '/instance', at(80, { metadata: `k=${'v'.repeat(2000)}` }));
    await eventually(() => expect(receiver.lists).toHaveLength(1));
    vi.advanceTimersByTime(3000);
    await eventually(() => expect(receiver.lists).toHaveLength(2));
    expect(receiver.lists[1]).toMatchObject({ name: 'DEFAULT_GROUP@@pay', clusters: 'DEFAULT', hosts: [{ port: 80 }] });
    expect(receiver.zipped).toBe(true);
  });

  // Only Linux answers on all of 127.0.0.0/8.
  test.runIf(process.platform === 'linux')('goes to where the subscription came from', async () => {
    const { server, ns, list } = await setUp();
    const sender = await udpReceiver();
    const named = await udpReceiver('127.0.0.2', sender.port);
    await list({ udpPort: sender.port, clientIP: '127.0.0.2' });
    await ns('POST', '/instance', at(80));
    const pushes = () => server.core.clients.list()[0].exchanges.filter(({ kind }) => kind === 'push');
    await eventually(() => expect(pushes()).toMatchObject([{ outcome: 'ok' }]));
    expect([sender.lists.length, named.lists.length]).toEqual([1, 0]);
  });

  test('cannot be asked for by an image on a web page', async () => {
    const { server, call } = await setUp();
    const query = { ...pay, udpPort: (await udpReceiver()).port };
    await call('GET', '/v1/ns/instance/list', { query, headers: { 'user-agent': 'Mozilla/5.0' } });
    expect(server.core.registry.subscriptions.count).toBe(0);
  });

  test('while stopped, a subscriber that asks again is told what it has', async () => {
    const { ns, ports } = await setUp();
    const receiver = await udpReceiver();
    const subscriber = { udpPort: receiver.port };
    await ports(subscriber);
    await ns('PUT', '/operator/switches', { entry: 'pushEnabled', value: false });
    await ns('POST', '/instance', at(80));
    expect([await ports(subscriber), await ports()]).toEqual([[], [80]]);
    await ns('PUT', '/operator/switches', { entry: 'pushEnabled', value: true });
    await eventually(() => expect(receiver.lists).toMatchObject([{ hosts: [{ port: 80 }] }]));
  });

  test('one that was held back gets a later stamp than it holds, though another has had that list', async () => {
    const { server, list } = await setUp();
    const [exempt, held] = [await udpReceiver(), await udpReceiver()];
    await list({ udpPort: exempt.port, clientIP: '10.0.0.1' });
    await list({ udpPort: held.port });
    await server.core.switches.set({ stopPush: true, pushExempt: new Set(['10.0.0.1']) });
    server.core.registry.openSession({ address: '' }).publish(serviceNamed('pay'), manyInstances);
    await eventually(() => expect(exempt.lists).toHaveLength(1));
    const { lastRefTime } = await list({ udpPort: held.port });
    await server.core.switches.set({ stopPush: false });
    await eventually(() => expect(held.lists).toHaveLength(1));
    expect(held.lists[0].lastRefTime).toBeGreaterThan(lastRefTime);
  });

  test('names the service and the clusters of each subscriber, also in an empty list', async () => {
    const { ns, list } = await setUp();
    const receiver = await udpReceiver();
    const subscriptions = ['pay', '订单'].flatMap((serviceName) =>
      ['DEFAULT', 'DEFAULT,'].map((clusters) => ({ serviceName, clusters })),
    );
    for (const subscription of subscriptions) await list({ udpPort: receiver.port, ...subscription });
    for (const [method, count] of [
      ['POST', 1],
      ['DELETE', 0],
    ] as const) {
      for (const serviceName of ['pay', '订单']) await ns(method, '/instance', at(80, { serviceName }));
      await eventually(() => {
        const told = receiver.lists.filter(({ hosts }) => hosts.length === count);
        expect(new Set(told.map(({ name, clusters }) => `${name} ${clusters}`))).toEqual(
          new Set(subscriptions.map(({ serviceName, clusters }) => `DEFAULT_GROUP@@${serviceName} ${clusters}`)),
        );
      });
    }
  });
});

describe('over gRPC', () => {
  const service = { namespace: 'public', groupName: 'DEFAULT_GROUP', ...pay };
  const instance = (port: number) => ({ ip: '127.0.0.1', port, metadata: null, clusterName: '' });
  const change = (type: string, port: number) => ({ ...service, type, instance: instance(port) });

  test('a connection holds one entry for each service, which ends with it', async () => {
    const { server, ports } = await setUp();
    const [first, second] = [await grpcConnection(server), await grpcConnection(server)];
    await first.call('InstanceRequest', change('registerInstance', 80));
    await first.call('InstanceRequest', change('registerInstance', 81));
    const instances = [81, 82, 83].map(instance);
    const batch = await second.call('BatchInstanceRequest', { ...service, type: 'batchRegisterInstance', instances });
    expect(batch).toMatchObject({ type: 'BatchInstanceResponse', body: { success: true } });
    expect(await ports()).toEqual([81, 82, 83]);
    second.close();
    await eventually(async () => expect(await ports()).toEqual([81]));
    await first.call('InstanceRequest', change('deregisterInstance', 1));
    expect(await ports()).toEqual([]);
    expect((await first.call('InstanceRequest', change('nonsense', 1))).body.errorCode).toBe(400);
  });

  test('a persistent instance outlives its connection', async () => {
    const { server, list } = await setUp();
    const connection = await grpcConnection(server);
    expect(connection.abilities.supportPersistentInstanceByGrpc).toBe(true);
    const { port } = await probeTarget();
    const reply = await connection.call('PersistentInstanceRequest', change('registerInstance', port));
    expect(reply.type).toBe('InstanceResponse');
    connection.close();
    await eventually(() => expect(server.core.clients.count).toBe(0));
    expect((await list()).hosts).toMatchObject([{ port, ephemeral: false }]);
  });

  test('a subscriber hears of a service that appears later, each time with a later stamp', async () => {
    const { server, ns } = await setUp();
    const { call, pushes } = await grpcConnection(server);
    const { body } = await call('SubscribeServiceRequest', { ...service, subscribe: true, clusters: 'DEFAULT' });
    expect(body.serviceInfo).toMatchObject({ name: 'pay', clusters: 'DEFAULT', hosts: [] });
    expect((await call('ServiceListRequest', { ...service, pageNo: 0, pageSize: 10 })).body.count).toBe(0);
    await ns('POST', '/instance', at(80));
    await eventually(() => expect(pushes.at(-1)?.body.serviceInfo.hosts).toMatchObject([{ port: 80 }]));
    expect(pushes.at(-1)!.body.serviceInfo.lastRefTime).toBeGreaterThan(body.serviceInfo.lastRefTime);
    const names = await call('ServiceListRequest', { ...service, pageNo: 0, pageSize: 2 ** 31 - 1 });
    expect(names.body).toMatchObject({ count: 1, serviceNames: ['pay'] });
    await call('SubscribeServiceRequest', { ...service, subscribe: false });
    expect(server.core.registry.subscriptions.count).toBe(0);
  });

  test("a query filters by cluster and health, and is empty for a blacklisted client's own address", async () => {
    const { server } = await setUp();
    const { registry, switches } = server.core;
    for (const one of [instanceAt(80), instanceAt(81, { healthy: false }), instanceAt(82, { cluster: 'east' })])
      await registry.register(serviceNamed('pay'), one, { address: '127.0.0.1' });
    const { call } = await grpcConnection(server, { clientIp: '127.0.0.9' });
    const query = async (more = {}) =>
      portsOf((await call('ServiceQueryRequest', { ...service, ...more })).body.serviceInfo.hosts);
    expect([await query(), await query({ cluster: 'DEFAULT', healthyOnly: true })]).toEqual([[80, 81, 82], [80]]);
    await switches.set({ blacklist: { publishers: new Set(), subscribers: new Set(['127.0.0.9']) } });
    expect(await query()).toEqual([]);
  });
});
