/** The routes that guides, scripts and health checks call. The shapes are those of Nacos 2.5.1 and 3.0.3. */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { grpcConnection } from '../support/grpc.ts';
import { nacosHttp } from '../support/http.ts';
import { testServer } from '../support/server.ts';

const pay = { serviceName: 'pay' };

async function start() {
  const server = await testServer();
  const call = nacosHttp(server);
  return { server, call, get: async (path: string, query = {}) => (await call('GET', path, { query })).json };
}

test('the catalog lists instances, also those that are offline', async () => {
  const { call, get } = await start();
  await call('POST', '/v1/ns/instance', { form: { ...pay, ip: '10.0.0.1', port: 80 } });
  await call('POST', '/v1/ns/instance', {
    form: { ...pay, ip: '10.0.0.2', port: 80, enabled: false, clusterName: 'B' },
  });
  expect(await get('/v1/ns/catalog/instances', { ...pay, clusterName: 'B' })).toMatchObject({
    count: 1,
    list: [{ ip: '10.0.0.2', enabled: false }],
  });
  expect((await get('/v2/ns/catalog/instances', { ...pay, pageNo: 2, pageSize: 1 })).data).toMatchObject({
    count: 2,
    instances: [{ ip: '10.0.0.2' }],
  });
  expect((await get('/v2/ns/catalog/instances', { ...pay, enabledOnly: true })).data.count).toBe(1);
  expect((await call('GET', '/v1/ns/catalog/instances', { query: { serviceName: 'none' } })).status).toBe(404);
  expect(await get('/v1/ns/catalog/service', pay)).toMatchObject({
    service: { name: 'pay', groupName: 'DEFAULT_GROUP' },
    clusters: [{ name: 'DEFAULT', useIPPort4Check: true }, { name: 'B' }],
  });
  expect(await get('/v1/ns/catalog/services', { withInstances: true })).toMatchObject([
    { serviceName: 'pay', clusterMap: { DEFAULT: { hosts: [{ ip: '10.0.0.1', valid: true }] } } },
  ]);
  expect((await get('/v1/ns/health/server')).msg).toContain('total services: 1');
});

test('the client lists name a connection by its id, and an HTTP client by its address', async () => {
  const { server, call, get } = await start();
  const udp = createSocket('udp4').bind(0, '127.0.0.1');
  onTestFinished(() => void udp.close());
  await once(udp, 'listening');
  const udpPort = udp.address().port;
  const agent = 'Nacos-Java-Client:v1.4.8';
  await call('POST', '/v1/ns/instance', { form: { ...pay, ip: '10.0.0.1', port: 80 } });
  await call('GET', '/v1/ns/instance/list', {
    query: { ...pay, udpPort },
    headers: { 'user-agent': agent, app: 'shop' },
  });
  const connection = await grpcConnection(server);
  const { connectionId } = (await connection.call('ServerCheckRequest')).body;
  await connection.call('InstanceRequest', {
    ...pay,
    type: 'registerInstance',
    instance: { ip: '10.0.0.2', port: 81 },
  });

  const subscriber = `127.0.0.1:${udpPort}`;
  for (const base of ['/v2/ns', '/v3/admin/ns']) {
    const data = async (path: string, query = {}) => (await get(`${base}/client${path}`, query)).data;
    expect(await data('/list')).toEqual(['10.0.0.1:80#true', connectionId, `${subscriber}#true`]);
    expect(await data('', { clientId: connectionId })).toMatchObject({ clientType: 'connection', connectType: 'GRPC' });
    expect(await data('/publish/list', { clientId: connectionId })).toMatchObject([pay]);
    expect(await data('/subscribe/list', { clientId: connectionId })).toEqual([]);
    expect(await data('/subscribe/list', { clientId: `${subscriber}#true` })).toMatchObject([
      { subscriberInfo: { agent } },
    ]);
    expect(await data('/service/publisher/list', { ...pay, port: 81 })).toMatchObject([{ clientId: connectionId }]);
    expect(await data('/service/subscriber/list', pay)).toMatchObject([{ clientId: `${subscriber}#true` }]);
    expect((await get(`${base}/client`, { clientId: 'none' })).code).toBe(20004);
  }
  expect(await get('/v1/ns/service/subscribers', pay)).toMatchObject({
    count: 1,
    subscribers: [{ addrStr: subscriber, app: 'shop', agent }],
  });
  expect((await get('/v3/admin/ns/service/subscribers', pay)).data.pageItems).toMatchObject([{ address: subscriber }]);
});

test('the cluster is this one node', async () => {
  const { server, get } = await start();
  const node = { address: server.address, state: 'UP' };
  for (const path of ['/v1/core/cluster/nodes', '/v2/core/cluster/node/list', '/v3/admin/core/cluster/node/list'])
    expect((await get(path)).data).toMatchObject([node]);
  expect((await get('/v1/core/cluster/nodes', { keyword: '10.' })).data).toEqual([]);
  expect((await get('/v2/core/cluster/node/list', { state: 'DOWN' })).data).toEqual([]);
  expect((await get('/v1/core/cluster/simple/nodes')).data).toEqual([server.address]);
});

test.each(['', '/', '/index.html'])('/nacos%s leads a browser to the console, with no sign-in', async (path) => {
  const { server, call } = await start();
  const clicked = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
  // To a name that is not loopback's, a browser sends no Sec-Fetch headers.
  const byName = { host: 'host.docker.internal', accept: 'text/html,application/xhtml+xml' };
  for (const headers of [clicked, { ...clicked, 'sec-fetch-site': 'none' }, byName]) {
    const reply = await call('GET', path, { headers });
    expect([reply.status, reply.headers.location]).toEqual([302, `${server.consoleUrl}/`]);
  }
  expect((await call('GET', path)).status).toBe(200);
  for (const headers of [
    { ...clicked, 'sec-fetch-dest': 'iframe' },
    { ...byName, host: 'rebound.example' },
  ])
    expect((await call('GET', path, { headers })).status).toBe(403);
  expect((await call('GET', '/v1/cs/health', { headers: clicked })).status).toBe(403);
});

describe('request bodies', () => {
  const key = { dataId: 'a.txt', group: 'G' };
  async function multipart(content: string | Blob) {
    const form = new FormData();
    for (const [name, value] of Object.entries({ ...key, content })) form.append(name, value);
    const encoded = new Response(form);
    return {
      headers: { 'content-type': encoded.headers.get('content-type')! },
      body: Buffer.from(await encoded.arrayBuffer()),
    };
  }

  test('may be multipart, as from curl -F, or chunked', async () => {
    const { call } = await start();
    const stored = async (options: object) => {
      expect((await call('POST', '/v1/cs/configs', options)).text).toBe('true');
      return (await call('GET', '/v1/cs/configs', { query: key })).text;
    };
    const [long, file] = ['值 %41+&='.repeat(200_000), '\uFEFFa\nb\r\n--\r\n'];
    expect((await stored(await multipart(long))) === long).toBe(true);
    expect(await stored(await multipart(new Blob([file])))).toBe(file);
    expect(await stored({ form: { ...key, content: 'c' }, headers: { 'transfer-encoding': 'chunked' } })).toBe('c');
  });

  test('store nothing if they are cut short or not UTF-8', async () => {
    const { server, call } = await start();
    const whole = await multipart('content that is cut short');
    for (const options of [
      { ...whole, body: whole.body.subarray(0, whole.body.indexOf('cut short')) },
      { ...whole, headers: { 'content-type': 'multipart/form-data' } },
      await multipart(new Blob([Buffer.from([0xd6, 0xb5])]).slice(0, 1)),
    ])
      expect((await call('POST', '/v1/cs/configs', options)).status).toBe(400);
    expect(server.core.configs.list()).toEqual([]);
  });
});
