import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freeNacosPort } from '../compat/support/ports.ts';

export type Relay = Awaited<ReturnType<typeof startRelay>>;

/** The link to a team's server: it carries both of its ports, records what is sent, and can fail. The caller closes it. */
export async function startRelay(team: { port: number }, { grpc = true, delayMs = 0 } = {}) {
  const port = await freeNacosPort();
  const sockets = new Set<Socket>();
  const sent: Buffer[][] = [];
  let mode: 'open' | 'cut' | 'hanging' = 'open';
  const later = (step: () => void) => (delayMs > 0 ? setTimeout(step, delayMs / 2) : step());
  const track = (socket: Socket) => sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));

  const carry = (offset: number) => (near: Socket) => {
    track(near);
    if (mode === 'cut') near.destroy();
    if (mode !== 'open') return;
    const far = connect({ host: '127.0.0.1', port: team.port + offset, noDelay: true });
    const chunks: Buffer[] = [];
    track(far);
    sent.push(chunks);
    near.on('data', (chunk: Buffer) => chunks.push(chunk));
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      from.on('data', (chunk) => mode === 'open' && later(() => to.write(chunk)));
      from.on('close', () => later(() => to.destroy()));
    }
  };
  const listeners = (grpc ? [0, 1000] : [0]).map((offset) =>
    createServer({ noDelay: true }, carry(offset)).listen(port + offset, '127.0.0.1'),
  );
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  const text = () => sent.map((chunks) => Buffer.concat(chunks).toString('latin1')).join('\n');

  return {
    port,
    address: `127.0.0.1:${port}`,
    text,
    /** Every kind of HTTP request and gRPC message that went to the team's server. */
    operations: () =>
      [...new Set(text().match(/(GET|POST|PUT|DELETE) \/[^ ?]*|(?<![A-Za-z])(?!Bi)[A-Z][A-Za-z]+?Request/g))].sort(),
    connections: () => sockets.size / 2,
    set(next: typeof mode) {
      if (next === 'cut' || (next === 'open' && mode === 'hanging')) dropAll();
      mode = next;
    },
    close() {
      dropAll();
      for (const listener of listeners) listener.close();
    },
  };
}

/** Logins, reads, listens and subscriptions, with what it takes to keep a connection. */
export const harmlessOperations = [
  'POST /nacos/v1/auth/users/login',
  'POST /nacos/v3/auth/user/login',
  'GET /nacos/v1/console/server/state',
  'GET /nacos/v1/console/server/state/follow-chain',
  'GET /nacos/v1/cs/configs',
  'POST /nacos/v1/cs/configs/listener',
  'GET /nacos/v1/ns/instance/list',
  'GET /nacos/v1/ns/service/list',
  'ServerCheckRequest',
  'ConnectionSetupRequest',
  'HealthCheckRequest',
  'ConfigQueryRequest',
  'ConfigBatchListenRequest',
  'SubscribeServiceRequest',
  'ServiceListRequest',
];
