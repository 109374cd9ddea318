import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freeNacosPort, grpcOffset, loopbackPort } from './ports.ts';

/** What begins a config read or listen on the wire. Neither protocol compresses these bytes. */
const configRequest = /ConfigQueryRequest|ConfigBatchListenRequest|GET \/nacos\/v1\/cs\/configs|\/configs\/listener/g;

/** A TCP relay in front of a server's two ports, which counts a client's reads and listens without trusting the server. */
export async function startRequestCounter(address: string) {
  const [port, serverPort] = [await freeNacosPort(), loopbackPort(address)];
  const sent = new Map<Socket, string>();

  const relays = [0, grpcOffset].map((offset) =>
    createServer((client) => {
      const server = connect(serverPort + offset, '127.0.0.1');
      sent.set(client, '');
      client.on('data', (bytes) => sent.set(client, sent.get(client) + bytes.toString('latin1')));
      client.on('error', () => undefined).on('close', () => server.destroy());
      server.on('error', () => client.destroy());
      client.pipe(server).pipe(client);
    }).listen(port + offset, '127.0.0.1'),
  );
  await Promise.all(relays.map((relay) => once(relay, 'listening')));

  return {
    address: `127.0.0.1:${port}`,
    count: (pattern = configRequest) => [...sent.values()].join('\n').match(pattern)?.length ?? 0,
    async close() {
      for (const client of sent.keys()) client.destroy();
      await Promise.all(relays.map((relay) => once(relay.close(), 'close')));
    },
  };
}
