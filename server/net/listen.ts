import { once } from 'node:events';
import type { AddressInfo, Server, Socket } from 'node:net';
import { ConfdeskError, reasonFor, systemCode } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

/** Thousands of clients reconnect at once after a restart. */
const backlog = 4096;

export interface Listening {
  readonly port: number;
  /** Stops accepting and cuts every connection. Safe to call twice. */
  close(): Promise<void>;
}

/** Binds a server; port 0 takes a free one. */
export async function listen(server: Server, host: string, port: number): Promise<Listening> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  try {
    await once(server.listen({ host, port, backlog }), 'listening');
  } catch (cause) {
    const message =
      systemCode(cause) === 'EADDRINUSE'
        ? say('net.port-taken', { port })
        : say('net.port-refused', { port, reason: reasonFor(cause) });
    throw new ConfdeskError('port-taken', message, { port }, { cause });
  }
  // A failed accept, such as for lack of file handles, loses one connection and must not end the process.
  server.on('error', () => undefined);
  let closed: Promise<unknown> | undefined;
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      // In later versions of Node, an HTTP/2 server's `close` no longer returns the server.
      closed ??= new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

/** A socket's address, with IPv4 in its plain form. */
export function addressOf(socket: Pick<Socket, 'remoteAddress'>): string {
  const address = socket.remoteAddress ?? '';
  return address.startsWith('::ffff:') ? address.slice('::ffff:'.length) : address;
}
