/** Every route and request type, taken from the server's own tables and sent from another machine. */
import { describe, expect, test } from 'vitest';
import { nacosHandlers } from '../../server/protocols/nacos/grpc/index.ts';
import { nacosRoutes } from '../../server/protocols/nacos/http/index.ts';
import { grpcConnection } from '../support/grpc.ts';
import { http } from '../support/http.ts';
import { canMakeLan, hostIp } from '../support/lan.ts';
import { fromGuest, serveOn, sharedServer, testLan } from './support.ts';

const loginPaths = ['/nacos/v1/auth/login', '/nacos/v1/auth/users/login', '/nacos/v3/auth/user/login'];
const routes = nacosRoutes.filter(({ path }) => !loginPaths.includes(path));
const handlers = [...nacosHandlers.values()];
const nameOf = ({ method, path, when }: (typeof routes)[number]) => `${method} ${path} ${when?.join('=') ?? ''}`.trim();

/** Enough for any route to get as far as its namespace. */
const fieldsFor = (namespace: string) => ({
  ...{ tenant: namespace, namespace, namespaceId: namespace, customNamespaceId: namespace, namespaceName: 'x' },
  ...{ dataId: 'app', group: 'DEFAULT_GROUP', groupName: 'DEFAULT_GROUP', content: 'overwritten', ids: '1,2,3,4' },
  ...{ serviceName: 'pay', ip: '127.0.0.1', port: 9, metadata: '{"a":"b"}', healthy: true, id: 2, nid: 2 },
  'Listening-Configs': `app\x02DEFAULT_GROUP\x02\x02team\x01app\x02DEFAULT_GROUP\x02\x02${namespace}\x01`,
});
const bodyFor = (request: string, namespace: string) => ({
  ...fieldsFor(namespace),
  type: request.startsWith('Batch') ? 'batchRegisterInstance' : 'registerInstance',
  instance: { ip: '127.0.0.1', port: 9 },
  groupKeyPattern: `${namespace}>>*>>*`,
  configListenContexts: ['team', namespace].map((tenant) => ({ tenant, dataId: 'app', group: 'DEFAULT_GROUP' })),
});

async function askEveryRoute(port: number, namespace: string, extra = {}, headers = {}) {
  const answers = [];
  for (const route of routes) {
    const query = { ...fieldsFor(namespace), ...Object.fromEntries(route.when ? [route.when] : []), ...extra };
    answers.push({ route, name: nameOf(route), ...(await http(port, route.method, route.path, { query, headers })) });
  }
  return answers;
}

async function askEveryHandler(ports: { grpcPort: number }, namespace: string, headers = {}) {
  const connection = await grpcConnection(ports);
  const served = [];
  for (const { request, response } of handlers) {
    const { type, body } = await connection.call(request, bodyFor(request, namespace), headers);
    expect(type).toBe(response);
    if (body.errorCode !== 403) served.push(request);
  }
  return served;
}

const notRefused = (answers: { name: string; status: number }[]) =>
  answers.filter(({ status }) => status !== 403).map(({ name }) => name);

describe.skipIf(!canMakeLan)('from another machine', () => {
  test('nothing answers until sharing is on, and then only the Nacos ports and the viewer', async () => {
    const lan = await testLan();
    const server = await serveOn(lan, ['--sofa', '--polaris']);
    const ports = [8090, 8091, 8093, 8848, 9615, 9848, 10848, 11848];
    const openTo = async (machine = lan.guest, host = hostIp) => {
      const results = await Promise.all(ports.map((port) => machine.probe(host, port)));
      expect(results.filter((result) => result !== 'open' && result !== 'ECONNREFUSED')).toEqual([]);
      return ports.filter((_, index) => results[index] === 'open');
    };
    expect(await openTo(lan.host, '127.0.0.1')).toEqual(ports.slice(0, -1));
    expect(await openTo()).toEqual([]);
    await server.api.sharing.start.mutate({});
    expect(await openTo()).toEqual([8848, 9848, 11848]);
    await server.api.sharing.stop.mutate();
    expect(await openTo()).toEqual([]);

    await server.api.sharing.start.mutate({});
    await server.stop();
    await serveOn(lan, [], { dataDir: server.dataDir });
    expect(await openTo()).toEqual([]);
  });

  test('all but login and the handshake is refused without credentials, whatever the headers claim', async () => {
    const { guest, api } = await sharedServer();
    const clientsBefore = await api.system.clientCount.query();
    const { totals } = await api.system.activity.query();
    const forged = { 'x-forwarded-for': '127.0.0.1', 'x-real-ip': '127.0.0.1', host: '127.0.0.1:8848' };

    expect(routes.length).toBeGreaterThan(100);
    expect(notRefused(await askEveryRoute(guest.port, 'team'))).toEqual([]);
    expect(notRefused(await askEveryRoute(guest.port, 'team', {}, forged))).toEqual([]);
    expect((await guest.http('GET', '/no/such/path')).status).toBe(403);
    for (const path of loginPaths) expect((await http(guest.port, 'POST', path)).status).toBe(403);

    expect(await askEveryHandler(guest, 'team', forged)).toEqual([]);
    const connection = await grpcConnection(guest, { clientIp: '127.0.0.1' });
    expect((await connection.call('ServerCheckRequest')).body.success).toBe(true);
    for (const type of ['HealthCheckRequest', 'ServerLoaderInfoRequest'])
      expect((await connection.call(type)).body.errorCode).toBe(403);

    expect(await api.system.clientCount.query()).toBe(clientsBefore);
    expect((await api.system.activity.query()).totals).toEqual(totals);
    const { findings } = await api.doctor.examine.query({ wait: true });
    expect(findings.filter((one) => JSON.stringify(one).includes('192.0.2.'))).toMatchObject([
      { kind: 'refused-peer' },
    ]);
  });

  test("a token from this machine's own login is worthless", async () => {
    const { guest, localHttp, writer } = await sharedServer();
    const form = { username: writer.username, password: writer.password };
    const { accessToken } = (await localHttp('POST', '/v1/auth/login', { form })).json;
    expect((await guest.http('GET', '/v1/cs/health', { query: { accessToken } })).status).toBe(403);
  });

  test('an account reaches nothing in another namespace', async () => {
    const { guest, writer, localHttp } = await sharedServer();
    const accessToken = await guest.tokenOf(writer);
    const answers = await askEveryRoute(guest.port, 'private', { accessToken, ids: '2' });

    expect(answers.filter(({ text }) => /top secret|"private"/.test(text)).map(({ name }) => name)).toEqual([]);
    // Those that name no namespace.
    const general =
      /health(\/\w+)?$|\/state|\/core\/cluster\/|serverlist$|\/(metrics|prometheus)$|namespaces?(\/list)?$|delType|config\/batch|\/nacos(\/index.html)?$/;
    expect(notRefused(answers).filter((name) => !general.test(name) || name.includes('instance'))).toEqual([]);
    expect(await askEveryHandler(guest, 'private', { accessToken })).toEqual([]);

    const search = await guest.http('GET', '/v1/cs/configs', { query: { search: 'blur', tenant: '*', accessToken } });
    expect(search.json.pageItems).toMatchObject([{ tenant: 'team' }]);
    const listed = await guest.http('GET', '/v1/console/namespaces', { query: { accessToken } });
    expect(listed.json.data).toMatchObject([{ namespace: 'team' }]);
    for (const tenant of ['', 'public', 'null', 'TEAM'])
      expect((await guest.http('GET', '/v1/cs/configs', { query: { ...fieldsFor(tenant), accessToken } })).status).toBe(
        403,
      );
    expect((await localHttp('GET', '/v1/cs/configs', { query: fieldsFor('private') })).text).toBe('top secret');
  });

  test('a read-only account changes nothing', async () => {
    const { guest, reader, localHttp } = await sharedServer();
    const accessToken = await guest.tokenOf(reader);
    const answers = await askEveryRoute(guest.port, 'team', { accessToken, id: 1, nid: 1 });
    expect(notRefused(answers).filter((name) => !name.startsWith('GET'))).toEqual([
      'POST /nacos/v1/cs/configs/listener',
    ]);
    expect(await askEveryHandler(guest, 'team', { accessToken })).toEqual([
      'ConfigQueryRequest',
      'ConfigBatchListenRequest',
      'SubscribeServiceRequest',
      'ServiceQueryRequest',
      'ServiceListRequest',
      'ConfigFuzzyWatchRequest',
      'NamingFuzzyWatchRequest',
    ]);
    expect((await localHttp('GET', '/v1/cs/configs', { query: fieldsFor('team') })).text).toBe('for the team');
  });

  test('no account operates the server, or has it probe an address', async () => {
    const { lan, writer, api } = await sharedServer();
    const guest = await fromGuest(lan);
    const accessToken = await guest.tokenOf(writer);
    const answers = await askEveryRoute(guest.port, 'team', { accessToken, ephemeral: false, id: 1, nid: 1 });
    const operating =
      /switches|\/ns\/(cluster|client)|subscribers|^(POST|PUT|DELETE) \S+namespace|^GET \S+listener|import|export|clone/;
    const registering = /^(POST|DELETE) \S+\/ns\/instance$/;
    expect(notRefused(answers).filter((name) => operating.test(name) || registering.test(name))).toEqual([]);
    const served = await askEveryHandler(guest, 'team', { accessToken });
    expect(handlers.map(({ request }) => request).filter((request) => !served.includes(request))).toEqual([
      'PersistentInstanceRequest',
    ]);
    expect((await api.switches.get.query()).active).toEqual([]);
  });
});
