import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { gunzipSync } from 'node:zlib';
import { Link } from '../../../server/client/link.ts';
import { RpcClient } from '../../../server/client/rpc-client.ts';

/** A naming connection, made by Confdesk's own client, which reads large lists faster than `GrpcClient`. */
export class GrpcNamingClient {
  /** How many instances the latest push listed. */
  pushed = 0;
  readonly #link: Link;
  readonly #rpc: RpcClient;

  constructor(port: number) {
    this.#link = new Link({ serverAddr: `127.0.0.1:${port}`, protocol: 'grpc' });
    this.#rpc = new RpcClient(this.#link, 'naming', {
      onPush: ({ body }: any) => ((this.pushed = body.serviceInfo.hosts.length), {}),
      onConnected: () => undefined,
    });
  }

  call(type: string, serviceName: string, fields: object = {}): Promise<any> {
    return this.#rpc.request(type, { serviceName, ...fields });
  }

  async count(service: string): Promise<number> {
    return (await this.call('ServiceQueryRequest', service)).serviceInfo.hosts.length;
  }

  close(): void {
    this.#link.close();
    this.#rpc.close();
  }
}

/** The port on which a 1.x SDK takes pushes. */
export class UdpSubscriber {
  /** How many instances the latest push listed. */
  pushed = 0;
  readonly #socket = createSocket('udp4').bind(0, '127.0.0.1');
  readonly port = once(this.#socket, 'listening').then(() => this.#socket.address().port);

  constructor() {
    this.#socket.on('message', (bytes, from) => {
      const text = gunzipSync(bytes).toString('latin1');
      this.pushed = text.split('"healthy').length - 1;
      this.#socket.send(/"lastRefTime":\d+/.exec(text)![0], from.port, from.address);
    });
  }

  close(): void {
    this.#socket.close();
  }
}
