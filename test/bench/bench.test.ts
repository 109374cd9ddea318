import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { testServer } from '../support/server.ts';
import { GrpcClient } from './load/grpc-client.ts';
import { HttpConnection } from './load/http-connection.ts';
import { medianOutcome, toMarkdown, toRows } from './report.ts';
import { bareNode, peer } from './targets.ts';
import { loadWorkloads, runWorkload } from './workload.ts';

async function mockServer(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

async function runBriefly(name: string, port: number) {
  const [workload] = await loadWorkloads([name]);
  const server = { port, stop: async () => {} };
  return runWorkload(workload!, { target: bareNode, server, warmupSeconds: 0, seconds: 0.05 });
}

test.for(['publish', 'http-push', 'grpc-push', 'one-writer'])(
  'the %s workload accepts the answers of Confdesk',
  async (name) => {
    const outcome = await runBriefly(name, (await testServer()).port);
    expect(outcome).toEqual({ figures: expect.arrayContaining([expect.any(Number)]) });
  },
);

test('a server that starts to give wrong content under load gets no figure', async () => {
  const stored = new Map<string | null, string | null>();
  let reads = 0;
  const port = await mockServer(async (request, response) => {
    const form = new URLSearchParams(request.url!.split('?')[1] ?? (await request.toArray()).join(''));
    if (request.method === 'POST') stored.set(form.get('dataId'), form.get('content'));
    response.end(request.method === 'POST' ? 'true' : ++reads > 1000 ? 'stale' : stored.get(form.get('dataId')));
  });
  expect(await runBriefly('http-read', port)).toEqual({ error: expect.stringContaining('Wrong content') });
});

test('the gRPC generator sends a request of several frames, and fails on a refusal or a closed connection', async () => {
  const server = await testServer();
  const client = await new GrpcClient(server.port).register();
  onTestFinished(() => client.close());
  const key = { dataId: 'large', group: 'G' };
  await expect(client.call('ConfigQueryRequest', key)).rejects.toThrow('config data not exist');
  const content = '0123456789'.repeat(4000);
  await client.call('ConfigPublishRequest', { ...key, content });
  expect((await client.call('ConfigQueryRequest', key)).content).toBe(content);
  await Promise.all([expect(client.nextPush()).rejects.toThrow('ended'), server.close()]);
});

test('the load generator reads chunked replies, and reconnects when asked to', async () => {
  const port = await mockServer(async (_request, response) => {
    response.setHeader('Connection', 'close').write('one\r\n0\r\n\r\n');
    await nextTurn();
    response.end('two');
  });
  const connection = new HttpConnection(port);
  for (let turn = 0; turn < 2; turn++) {
    const reply = await connection.send('GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n');
    expect(reply).toEqual({ status: 200, body: 'one\r\n0\r\n\r\ntwo' });
  }
});

test.for(['nacos.invalid:8848', '127.0.0.1.invalid:8848', '127.0.0.1', '127.0.0.1:65000'])(
  'the peer %s is refused',
  (where) => {
    expect(() => peer('other', where)).toThrow('not a loopback address and port');
  },
);

test('a ratio above 1 means that the first server did better, whichever way the figure runs', () => {
  const metrics = [
    { label: 'Reads', unit: 'per second', better: 'higher' },
    { label: 'Delay', unit: 'ms', better: 'lower' },
  ] as const;
  const results = new Map([
    ['A', new Map([['load', { figures: [3000, 4] }]])],
    ['B', new Map([['load', { figures: [1000, 2] }]])],
  ]);
  const table = toMarkdown(toRows([{ name: 'load', metrics: [...metrics] }], results), ['A', 'B']);
  expect(table).toContain('| Reads (per second) | 3,000 | 1,000 (3x) |\n| Delay (ms) | 4 | 2 (0.5x) |');
});

test('each figure is the median of its rounds, unless a round failed', () => {
  const rounds = [{ figures: [90, 1] }, { figures: [10, 2] }, { figures: [20, 3] }];
  expect(medianOutcome(rounds)).toEqual({ figures: [20, 2] });
  expect(medianOutcome([...rounds, { error: 'Wrong content' }])).toEqual({ error: 'Wrong content' });
});
