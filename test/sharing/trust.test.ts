/** Networks that need no account. The guest machine stands for a container. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { trustableRange } from '../../server/core/access/trusted-networks.ts';
import { cliPath, launch, projectRoot, whenReady } from '../cli/support.ts';
import { grpcConnection } from '../support/grpc.ts';
import { http, nacosHttp } from '../support/http.ts';
import { canMakeLan, hostIp, type Lan } from '../support/lan.ts';
import { eventually, testServer } from '../support/server.ts';
import { bridgeIp, containerIp, containerLan, fromGuest, serveOn, testLan } from './support.ts';

const config = { tenant: 'dev', group: 'DEFAULT_GROUP', dataId: 'app' };

async function fromContainer({ guest }: Lan, address = bridgeIp, from?: string) {
  const ports = { port: await guest.relay(address, 8848, from), grpcPort: await guest.relay(address, 9848, from) };
  const call = nacosHttp(ports);
  const read = (query = {}, headers = {}) => call('GET', '/v1/cs/configs', { query: { ...config, ...query }, headers });
  return { ...ports, call, read };
}

test.each(['10.0.0.0/8', '172.17.0.1/16', '172.31.255.255', '192.168.1.0/24', 'FD00::/8'])(
  '%s can be trusted',
  (text) => {
    expect(trustableRange(text).has(text.split('/')[0]!)).toBe(true);
  },
);

test.each([
  ...['0.0.0.0/0', '::/0', '8.8.8.8', '10.0.0.0/7', '172.16.0.0/11', '172.32.0.0/16', '100.64.0.0/10', '127.0.0.0/8'],
  ...[
    '2001:db8::/32',
    'fc00::/6',
    '::ffff:10.0.0.0/8',
    '10.0.0.0/33',
    '10.0.0.0/',
    '10.0.0/8',
    '010.0.0.0/8',
    'docker0',
    '',
  ],
])('%j cannot be trusted, and fails the start', async (range) => {
  await expect(testServer({ trust: [range] })).rejects.toMatchObject({ code: 'invalid', facts: { field: 'trust' } });
});

describe.skipIf(!canMakeLan)('a trusted network', () => {
  test('has a read-write account’s rights with any login or none, and its neighbours have none', async () => {
    const lan = await containerLan();
    const { printed, api } = await serveOn(lan, ['--host', '0.0.0.0', '--trust', '172.17.0.0/30']);
    expect([printed.trust.ranges, printed.sharing.accounts]).toEqual([['172.17.0.0/30'], []]);
    const { call, read, ...ports } = await fromContainer(lan);
    expect((await call('POST', '/v1/cs/configs', { form: { ...config, content: 'a=1' } })).text).toBe('true');
    for (let count = 0; count < 12; count++) {
      const login = await call('POST', '/v1/auth/login', { form: { username: 'nacos', password: `nacos${count}` } });
      expect((await read({ accessToken: login.json.accessToken })).text).toBe('a=1');
    }
    expect((await (await grpcConnection(ports)).call('ConfigQueryRequest', config)).body.content).toBe('a=1');

    const instance = { serviceName: 'pay', ip: containerIp, port: 80 };
    expect((await call('POST', '/v1/ns/instance', { form: instance })).text).toBe('ok');
    expect((await call('POST', '/v1/ns/instance', { form: { ...instance, ephemeral: false } })).status).toBe(403);
    expect((await call('GET', '/v1/ns/operator/switches')).status).toBe(403);
    expect(await lan.guest.probe(bridgeIp, 10848)).toBe('ECONNREFUSED');

    await lan.guest.ip('address add 172.17.0.9/24 dev docker0');
    const { accessToken } = (await call('POST', '/v1/auth/login', { form: { username: 'a', password: 'b' } })).json;
    for (const outsider of [await fromContainer(lan, bridgeIp, '172.17.0.9'), await fromGuest(lan)]) {
      const options = { query: { ...config, accessToken }, headers: { 'x-forwarded-for': containerIp } };
      expect((await nacosHttp(outsider)('GET', '/v1/cs/configs', options)).status).toBe(403);
      expect((await (await grpcConnection(outsider)).call('ConfigQueryRequest', config)).body.errorCode).toBe(403);
    }
    await api.sharing.stop.mutate();
    expect((await api.sharing.trust.query()).ranges).toEqual([]);
  });

  test('still keeps out web pages and rebound names, also from this machine’s browser', async () => {
    const lan = await containerLan();
    const { api, publish } = await serveOn(lan, ['--trust', '172.17.0.0/24', '--allow-host', 'nacos']);
    expect(await lan.guest.probe(hostIp, 8848)).toBe('ECONNREFUSED');
    await publish('dev', 'app', 'a=1');
    const pages: Record<string, string>[] = [
      { origin: 'http://page.example' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
      { 'sec-fetch-site': 'cross-site' },
      { host: 'rebound.example:8848' },
      { host: '127.0.0.1.example' },
    ];
    for (const machine of [lan.guest, lan.host]) {
      const { call, read, port } = await fromContainer({ ...lan, guest: machine });
      for (const headers of pages) {
        for (const login of [{}, { username: 'nacos', password: 'nacos' }]) {
          const written = await call('POST', '/v1/cs/configs', {
            form: { ...config, ...login, content: 'x' },
            headers,
          });
          expect([written.status, (await read(login, headers)).status]).toEqual([403, 403]);
        }
      }
      expect((await read({}, { host: 'nacos:8848' })).text).toBe('a=1');
      const front = await http(port, 'GET', '/nacos/', { headers: { 'sec-fetch-dest': 'document' } });
      expect([front.status, front.headers.location]).toEqual([200, undefined]);
    }
    const { findings } = await api.doctor.examine.query({ wait: true });
    expect(findings).toContainEqual(expect.objectContaining({ kind: 'refused-host', fix: 'allow-host' }));
  });

  test('is the doctor’s fix for a refused container, follows the bridges, and is cut off when switched off', async () => {
    const lan = await containerLan();
    const { api, publish } = await serveOn(lan, ['--host', '0.0.0.0']);
    await publish('dev', 'app', 'a=1');
    const container = await fromContainer(lan);
    const refused = async () =>
      (await api.doctor.examine.query({ wait: true })).findings.filter(({ kind }) => kind.startsWith('refused'));
    expect((await container.read()).status).toBe(403);
    const [finding] = await refused();
    expect(finding).toMatchObject({
      kind: 'refused-container',
      facts: { address: containerIp, range: '172.17.0.0/24' },
    });
    await api.doctor.fix.mutate({ id: finding!.id });
    expect([(await container.read()).text, await refused()]).toEqual(['a=1', []]);

    await lan.connect('br-lan', '192.168.5.1', '192.168.5.2');
    await lan.connect('br-0123456789ab', '172.18.0.1', '172.18.0.2');
    await eventually(async () =>
      expect((await api.sharing.trust.query()).ranges).toEqual(['172.17.0.0/24', '172.18.0.0/24']),
    );

    await (await grpcConnection(container)).call('ConfigQueryRequest', config);
    const connected = await api.system.clientCount.query();
    await api.sharing.trustContainers.mutate({ on: false });
    await eventually(async () => expect(await api.system.clientCount.query()).toBeLessThan(connected));
    expect((await container.read()).status).toBe(403);
  });

  test('reaches this machine at the address of a bridge that has no container', async () => {
    const lan = await containerLan();
    await lan.connect('br-0123456789ab', '172.18.0.1', '172.18.0.2');
    await lan.guest.ip('link set docker0 down');
    await lan.guest.ip('route add default via 172.18.0.1');
    await eventually(async () => expect((await lan.host.ip('link show docker0')).stdout).not.toContain('state UP'));
    const { api } = await serveOn(lan);
    await api.sharing.trustContainers.mutate({ on: true });
    expect((await (await fromContainer(lan)).call('GET', '/v1/cs/health')).text).toBe('UP');
  });

  test('is what the Compose example’s command makes of its own network, under the name nacos', async () => {
    const { services, networks } = parse(readFileSync(join(projectRoot, 'build/docker/compose.yaml'), 'utf8'));
    expect(services.nacos.ports).toEqual(['127.0.0.1:8848:8848', '127.0.0.1:9848:9848']);
    const addressOf = (last: string) => networks.default.ipam.config[0].subnet.replace('0/24', last);
    const lan = await testLan();
    await lan.connect('eth0', addressOf('2'), addressOf('3'));
    const { publish } = await serveOn(lan, services.nacos.command.split(' ').slice(1));
    await publish('dev', 'app', 'a=1');
    const [app, outsider] = [await fromContainer(lan, addressOf('2')), await fromContainer(lan, hostIp)];
    expect((await app.read({}, { host: 'nacos:8848' })).text).toBe('a=1');
    expect((await outsider.read({}, { host: 'nacos:8848' })).status).toBe(403);
  });

  test('reads a followed config only with an account that the user chose', async () => {
    const lan = await containerLan();
    const [program, ...enter] = lan.host.enter;
    await whenReady(launch(program!, [...enter, process.execPath, cliPath, 'serve', '--in-memory', '--port', '18848']));
    const team = nacosHttp({ port: await lan.host.relay('127.0.0.1', 18848) });
    await team('POST', '/v1/cs/configs', { form: { ...config, content: 'secret' } });
    const remote = '127.0.0.1:18848';
    const { api, localHttp } = await serveOn(lan, ['--follow', remote, '--trust', '172.17.0.0/24']);
    expect((await localHttp('GET', '/v1/cs/configs', { query: config })).text).toBe('secret');

    const { password } = await api.sharing.addAccount.mutate({ username: 'box', namespaces: ['dev'], writable: false });
    await api.follow.share.mutate({ remote, username: 'box', shared: true });
    const container = await fromContainer(lan);
    expect((await container.read({ username: 'box', password })).text).toBe('secret');
    for (const login of [{}, { username: 'box', password: 'guessed' }])
      expect((await container.read(login)).status).toBe(404);
    expect((await (await grpcConnection(container)).call('ConfigQueryRequest', config)).body.errorCode).toBe(300);

    // Nor does it make this desk ask the team for anything.
    const unread = { ...config, dataId: 'unread' };
    const { call } = await grpcConnection(container);
    expect((await container.read(unread)).status).toBe(404);
    await call('ConfigBatchListenRequest', { listen: true, configListenContexts: [{ ...unread, md5: '' }] });
    await call('SubscribeServiceRequest', { groupName: 'DEFAULT_GROUP', serviceName: 'pay', subscribe: true });
    expect((await container.call('GET', '/v1/ns/instance/list', { query: { serviceName: 'pay' } })).json.hosts).toEqual(
      [],
    );
    expect((await api.follow.configs.query({ search: '' })).total).toBe(1);
    expect((await api.follow.status.query())?.serviceCount).toBe(0);
  });
});
