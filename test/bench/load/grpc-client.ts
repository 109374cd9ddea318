import { connect, type ClientHttp2Session } from 'node:http2';
import { eventually } from '../../compat/support/eventually.ts';
import { md5 } from '../../compat/support/open-api.ts';
import { grpcOffset } from '../../compat/support/ports.ts';
import { expectContent, group, type Content } from './configs.ts';
import { encode, onMessage } from './payload.mjs';

const callHeaders = (path: string) => ({
  ':method': 'POST',
  ':path': path,
  'content-type': 'application/grpc',
  te: 'trailers',
});
const unaryHeaders = callHeaders('/Request/request');

/** One Nacos gRPC connection, speaking as a 2.x SDK does. Each call throws unless the answer is right. */
export class GrpcClient {
  readonly #session: ClientHttp2Session;
  #waiting: { resolve(): void; reject(error: Error): void } | undefined;

  constructor(httpPort: number) {
    // A lost connection fails the calls that are on it.
    this.#session = connect(`http://127.0.0.1:${httpPort + grpcOffset}`).on('error', () => undefined);
  }

  async register(): Promise<this> {
    await this.call('ServerCheckRequest');
    const stream = this.#session.request(callHeaders('/BiRequestStream/requestBiStream'));
    stream.on('error', () => undefined).on('close', () => this.#waiting?.reject(new Error('The push stream ended.')));
    onMessage(stream, (type: string, { requestId }: { requestId?: string }) => {
      if (requestId)
        stream.write(encode(type.replace(/Request$/, 'Response'), { resultCode: 200, errorCode: 0, requestId }));
      if (type === 'ConfigChangeNotifyRequest') this.#waiting?.resolve();
    });
    const labels = { source: 'sdk', module: 'config', AppName: 'confdesk-bench' };
    stream.write(encode('ConnectionSetupRequest', { clientVersion: 'Nacos-Java-Client:v2.2.3', tenant: '', labels }));
    // The setup gets no answer, but this fails until it has been handled.
    await eventually(() => this.call('HealthCheckRequest'), { timeoutMs: 10_000, intervalMs: 5 });
    return this;
  }

  call(type: string, body: object = {}, headers?: object): Promise<any> {
    return new Promise((resolve, reject) => {
      const stream = this.#session.request(unaryHeaders);
      let answered = false;
      onMessage(stream, (_type: string, reply: any) => {
        answered = true;
        if (reply.resultCode === 200) resolve(reply);
        else reject(new Error(`${type} was answered ${reply.errorCode}: ${reply.message}`));
      });
      stream.on('error', reject).on('close', () => answered || reject(new Error(`${type} got no answer.`)));
      stream.end(encode(type, body, headers));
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
    this.#session.destroy();
  }
}
