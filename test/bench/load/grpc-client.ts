import { eventually } from '../../compat/support/eventually.ts';
import { md5 } from '../../compat/support/open-api.ts';
import { grpcOffset } from '../../compat/support/ports.ts';
import { expectContent, group, type Content } from './configs.ts';
import { Http2Connection, type StreamListener } from './http2-connection.ts';
import { encode, messageReader } from './payload.mjs';

const callHeaders = (path: string) => [
  ...[':method POST', ':scheme http', ':authority 127.0.0.1', `:path ${path}`],
  ...['content-type application/grpc', 'te trailers'],
];
const unaryHeaders = callHeaders('/Request/request');

/** The streams of one HTTP/2 connection. */
export interface Streams<Stream = any> {
  open(fields: readonly string[], listener: StreamListener): Stream;
  write(stream: Stream, bytes: Buffer, isLast?: boolean): void;
  close(): void;
}

/** One Nacos gRPC connection, speaking as a 2.x SDK does. Each call throws unless the answer is right. */
export class GrpcClient {
  readonly #connection: Streams;
  #waiting: { resolve(): void; reject(error: Error): void } | undefined;

  constructor(httpPort: number, Connection: new (port: number) => Streams = Http2Connection) {
    this.#connection = new Connection(httpPort + grpcOffset);
  }

  async register(): Promise<this> {
    await this.call('ServerCheckRequest');
    const send = (type: string, body: object) => this.#connection.write(pushes, encode(type, body));
    const pushes = this.#connection.open(callHeaders('/BiRequestStream/requestBiStream'), {
      data: messageReader((type: string, { requestId }: { requestId?: string }) => {
        if (requestId) send(type.replace(/Request$/, 'Response'), { resultCode: 200, errorCode: 0, requestId });
        if (type === 'ConfigChangeNotifyRequest') this.#waiting?.resolve();
      }),
      ended: () => this.#waiting?.reject(new Error('The push stream ended.')),
    });
    const labels = { source: 'sdk', module: 'config', AppName: 'confdesk-bench' };
    send('ConnectionSetupRequest', { clientVersion: 'Nacos-Java-Client:v2.2.3', tenant: '', labels });
    // The setup gets no answer, but this fails until it has been handled.
    await eventually(() => this.call('HealthCheckRequest'), { timeoutMs: 10_000, intervalMs: 5 });
    return this;
  }

  call(type: string, body: object = {}, headers?: object): Promise<any> {
    return new Promise((resolve, reject) => {
      let reply: any;
      const id = this.#connection.open(unaryHeaders, {
        data: messageReader((_type: string, message: any) => (reply = message)),
        ended() {
          if (reply?.resultCode === 200) resolve(reply);
          else reject(new Error(`${type} got ${reply ? `${reply.errorCode}: ${reply.message}` : 'no answer.'}`));
        },
      });
      this.#connection.write(id, encode(type, body, headers), true);
    });
  }

  async read(dataId: string, expected: Content): Promise<void> {
    expectContent(dataId, (await this.call('ConfigQueryRequest', { dataId, group, tenant: '' })).content, expected);
  }

  async listen(dataId: string, held: Content): Promise<void> {
    const configListenContexts = [{ dataId, group, tenant: '', md5: md5(held.text) }];
    const reply = await this.call('ConfigBatchListenRequest', { listen: true, configListenContexts });
    if (reply.changedConfigs.length) throw new Error(`A listen reported ${dataId} as changed, which it was not.`);
  }

  nextPush(): Promise<void> {
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  close(): void {
    this.#connection.close();
  }
}
