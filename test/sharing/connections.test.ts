import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { maxFailures, strangerLimits } from '../../server/core/access/gate.ts';
import { simulatedIdName } from '../../server/wire/simulated.ts';
import { grpcConnection } from '../support/grpc.ts';
import { http, type nacosHttp } from '../support/http.ts';
import { canMakeLan, guestIp, hostIp } from '../support/lan.ts';
import { eventually, md5 } from '../support/server.ts';
import { fromGuest, sharedServer } from './support.ts';

const key = { tenant: 'team', dataId: 'app', group: 'DEFAULT_GROUP' };
const listen = { configListenContexts: [{ ...key, md5: md5('for the team') }] };

/** Settles with the answer, or with `cut`. */
const poll = (send: ReturnType<typeof nacosHttp>, credentials = {}) =>
  send('POST', '/v1/cs/configs/listener', {
    form: { 'Listening-Configs': `app\x02DEFAULT_GROUP\x02${md5('for the team')}\x02team\x01`, ...credentials },
    headers: { 'long-pulling-timeout': '60000' },
  }).then(
    ({ text }) => text,
    () => 'cut',
  );

function rawSocket(port: number) {
  const socket = connect(port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  return socket;
}

describe.skipIf(!canMakeLan)('from another machine', () => {
  test('credentials are taken in every form that SDKs send, under any host name', async () => {
    const { guest, reader } = await sharedServer();
    const accessToken = await guest.tokenOf(reader);
    const pair = { username: reader.username, password: reader.password };
    const bearer = { Authorization: `Bearer ${accessToken}` };
    for (const [query, headers] of [
      [{ accessToken }],
      [pair],
      [{}, { accessToken }],
      [{}, bearer],
      [pair, { host: 'confdesk:8848' }],
    ]) {
      const answer = await guest.http('GET', '/v1/cs/configs', { query: { ...key, ...query }, headers } as any);
      expect(answer.text).toBe('for the team');
    }
    const connection = await grpcConnection(guest);
    for (const headers of [{ accessToken }, bearer, pair])
      expect((await connection.call('ConfigQueryRequest', key, headers)).body.content).toBe('for the team');
    expect((await connection.call('HealthCheckRequest')).body.success).toBe(true);
    expect((await connection.call('ConfigQueryRequest', key)).body.errorCode).toBe(403);
    const fromPage = { query: { ...key, accessToken }, headers: { origin: 'http://page.test' } };
    expect((await guest.http('GET', '/v1/cs/configs', fromPage)).status).toBe(403);
  });

  test('a forged address or simulator id gets no gray release and joins no local client', async () => {
    const { guest, writer, localHttp, api } = await sharedServer();
    const accessToken = await guest.tokenOf(writer);
    await localHttp('POST', '/v1/cs/configs', { form: { ...key, content: 'beta', betaIps: '127.0.0.1' } });
    const headers = { 'x-forwarded-for': '127.0.0.1', [simulatedIdName]: 'shop' };
    expect((await localHttp('GET', '/v1/cs/configs', { query: key, headers })).text).toBe('beta');
    const before = await api.system.clientCount.query();

    const read = await guest.http('GET', '/v1/cs/configs', { query: { ...key, accessToken }, headers });
    expect(read.text).toBe('for the team');
    const connection = await grpcConnection(guest, { clientIp: '127.0.0.1', labels: headers });
    expect((await connection.call('ConfigQueryRequest', key, { accessToken })).body.content).toBe('for the team');
    expect(await api.system.clientCount.query()).toBe(before + 2);

    await guest.http('POST', '/v1/cs/configs', {
      form: { ...key, content: 'new', src_user: 'ana', accessToken },
      headers,
    });
    const history = await localHttp('GET', '/v1/cs/history', { query: { ...key, search: 'accurate' } });
    expect(history.json.pageItems[0]).toMatchObject({ srcIp: guestIp, srcUser: 'writer' });
  });

  test('removing an account cuts its connections, and ending sharing cuts all but the local ones', async () => {
    const { guest, reader, writer, local, localHttp, api, publish } = await sharedServer();
    const open = async (ports: { grpcPort: number }, send: typeof localHttp, accessToken: string) => {
      const grpc = await grpcConnection(ports);
      await grpc.call('ConfigBatchListenRequest', listen, { accessToken });
      return { grpc, poll: poll(send, { accessToken }), accessToken };
    };
    const own = await open(local, localHttp, '');
    const first = await open(guest, guest.http, await guest.tokenOf(reader));
    const second = await open(guest, guest.http, await guest.tokenOf(writer));
    const watches = async () => (await api.system.activity.query()).watches;
    await expect.poll(watches).toBe(6);

    await api.sharing.removeAccount.mutate({ username: 'reader' });
    expect(await first.poll).toBe('cut');
    await expect.poll(() => first.grpc.ended).toBe(true);
    await expect.poll(watches).toBe(4);
    expect((await guest.http('GET', '/v1/cs/health', { query: { accessToken: first.accessToken } })).status).toBe(403);

    await api.sharing.stop.mutate();
    expect(await second.poll).toBe('cut');
    await expect.poll(() => second.grpc.ended).toBe(true);
    await expect.poll(watches).toBe(2);

    await publish('team', 'app', 'changed');
    expect(await own.poll).toContain('app');
    await expect.poll(() => own.grpc.pushes.length).toBeGreaterThan(0);
  });

  test('wrong passwords are throttled by the address of the socket', async () => {
    const { lan, guest, reader, api } = await sharedServer();
    const guess = (attempt: number) =>
      guest.http('POST', '/v1/auth/login', {
        form: { username: 'reader', password: `guess ${attempt}` },
        headers: { 'x-forwarded-for': `192.0.2.${100 + attempt}` },
      });
    for (let attempt = 0; attempt < maxFailures; attempt++) expect((await guess(attempt)).status).toBe(403);
    expect(await guest.login(reader)).toMatchObject({ status: 429, headers: { 'retry-after': expect.any(String) } });
    expect((await (await fromGuest(lan, '192.0.2.3')).login(reader)).status).toBe(200);
    expect(await api.sharing.turnedAway.query()).toMatchObject([{ address: guestIp, reason: 'throttled', count: 11 }]);
  });

  test('a stranger gets neither a large request nor many connections in', async () => {
    const { guest, writer } = await sharedServer();
    const content = 'x'.repeat(2 * strangerLimits.requestBytes);
    for (const path of ['/v1/cs/configs', '/v1/cs/configs?import=true', '/v1/auth/login']) {
      const socket = rawSocket(guest.port);
      socket.write(`POST /nacos${path} HTTP/1.1\r\nContent-Length: ${content.length}\r\n\r\n`);
      expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 40[03].*connection: close/is);
    }
    const stranger = await grpcConnection(guest);
    await expect(stranger.call('ConfigPublishRequest', { ...key, content })).rejects.toThrow();

    const busy = await grpcConnection(guest);
    busy.stream.write({ type: 'Ack', body: { content: content.slice(0, strangerLimits.requestBytes - 1000) } });
    busy.stream.write({ type: 'Ack', body: { content: content.slice(0, 2000) } });
    await expect.poll(() => busy.ended).toBe(true);

    const zipped = await grpcConnection(guest, { channelOptions: { 'grpc.default_compression_algorithm': 2 } });
    for (let half = 0; half < 2; half++)
      zipped.stream.write({ type: 'Ack', body: { content: content.slice(0, strangerLimits.requestBytes / 2) } });
    await expect.poll(() => zipped.ended).toBe(true);

    const idle = Array.from({ length: 2 * strangerLimits.connectionsPerAddress }, () => rawSocket(guest.port).resume());
    await expect.poll(() => idle.filter(({ closed }) => !closed).length).toBe(strangerLimits.connectionsPerAddress);

    const accessToken = await guest.tokenOf(writer);
    expect((await guest.http('POST', '/v1/cs/configs', { form: { ...key, content, accessToken } })).text).toBe('true');
    const known = await grpcConnection(guest);
    expect((await known.call('ConfigPublishRequest', { ...key, content }, { accessToken })).body.success).toBe(true);
  });

  test('sharing follows networks that come and go, a stop of the ports and a new port', async () => {
    const { lan, api } = await sharedServer();
    const { guest, host } = lan;
    const second = '198.51.100.1';
    const addresses = async () => (await api.sharing.status.query())!.addresses.map(({ serverAddr }) => serverAddr);
    await lan.connect('wifi', second, '198.51.100.2');
    await expect.poll(() => guest.probe(second, 9848)).toBe('open');
    expect(await addresses()).toEqual([`${hostIp}:8848`, `${second}:8848`]);

    await api.sharing.start.mutate({ host: second });
    expect([await guest.probe(hostIp, 8848), await guest.probe(second, 8848)]).toEqual(['ECONNREFUSED', 'open']);
    await api.system.stop.mutate();
    expect(await guest.probe(second, 8848)).toBe('ECONNREFUSED');
    await api.settings.choosePort.mutate({ port: 18848 });
    expect([await guest.probe(second, 8848), await guest.probe(second, 18848)]).toEqual(['ECONNREFUSED', 'open']);

    await host.ip('link delete wifi');
    await eventually(async () => expect(await addresses()).toEqual([]));
    await expect(api.sharing.start.mutate({ host: '203.0.113.1' })).rejects.toThrow('has no address');
  });

  test('a viewer gets the demo with the link, and nothing else with or without it', async () => {
    const { lan, api } = await sharedServer();
    const secretNow = async () => new URL((await api.sharing.status.query())!.addresses[0]!.viewerLink).hash.slice(1);
    const secret = await secretNow();
    const port = await lan.guest.relay(hostIp, 11848);
    const headers = { authorization: `Bearer ${secret}` };
    expect((await http(port, 'GET', '/live')).status).toBe(401);
    expect((await http(port, 'GET', '/live', { headers: { authorization: 'Bearer guess' } })).status).toBe(401);
    for (const path of ['/api/trpc/system.status', '/api/session', '/index.html', '/assets/../index.html', '/nacos'])
      expect((await http(port, 'GET', path, { headers })).status).toBe(404);

    const pipelined = rawSocket(port).resume();
    pipelined.write('GET / HTTP/1.1\r\nHost: viewer\r\n\r\n'.repeat(100));
    await once(pipelined, 'close');
    expect(pipelined.bytesRead).toBe(0);

    let received = '';
    const stream = await fetch(`http://127.0.0.1:${port}/live`, { headers });
    const reading = stream
      .body!.pipeThrough(new TextDecoderStream())
      .pipeTo(new WritableStream({ write: (text) => void (received += text) }));
    const cut = reading.catch(() => 'cut');
    await expect.poll(() => received).toBe('null\n');
    await api.demo.start.mutate({ language: 'en' });
    await expect.poll(() => received).toContain('demo-');
    expect(received).not.toMatch(/top secret|for the team|private|confdesk-test-/);

    await api.sharing.stop.mutate();
    expect(await cut).toBe('cut');
    await api.sharing.start.mutate({});
    expect(await secretNow()).not.toBe(secret);
    expect((await http(port, 'GET', '/live', { headers })).status).toBe(401);
  });
});
