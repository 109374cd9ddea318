/** Clients that do only part of what a protocol asks. */
import { once } from 'node:events';
import { connect as connectHttp2, type Settings } from 'node:http2';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { frameMessage } from '../../server/net/grpc-frames.ts';
import { encodePayload, streamPath, unaryPath } from '../../server/wire/nacos-payload.ts';

const ignore = () => undefined;

/** Resolves once the parts are sent or the server has hung up. It reads nothing until it is resumed. */
export async function rawSocket(port: number, ...parts: (string | Buffer)[]) {
  const socket = connect(port, '127.0.0.1').on('error', ignore).pause();
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  for (const part of parts) await new Promise((sent) => socket.write(part, sent));
  return socket;
}

export const grpcFrame = (type: string, body: object) => frameMessage(encodePayload(type, body));

/** With `initialWindowSize: 0` the server can send it headers and no message. */
export async function rawGrpc({ grpcPort }: { grpcPort: number }, settings: Settings = {}) {
  const session = connectHttp2(`http://127.0.0.1:${grpcPort}`, { settings, maxSessionMemory: 4096 });
  session.on('error', ignore);
  onTestFinished(() => session.destroy());
  await once(session, 'connect');
  const open = (path = unaryPath) => session.request({ ':method': 'POST', ':path': path }).on('error', ignore);
  const headersOf = async (bytes: Buffer) => (await once(open().end(bytes), 'response'))[0];
  return {
    session,
    open,
    /** A call that fails has its status in the headers. */
    statusOf: async (bytes: Buffer) => Number((await headersOf(bytes))['grpc-status'] ?? 0),
    async setUp() {
      open(streamPath).write(grpcFrame('ConnectionSetupRequest', { labels: { module: 'config' } }));
      await headersOf(grpcFrame('HealthCheckRequest', {}));
    },
  };
}
