import { createSocket, type Socket } from 'node:dgram';
import { isIPv6 } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { Core } from '../../../core/index.ts';
import type { View } from '../../../core/registry/model.ts';
import { reasonFor } from '../../../model/errors.ts';
import { say, type Message } from '../../../model/messages/message.ts';
import type { ServiceInfo } from '../../../wire/nacos-service-info.ts';
import { groupedServiceInfo, sharedAmongClients, type Listing } from './service-info.ts';
import { unacknowledged } from '../../wire-log.ts';

const ackTimeoutMs = 3000;
const gzipFromBytes = 1024;
const maxDatagramBytes = 65_507;

export interface UdpTarget {
  /** Where the subscription came from. Never one that the request names, or anyone could aim our datagrams. */
  readonly address: string;
  readonly port: number;
  /** Where the subscription arrived, so that nothing is opened beyond the addresses that the server listens on. */
  readonly localAddress: string;
}

interface Datagram {
  /** Despite its name, the outer `lastRefTime` only pairs a push with its acknowledgement. */
  readonly id: number;
  readonly bytes: Buffer;
}

const pushers = new WeakMap<Core, UdpPusher>();

export function udpPusherOf(core: Core): UdpPusher {
  let pusher = pushers.get(core);
  if (!pusher) pushers.set(core, (pusher = new UdpPusher(core)));
  return pusher;
}

/** For when the HTTP port closes. Clients subscribe anew with their next request. */
export function stopUdpPushes(core: Core): void {
  const { services, subscriptions } = core.registry;
  for (const subscription of services.list().flatMap((service) => [...service.subscriptions.values()])) {
    if (subscription.transport === 'datagram') subscriptions.remove(subscription);
  }
  pushers.get(core)?.close();
}

/** Pushes to 1.x clients. It opens no socket until the first push. */
class UdpPusher {
  private readonly sockets = new Map<string, Socket>();
  private readonly awaitingAck = new Map<string, (problem?: Message) => void>();
  private readonly datagramOf = sharedAmongClients((...list) => this.encode(groupedServiceInfo(...list)));
  private lastId = 0;

  constructor(private readonly core: Core) {}

  /** Resolves with what went wrong, if anything. */
  push({ address, port, localAddress }: UdpTarget, listing: Listing, view: View): Promise<Message | undefined> {
    const { id, bytes } = this.datagramOf(this.core, listing, view);
    if (bytes.length > maxDatagramBytes) return Promise.resolve(say('services.datagram-too-large'));
    return new Promise((resolve) => {
      const ackId = `${address} ${port} ${id}`;
      const settle = (problem?: Message): void => {
        clearTimeout(timer);
        this.awaitingAck.delete(ackId);
        resolve(problem);
      };
      const timer = setTimeout(settle, ackTimeoutMs, unacknowledged);
      this.awaitingAck.set(ackId, settle);
      this.socketOn(localAddress).send(bytes, port, address, (error) => {
        if (error) settle(say('services.datagram-unsent', { reason: reasonFor(error) }));
      });
    });
  }

  close(): void {
    for (const socket of this.sockets.values()) socket.close();
    this.sockets.clear();
    for (const settle of this.awaitingAck.values()) settle(unacknowledged);
  }

  private encode(info: ServiceInfo): Datagram {
    const id = (this.lastId = Math.max(this.lastId + 1, Date.now()));
    const plain = Buffer.from(JSON.stringify({ type: 'dom', data: JSON.stringify(info), lastRefTime: id }));
    return { id, bytes: plain.length < gzipFromBytes ? plain : gzipSync(plain, { level: 1 }) };
  }

  private socketOn(localAddress: string): Socket {
    let socket = this.sockets.get(localAddress);
    if (socket) return socket;
    socket = createSocket(isIPv6(localAddress) ? 'udp6' : 'udp4');
    // Windows reports a closed port on the other side as an error here; the push then times out.
    socket.on('error', () => undefined);
    socket.on('message', (message, { address, port }) => {
      // Java and Go send the id as a string, and Node as a number.
      const id = /"lastRefTime"\s*:\s*"?(\d+)/.exec(message.toString('latin1'))?.[1];
      this.awaitingAck.get(`${address} ${port} ${id ?? ''}`)?.();
    });
    this.sockets.set(localAddress, socket.bind(0, localAddress));
    return socket;
  }
}
