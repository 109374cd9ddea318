import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createConsoleClient } from '../../server/console/client.ts';
import { frameMessage, GrpcStatus } from '../../server/net/grpc-frames.ts';
import { createGrpcPort } from '../../server/net/grpc-port.ts';
import { listen } from '../../server/net/listen.ts';
import {
  bytesInFlight,
  maxInFlightBytes,
  stalledAfterMs,
  Reservation,
  maxUnreadStreamBytes,
} from '../../server/net/memory-budget.ts';
import { maxUnfinishedHeadBytes } from '../../server/net/unfinished-heads.ts';
import { sweepIntervalMs } from '../../server/protocols/nacos/grpc/liveness.ts';
import { maxPayloadBytes } from '../../server/wire/nacos-payload.ts';
import { transports } from '../protocols/transports.ts';
import { grpcConnection } from '../support/grpc.ts';
import { http, nacosHttp } from '../support/http.ts';
import { author, eventually, keyNamed, testServer } from '../support/server.ts';
import { uploadZip, zipOf } from '../transfer/support.ts';
import { grpcFrame, rawGrpc, rawSocket } from './raw-clients.ts';
import { serverProcess } from './support.ts';

const mebibyte = 1024 * 1024;
const tenMebibytes = Buffer.alloc(10 * mebibyte, 'x');
/** At ten mebibytes each, three times the budget. */
const crowd = 77;
const times = <Item>(count: number, make: () => Item) => Promise.all(Array.from({ length: count }, make));
const postHead = (bytes: number) => `POST /nacos/v1/cs/configs HTTP/1.1\r\nContent-Length: ${bytes}\r\n\r\n`;
const pollForm = 'Listening-Configs=none%02G%02%01';
const heldPoll =
  postHead(pollForm.length).replace(' HTTP/1.1', '/listener HTTP/1.1\r\nLong-Pulling-Timeout: 60000') + pollForm;
const consoleHead = ({ consoleToken }, bytes: number) =>
  `POST /api/trpc/configs.publish HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${consoleToken}\r\n` +
  `Content-Type: application/json\r\nContent-Length: ${bytes}\r\n\r\n`;
const prefixFor = (bytes: number) => Buffer.from([0, bytes >> 24, bytes >> 16, bytes >> 8, bytes]);
const getLarge = 'GET /nacos/v2/cs/config?dataId=large&group=DEFAULT_GROUP HTTP/1.1\r\n\r\n';

const consoleOf = (server) => createConsoleClient(`http://127.0.0.1:${server.consolePort}`, server.consoleToken);

async function expectOthersServed(server) {
  const [http, grpc] = [await transports.http(server), await transports.grpc(server)];
  await http.publish({ dataId: 'other' }, 'served');
  expect((await grpc.get({ dataId: 'other' }))!.content).toBe('served');
}

describe('a crowd that stalls with three times the budget', () => {
  /** Each resolves with what hangs up. */
  const stalls = {
    'HTTP bodies half sent': (server) =>
      times(crowd, () => rawSocket(server.port, postHead(20 * mebibyte), tenMebibytes)),
    'console bodies half sent': (server) =>
      times(crowd, () => rawSocket(server.consolePort, consoleHead(server, 20 * mebibyte), tenMebibytes)),
    'HTTP replies never read': (server) =>
      times(crowd, async () => {
        const socket = await rawSocket(server.port, getLarge);
        await once(socket, 'readable');
        return socket;
      }),
    'HTTP replies queued on one connection': async (server) => {
      const socket = await rawSocket(server.port, getLarge.repeat(crowd));
      await once(socket, 'readable');
      return [socket];
    },
    'gRPC messages half sent': (server) =>
      times(crowd, async () => {
        const { session, open } = await rawGrpc(server);
        const stream = open();
        stream.write(prefixFor(20 * mebibyte));
        await new Promise((settled) =>
          stream.on('close', settled).on('response', settled).write(tenMebibytes, settled),
        );
        return session;
      }),
    'gRPC replies never read': async (server) => {
      const { session, setUp, statusOf } = await rawGrpc(server, { initialWindowSize: 0 });
      await setUp();
      const query = grpcFrame('ConfigQueryRequest', { dataId: 'large', group: 'DEFAULT_GROUP' });
      await Promise.race([
        times(crowd, () => statusOf(query).catch(() => undefined)),
        new Promise((cut) => session.on('close', cut)),
      ]);
      return [session];
    },
  };

  test.each(Object.keys(stalls))('%s: memory stays capped and others are served', async (name) => {
    const server = await serverProcess();
    await (await transports.http(server)).publish({ dataId: 'large' }, tenMebibytes.toString());
    // What loads on first use is no part of the crowd's cost.
    if (name.startsWith('console')) await consoleOf(server).system.status.query();
    const before = await server.usage();
    const stalled = await stalls[name](server);
    await expectOthersServed(server);
    const { peakResidentMb } = await server.usage();
    // Garbage that is not yet collected counts too.
    expect(peakResidentMb - before.residentMb).toBeLessThan((2.2 * maxInFlightBytes) / 1e6);

    for (const connection of stalled) connection.destroy();
    await expect.poll(async () => (await server.usage()).open.bytesInFlight, { interval: 200 }).toBe(0);
  });
});

test('with the budget spent, large messages are refused until those that stalled can be cut', async () => {
  const server = await testServer();
  const [overHttp, overGrpc] = [await transports.http(server), await transports.grpc(server)];
  for (const dataId of ['large', 'waiting']) await overHttp.publish({ dataId }, tenMebibytes.toString());
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const [sending, notReading] = [await rawGrpc(server), await rawGrpc(server, { initialWindowSize: 0 })];
  sending.open().write(Buffer.concat([prefixFor(20 * mebibyte), tenMebibytes]));
  await notReading.setUp();
  await notReading.statusOf(grpcFrame('ConfigQueryRequest', { dataId: 'waiting', group: 'DEFAULT_GROUP' }));
  // Behind a held poll, a reply stays in the server however much the system would buffer.
  const sockets = [
    await rawSocket(server.port, postHead(20 * mebibyte), tenMebibytes),
    await rawSocket(server.port, heldPoll, getLarge),
  ];
  await expect.poll(bytesInFlight).toBeGreaterThan(40 * mebibyte);
  const rest = new Reservation(() => undefined);
  onTestFinished(() => (rest.end(), clock.mockRestore()));
  expect(rest.hold(maxInFlightBytes - bytesInFlight() - mebibyte)).toBe(true);

  await expect(overHttp.get({ dataId: 'large' })).rejects.toThrow(/^503 .*Try again/);
  await expect(overGrpc.get({ dataId: 'large' })).rejects.toThrow(/RESOURCE_EXHAUSTED.*Try again/);
  // This reply is in the budget already, for the client that does not read.
  expect((await overGrpc.get({ dataId: 'waiting' }))!.content).toHaveLength(tenMebibytes.length);
  await expect(
    consoleOf(server).configs.publish.mutate({ ...keyNamed('refused'), content: tenMebibytes.toString() }),
  ).rejects.toMatchObject({ message: expect.stringContaining('Try again'), data: { httpStatus: 429 } });
  await expectOthersServed(server);
  expect((await consoleOf(server).configs.get.query(keyNamed('other')))!.content).toBe('served');
  const left = () => [...sockets, sending.session, notReading.session].filter(({ destroyed }) => !destroyed).length;
  for (const socket of sockets) socket.resume();
  expect(left()).toBe(4);

  clock.mockReturnValue(stalledAfterMs);
  expect(rest.hold(maxInFlightBytes)).toBe(true);
  await expect.poll(left).toBe(0);
});

test('input that is too large, or would be once unpacked or parsed, is refused under a cap on memory', async () => {
  const server = await serverProcess({ polarisPort: 0 });
  const before = await server.usage();
  const call = nacosHttp(server);
  const { statusOf, setUp } = await rawGrpc(server);
  await setUp();

  const declared = await rawSocket(server.port, postHead(2 ** 40));
  expect(Buffer.concat(await declared.toArray()).toString()).toMatch(/^HTTP\/1.1 400 .*larger than/s);
  const [refusal] = await once((await rawSocket(server.consolePort, consoleHead(server, 2 ** 40))).resume(), 'data');
  expect(refusal.toString()).toMatch(/^HTTP\/1.1 413 /);
  for (const filler of '+%') {
    const body = `dataId=a&group=G&content=x${filler.repeat(31 * mebibyte)}`;
    expect(await call('POST', '/v1/cs/configs', { body })).toMatchObject({ status: 400 });
  }
  expect((await call('POST', '/v1/cs/configs', { body: 'a&'.repeat(mebibyte) })).text).toContain('1000 parameters');

  const packed = frameMessage(gzipSync(Buffer.alloc(maxPayloadBytes + 1))).fill(1, 0, 1);
  expect(await statusOf(prefixFor(maxPayloadBytes + 1))).toBe(GrpcStatus.resourceExhausted);
  expect(await statusOf(packed)).toBe(GrpcStatus.resourceExhausted);
  expect(await statusOf(prefixFor(10))).toBe(GrpcStatus.internal);
  const connection = await grpcConnection(server);
  for (const filler of ['[', '[],']) {
    const json = Buffer.alloc(20 * mebibyte, filler).fill('[', 0, 1);
    expect((await connection.call('ConfigQueryRequest', json)).body.errorCode).toBe(502);
    expect((await http(server.polarisPort!, 'POST', '/v1/WatchConfigFile', { body: json })).status).toBe(400);
    const body = `serviceName=a&ip=127.0.0.1&port=1&metadata=${json}`;
    expect((await call('POST', '/v1/ns/instance', { body })).status).toBe(400);
  }
  const polaris = await rawGrpc({ grpcPort: server.polarisPort! + 3 });
  const emptyFiles = frameMessage(Buffer.alloc(20 * mebibyte, Buffer.from([0x1a, 0])));
  const reply = await polaris.open('/v1.PolarisConfigGRPC/WatchConfigFiles').end(emptyFiles).toArray();
  expect(Buffer.concat(reply).toString()).toContain('at most 1000000 fields');

  await expectOthersServed(server);
  expect((await server.usage()).peakResidentMb - before.residentMb).toBeLessThan(450);
});

test('an archive that would grow when unpacked or parsed is refused under a cap on memory', async () => {
  const server = await serverProcess();
  const before = await server.usage();
  const aliases = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`).join('');
  const withMetadata = (text: string) => ({ '.metadata.yml': text, 'G/a': 'x' });
  const archives = [
    Object.fromEntries([...'abcdefghijk'].map((dataId) => [`G/${dataId}`, tenMebibytes])),
    withMetadata(`a0: &a0 x\n${aliases}metadata: [{group: *a40, dataId: *a40, ? *a40 : x}]`),
    withMetadata(`metadata: ${'['.repeat(mebibyte)}`),
    withMetadata(`metadata: [${'{},'.repeat(6 * mebibyte)}]`),
  ];
  for (const files of archives) {
    const reply = await uploadZip(`http://127.0.0.1:${server.port}/nacos/v1/cs/configs?import=true`, zipOf(files));
    expect(reply.message).toMatch(/MiB|metadata/);
  }
  await expectOthersServed(server);
  expect((await server.usage()).peakResidentMb - before.residentMb).toBeLessThan(260);
});

test('unfinished HTTP heads are cut once they pass their budget, and finished ones never', async () => {
  const server = await testServer();
  const head = `GET /nacos/v1/cs/configs?content=${'x'.repeat(mebibyte)}`;
  const finished = await rawSocket(server.port, postHead(mebibyte), Buffer.alloc(mebibyte, 'x'));
  await once(finished, 'readable');
  const sockets = await times(100, () => rawSocket(server.port, head));
  for (const socket of [finished, ...sockets]) socket.resume();
  const fitting = Math.floor(maxUnfinishedHeadBytes / head.length);
  await eventually(() => expect(sockets.filter((socket) => !socket.destroyed)).toHaveLength(fitting));
  expect(finished.destroyed).toBe(false);
  await expectOthersServed(server);
});

test('a client that sends byte by byte delays nobody, and one that half closes leaves no watch', async () => {
  const server = await testServer();
  const form = 'dataId=slow&group=G&content=arrived';
  const slow = await rawSocket(server.port, postHead(form.length));
  for (const byte of form.slice(0, -1)) await new Promise((sent) => slow.setNoDelay().write(byte, sent));
  await expectOthersServed(server);
  slow.write(form.at(-1)!);
  expect(String(await once(slow.resume(), 'data'))).toMatch(/^HTTP\/1.1 200 .*true$/s);

  const halfClosed = await rawSocket(server.port, heldPoll);
  await expect.poll(() => server.core.hub.size).toBe(1);
  halfClosed.end();
  await expect.poll(() => server.core.hub.size).toBe(0);
});

test('gRPC connections that say nothing, skip their setup or never finish a message are closed', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const server = await testServer();
  const silent = (await rawSocket(server.grpcPort)).resume();
  const [idle, halfway] = [await rawGrpc(server), await rawGrpc(server)];
  await halfway.setUp();
  halfway.open().write(Buffer.concat([prefixFor(2 * mebibyte), Buffer.alloc(mebibyte)]));
  await expect.poll(bytesInFlight).toBeGreaterThan(mebibyte);

  vi.advanceTimersByTime(9 * sweepIntervalMs);
  const left = () => [silent, idle.session, halfway.session].filter(({ destroyed }) => !destroyed).length;
  await eventually(() => expect([left(), bytesInFlight(), server.core.clients.count]).toEqual([0, 0, 0]));
});

test('a stream that is pushed to and never read is cut at its limit', async () => {
  let sent = 0;
  const port = createGrpcPort(1024, () => (_path, call) => {
    const timer = setInterval(() => (call.send(Buffer.alloc(mebibyte)), (sent += mebibyte)));
    call.stream.on('close', () => clearInterval(timer));
    return true;
  });
  const listening = await listen(port, '127.0.0.1', 0);
  onTestFinished(listening.close);
  const { session, open } = await rawGrpc({ grpcPort: listening.port }, { initialWindowSize: 0 });
  open();
  await eventually(() => expect([session.destroyed, bytesInFlight()]).toEqual([true, 0]));
  expect(sent).toBeLessThan(maxUnreadStreamBytes + 4 * mebibyte);
});

test('a search page is refused once its content would pass 64 MiB', async () => {
  const server = await testServer();
  const content = 'x'.repeat(8 * mebibyte);
  for (const dataId of 'abcdefghi') await server.core.configs.publish({ ...keyNamed(dataId), content }, author);
  const search = (pageSize: number) =>
    nacosHttp(server)('GET', '/v1/cs/configs', { query: { search: 'blur', dataId: '', group: '', pageSize } });
  expect(await search(9)).toMatchObject({ status: 400, text: expect.stringContaining('smaller pageSize') });
  expect((await search(8)).json.pageItems.length).toBe(8);
});
