import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { ConfdeskError, reasonFor, systemCode } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

/** Thousands of clients reconnect at once after a restart. */
const backlog = 4096;
/** `localhost` may resolve to either, so a port on one is opened on both. */
const loopbacks = ['127.0.0.1', '::1'];
/** The kernel accepts a loopback connection at once, but older Windows takes seconds to refuse one. */
const probeTimeoutMs = 100;
const freePortTries = 20;

export interface Listening {
  readonly port: number;
  /** Stops accepting and cuts every connection. Safe to call twice. */
  close(): Promise<void>;
}

/** Binds a server; port 0 takes a free one. `127.0.0.1` and `::1` each stand for both, where the machine has both. */
export async function listen(server: Server, host: string, port: number): Promise<Listening> {
  const twinHost = loopbacks.includes(host) ? loopbacks.find((other) => other !== host) : undefined;
  // Only Linux refuses to bind one address beside a program on the wildcard address. Elsewhere the bind would succeed
  // and take that program's clients.
  if (twinHost !== undefined && port !== 0 && process.platform !== 'linux') {
    if ((await Promise.all(loopbacks.map((one) => answers(one, port)))).includes(true)) throw portTaken(port);
  }
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  const bound = await bindBoth(server, host, twinHost, port).catch((cause: unknown) => {
    throw portTaken(port, cause);
  });
  let closed: Promise<unknown> | undefined;
  return {
    port: portOf(server),
    async close() {
      closed ??= Promise.all(bound.map(stopAccepting));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

/** The twin only accepts connections, and hands them to `server`. */
async function bindBoth(server: Server, host: string, twinHost: string | undefined, port: number): Promise<Server[]> {
  for (let attempt = 1; ; attempt++) {
    await bind(server, host, port);
    if (twinHost === undefined) return [server];
    const { allowHalfOpen } = server as Server & { allowHalfOpen: boolean };
    const twin = createServer({ allowHalfOpen, noDelay: true }, (socket) => server.emit('connection', socket));
    try {
      await bind(twin, twinHost, portOf(server));
      return [server, twin];
    } catch (error) {
      // Any other failure means that the machine lacks this address.
      if (systemCode(error) !== 'EADDRINUSE') return [server];
      await stopAccepting(server);
      if (port !== 0 || attempt === freePortTries) throw error;
    }
  }
}

async function bind(server: Server, host: string, port: number): Promise<void> {
  await once(server.listen({ host, port, backlog }), 'listening');
  // A failed accept, such as for lack of file handles, loses one connection and must not end the process.
  server.on('error', () => undefined);
}

/** In later versions of Node, an HTTP/2 server's `close` no longer returns the server. */
function stopAccepting(server: Server): Promise<unknown> {
  return new Promise((resolve) => server.close(resolve));
}

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

function answers(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port });
    const settle = (answered: boolean): void => {
      socket.destroy();
      resolve(answered);
    };
    // A socket that is given the probed port as its own connects to itself.
    socket.on('connect', () => settle(socket.localPort !== port)).on('error', () => settle(false));
    // After a busy spell timers run before I/O, so an answer that is waiting gets one more turn.
    socket.setTimeout(probeTimeoutMs, () => setImmediate(settle, false));
  });
}

function portTaken(port: number, cause?: unknown): ConfdeskError {
  const message =
    cause === undefined || systemCode(cause) === 'EADDRINUSE'
      ? say('net.port-taken', { port })
      : say('net.port-refused', { port, reason: reasonFor(cause) });
  return new ConfdeskError('port-taken', message, { port }, { cause });
}

/**
 * A socket's address, with IPv4 in its plain form. `::1` is given as `127.0.0.1`, so that an app is the same client,
 * and gets the same gray release, whichever of them its `localhost` resolves to.
 */
export function addressOf(socket: Pick<Socket, 'remoteAddress'>): string {
  const address = socket.remoteAddress ?? '';
  if (address === '::1') return '127.0.0.1';
  return address.startsWith('::ffff:') ? address.slice('::ffff:'.length) : address;
}
