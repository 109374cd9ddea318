import { once } from 'node:events';
import { connect } from 'node:http2';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { grpcChannel, grpcConnection } from '../support/grpc.ts';
import { author, eventually, keyNamed, md5, steadyTimeouts, testServer } from '../support/server.ts';

const key = { dataId: 'app.yaml', group: 'DEFAULT_GROUP', tenant: '' };
const listen = (connection, heldMd5 = '', on = true) =>
  connection.call('ConfigBatchListenRequest', { listen: on, configListenContexts: [{ ...key, md5: heldMd5 }] });
const publish = (server, content, gray?) =>
  server.core.configs.publish({ ...keyNamed('app.yaml'), content, gray }, author);

afterEach(() => void vi.useRealTimers());

test('the handshake comes first, and announces nothing that is not served', async () => {
  const server = await testServer();
  const { call } = grpcChannel(server);
  expect((await call('ServerCheckRequest')).body).toMatchObject({
    connectionId: expect.stringMatching(/^\d+_127\.0\.0\.1_\d+$/),
    supportAbilityNegotiation: true,
  });
  expect(await call('ConfigQueryRequest', key)).toMatchObject({ type: 'ErrorResponse', body: { errorCode: 301 } });

  const connection = await grpcConnection(server);
  for (const ability of ['lock', 'mcp', 'agent']) expect(connection.abilities).not.toHaveProperty(ability);
  expect(await connection.call('HealthCheckRequest')).toMatchObject({
    type: 'HealthCheckResponse',
    body: { success: true },
  });
});

test('a request that reaches no handler gets an ErrorResponse; other failures keep their type', async () => {
  const { call } = await grpcConnection(await testServer());
  expect((await call('LockOperationRequest')).body.errorCode).toBe(302);
  for (const body of ['{"dataId":', '[]', '"\xff"']) {
    expect(await call('ConfigQueryRequest', Buffer.from(body, 'latin1'))).toMatchObject({
      type: 'ErrorResponse',
      body: { errorCode: 502 },
    });
  }
  await expect(call('X', {}, {}, '/Other/method')).rejects.toThrow(/UNIMPLEMENTED/);
  expect(await call('ConfigQueryRequest', { ...key, tenant: null, tag: null })).toEqual({
    type: 'ConfigQueryResponse',
    body: {
      resultCode: 500,
      errorCode: 300,
      success: false,
      message: 'config data not exist',
      lastModified: 0,
      beta: false,
    },
  });
  expect((await call('ConfigQueryRequest', { ...key, dataId: {} })).body).toMatchObject({
    errorCode: 400,
    lastModified: 0,
    message: expect.stringMatching(/^Param check invalid:/),
  });
  expect((await call('ConfigPublishRequest', { ...key, content: 'half \ud83d' })).body.errorCode).toBe(400);
});

test('compressed requests are read', async () => {
  const server = await testServer();
  const { call } = await grpcConnection(server, { channelOptions: { 'grpc.default_compression_algorithm': 2 } });
  await call('ConfigPublishRequest', { ...key, content: 'a'.repeat(5000), additionMap: { type: null } });
  expect((await call('ConfigQueryRequest', key)).body.md5).toBe(md5('a'.repeat(5000)));
});

test.each([
  ['an oversized message at its prefix', [0, 4, 0, 0, 1], '8'],
  ['bytes that are not protobuf', [0, 0, 0, 0, 2, 0x12, 0x7f], '13'],
])('refuses %s', async (_what, bytes, status) => {
  const session = connect(`http://127.0.0.1:${(await testServer()).grpcPort}`).on('error', () => undefined);
  onTestFinished(() => session.destroy());
  const stream = session.request({ ':method': 'POST', ':path': '/Request/request' }).on('error', () => undefined);
  stream.write(Buffer.from(bytes));
  expect((await once(stream, 'response'))[0]['grpc-status']).toBe(status);
});

test('only Java hears the tag, because it breaks Go and Python', async () => {
  const server = await testServer();
  const go = await grpcConnection(server);
  const java = await grpcConnection(server, { clientVersion: 'Nacos-Java-Client:v2.5.1' });
  await go.call('ConfigPublishRequest', { ...key, content: 'a', additionMap: { tag: 'blue' } });
  expect((await java.call('ConfigQueryRequest', { ...key, tag: 'blue' })).body.tag).toBe('blue');
  expect((await go.call('ConfigQueryRequest', { ...key, tag: 'blue' })).body).not.toHaveProperty('tag');
});

test('three connections from one address are three clients, and a gray release or fault can pick one', async () => {
  const server = await testServer();
  const connections = [
    await grpcConnection(server),
    await grpcConnection(server),
    await grpcConnection(server, { labels: { app_zone: 'eu' } }),
  ];
  const { id } = server.core.clients.list()[1];
  const picked = [{ label: 'ClientId', operator: 'in' as const, values: [id] }];
  await publish(server, 'formal');
  await publish(server, 'picked', { name: 'one', priority: 1, rule: picked });
  await publish(server, 'europe', {
    name: 'eu',
    priority: 1,
    rule: [{ label: 'zone', operator: 'in', values: ['eu'] }],
  });
  const contents = await Promise.all(
    connections.map(async ({ call }) => (await call('ConfigQueryRequest', key)).body.content),
  );
  expect(contents).toEqual(['formal', 'picked', 'europe']);
  server.core.faults.add({ kind: 'block-grpc' }, picked);
  await eventually(() => expect(connections.map(({ ended }) => ended)).toEqual([false, true, false]));
});

test('an unacknowledged push is sent again, until it is acknowledged', async () => {
  steadyTimeouts();
  const server = await testServer();
  const connection = await grpcConnection(server);
  connection.acknowledging = false;
  await listen(connection);
  await publish(server, 'a');
  await eventually(() => expect(connection.pushes).toHaveLength(1));
  expect(connection.pushes[0].body).toEqual({ ...key, headers: {}, module: 'config', requestId: '1' });
  connection.acknowledging = true;
  vi.advanceTimersByTime(3000);
  const outcomes = () =>
    server.core.clients
      .list()[0]
      .exchanges.filter(({ kind }) => kind === 'push')
      .map(({ outcome }) => outcome);
  await eventually(() => expect(outcomes()).toEqual(['failed', 'ok']));
});

test('a push that is acknowledged but not acted on is sent again, because Go and Python can forget one', async () => {
  steadyTimeouts();
  const server = await testServer();
  const connection = await grpcConnection(server);
  await listen(connection);
  await publish(server, 'a');
  await eventually(() => expect(connection.pushes).toHaveLength(2));
});

test('reminders reach every key of a client that acts on one push at a time, as Go can', async () => {
  steadyTimeouts();
  const server = await testServer();
  const connection = await grpcConnection(server);
  const dataIds = ['a', 'b', 'c', 'd', 'e'];
  const report = (ids: string[], held: string) =>
    connection.call('ConfigBatchListenRequest', {
      configListenContexts: ids.map((dataId) => ({ ...key, dataId, md5: held })),
    });
  await report(dataIds, '');
  const caughtUp = new Set<string>();
  let busy = false;
  connection.stream.on('data', ({ body: { dataId } }) => {
    if (busy || !dataId) return;
    busy = true;
    caughtUp.add(dataId);
    void report([dataId], md5('x')).catch(() => undefined);
    setTimeout(() => (busy = false), 20);
  });
  await Promise.all(
    dataIds.map((dataId) => server.core.configs.publish({ ...keyNamed(dataId), content: 'x' }, author)),
  );
  await eventually(() => (vi.advanceTimersByTime(20), expect(caughtUp.size).toBe(dataIds.length)));
});

test('a change back to the reported content is pushed too, since the client may have fetched in between', async () => {
  steadyTimeouts();
  const server = await testServer();
  await publish(server, 'a');
  const connection = await grpcConnection(server);
  await listen(connection, md5('a'));
  // No time passes, so neither push can be a reminder.
  for (const content of ['b', 'a']) await Promise.all([once(connection.stream, 'data'), publish(server, content)]);
  expect(connection.pushes.map(({ body }) => body.dataId)).toEqual([key.dataId, key.dataId]);
});

test('unlistening and disconnecting leave no watcher', async () => {
  const server = await testServer();
  const [first, second] = [await grpcConnection(server), await grpcConnection(server)];
  await Promise.all([listen(first), listen(first), listen(second)]);
  expect(server.core.hub.size).toBe(2);
  await listen(first, '', false);
  second.close();
  await eventually(() =>
    expect([
      server.core.hub.size,
      server.core.clients.count,
      server.core.clients.listenersOf(keyNamed('app.yaml')).size,
    ]).toEqual([0, 1, 0]),
  );
});

test('a silent connection is probed, and closed only if it does not answer', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const server = await testServer();
  const [alive, paused] = [await grpcConnection(server), await grpcConnection(server)];
  paused.acknowledging = false;
  vi.advanceTimersByTime(21_000);
  await eventually(() =>
    expect([alive, paused].map(({ pushes }) => pushes[0]?.type)).toEqual([
      'ClientDetectionRequest',
      'ClientDetectionRequest',
    ]),
  );
  await alive.call('HealthCheckRequest');
  vi.advanceTimersByTime(6000);
  await eventually(() => expect([alive.ended, paused.ended]).toEqual([false, true]));
});
