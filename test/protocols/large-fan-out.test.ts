import { once } from 'node:events';
import { expect, test } from 'vitest';
import { bytesInFlight, maxInFlightBytes } from '../../server/net/memory-budget.ts';
import { grpcFrame, rawGrpc, rawSocket } from '../reliability/raw-clients.ts';
import { collectGarbage } from '../support/garbage.ts';
import { testServer } from '../support/server.ts';
import { transports } from './transports.ts';

const content = '配置'.repeat(1_700_000);
const bytes = Buffer.byteLength(content);
const readers = Math.ceil(maxInFlightBytes / bytes) + 5;

const slowReaders = {
  async http(server) {
    const socket = await rawSocket(
      server.port,
      'GET /nacos/v1/cs/configs?dataId=a&group=DEFAULT_GROUP HTTP/1.1\r\n\r\n',
    );
    await once(socket, 'readable');
    expect(String(socket.read(12))).toBe('HTTP/1.1 200');
    return socket;
  },
  async grpc(server) {
    const { session, setUp, statusOf } = await rawGrpc(server, { initialWindowSize: 0 });
    await setUp();
    expect(await statusOf(grpcFrame('ConfigQueryRequest', { dataId: 'a', group: 'DEFAULT_GROUP' }))).toBe(0);
    return session;
  },
};

test.each(['http', 'grpc'])('over %s, all the readers of a large config share one copy of it', async (protocol) => {
  const server = await testServer();
  const client = await transports[protocol](server);
  await client.publish({ dataId: 'a' }, content);
  const first = await slowReaders[protocol](server);
  // The copy is remembered weakly, and must last for as long as a reader waits for it.
  collectGarbage();
  const others = await Promise.all(Array.from({ length: readers }, () => slowReaders[protocol](server)));
  expect(Math.round(bytesInFlight() / bytes)).toBe(1);
  expect((await client.get({ dataId: 'a' })).content === content).toBe(true);

  await client.publish({ dataId: 'a' }, `${content}!`);
  expect((await client.get({ dataId: 'a' })).content === `${content}!`).toBe(true);
  for (const connection of [first, ...others]) connection.destroy();
  await expect.poll(bytesInFlight).toBe(0);
});
