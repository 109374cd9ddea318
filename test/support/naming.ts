import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { instanceDefaults, type Instance } from '../../server/model/service.ts';

export const serviceNamed = (name: string, namespace = 'public', group = 'DEFAULT_GROUP') => ({
  namespace,
  group,
  name,
});

export const instanceAt = (port: number, more: Partial<Instance> = {}): Instance => ({
  ...instanceDefaults,
  ip: '127.0.0.1',
  port,
  ...more,
});

export const portsOf = (instances: readonly { port: number }[]) =>
  instances.map(({ port }) => port).sort((a, b) => a - b);

/** Something for a persistent instance's probes to reach. */
export async function probeTarget(closeWith: (close: () => void) => void = onTestFinished) {
  const server = createServer((socket) => {
    target.probes++;
    socket.on('data', (bytes) => (target.bytes += bytes.length)).on('error', () => undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => void server.close();
  const target = { port: (server.address() as AddressInfo).port, probes: 0, bytes: 0, close };
  closeWith(close);
  return target;
}

/** Receives pushes as a 1.x SDK does. */
export async function udpReceiver(address = '127.0.0.1', port = 0) {
  const socket = createSocket('udp4');
  await once(socket.bind(port, address), 'listening');
  onTestFinished(() => void socket.close());
  const receiver = { port: socket.address().port, lists: [] as any[], zipped: false, acknowledging: true };
  socket.on('message', (bytes, from) => {
    receiver.zipped = bytes[0] === 0x1f;
    const { type, data, lastRefTime } = JSON.parse((receiver.zipped ? gunzipSync(bytes) : bytes).toString());
    if (type === 'dom') receiver.lists.push(JSON.parse(data));
    const ack = JSON.stringify({ type: 'push-ack', lastRefTime: String(lastRefTime), data: '' });
    if (receiver.acknowledging) socket.send(ack, from.port, from.address);
  });
  return receiver;
}
