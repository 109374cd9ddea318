/** The same calls through Node's own HTTP clients, which frame and time their requests as an SDK's do. */
import { Agent, request } from 'node:http';
import { connect, type ClientHttp2Session, type ClientHttp2Stream } from 'node:http2';
import { text } from 'node:stream/consumers';
import { GrpcClient, type Streams } from './grpc-client.ts';
import { HttpClient, type Call } from './http-client.ts';
import type { HttpReply } from './http-connection.ts';
import type { StreamListener } from './http2-connection.ts';

export class OrdinaryHttpClient extends HttpClient {
  readonly #agent = new Agent({ keepAlive: true, maxSockets: 1 });

  protected override request({ path, form, headers }: Call): Promise<HttpReply> {
    const options = { agent: this.#agent, host: '127.0.0.1', port: this.port, path, headers };
    return new Promise((resolve, reject) => {
      request({ ...options, method: form === undefined ? 'GET' : 'POST' }, (response) => {
        text(response).then((body) => resolve({ status: response.statusCode!, body }), reject);
      })
        .on('error', reject)
        .end(form);
    });
  }

  override close(): void {
    this.#agent.destroy();
  }
}

class NodeStreams implements Streams<ClientHttp2Stream> {
  readonly #session: ClientHttp2Session;

  constructor(port: number) {
    this.#session = connect(`http://127.0.0.1:${port}`).on('error', () => undefined);
  }

  open(fields: readonly string[], { data, ended }: StreamListener): ClientHttp2Stream {
    const stream = this.#session.request(Object.fromEntries(fields.map((field) => field.split(' '))));
    return stream
      .on('error', () => undefined)
      .on('data', data)
      .on('close', ended);
  }

  write(stream: ClientHttp2Stream, bytes: Buffer, isLast = false): void {
    if (isLast) stream.end(bytes);
    else stream.write(bytes);
  }

  close(): void {
    this.#session.destroy();
  }
}

export class OrdinaryGrpcClient extends GrpcClient {
  constructor(httpPort: number) {
    super(httpPort, NodeStreams);
  }
}
