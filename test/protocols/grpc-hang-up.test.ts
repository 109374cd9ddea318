import { once } from 'node:events';
import { connect } from 'node:http2';
import { expect, test } from 'vitest';
import { frameMessage } from '../../server/net/grpc-frames.ts';
import { encodePayload, streamPath, unaryPath } from '../../server/wire/nacos-payload.ts';
import { eventually, testServer } from '../support/server.ts';

test('a client that leaves in the middle of a call does not freeze the server', async () => {
  const server = await testServer();
  const session = connect(`http://127.0.0.1:${server.grpcPort}`);
  const open = (path: string) => session.request({ ':method': 'POST', ':path': path }).on('error', () => undefined);
  const stream = open(streamPath);
  stream.write(frameMessage(encodePayload('ConnectionSetupRequest', { abilityTable: {} })));
  await once(stream, 'data');

  // The request and the resets of both streams reach the server in one read.
  open(unaryPath).end(frameMessage(encodePayload('HealthCheckRequest', {})));
  session.destroy();
  await eventually(() => expect(server.core.clients.count).toBe(0));
});
