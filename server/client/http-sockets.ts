import * as http from 'node:http';
import * as https from 'node:https';
import { ConfdeskError, describeFailure, systemCode } from '../model/errors.ts';
import type { Network } from './network.ts';
import type { ServerAddress } from './server-address.ts';

const maxResponseBytes = 512 * 1024 * 1024;
const connectTimeoutMs = 3000;

export interface WireRequest {
  readonly method: string;
  /** With the context path and the query. */
  readonly target: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array;
  /** The longest silence, not the longest transfer. */
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

export interface HttpResponse {
  readonly status: number;
  readonly headers: http.IncomingHttpHeaders;
  readonly body: Buffer;
  /** The `host:port` that answered. */
  readonly server: string;
}

/** One client's kept-alive connections. */
export class HttpSockets {
  private plain: http.Agent | undefined;
  private secure: https.Agent | undefined;
  private closed = false;

  constructor(private readonly network?: Network) {}

  /** One attempt. Fails as `unreachable`, whose fact `sent` says whether the server may have seen the request. */
  send(server: ServerAddress, wire: WireRequest): Promise<HttpResponse> {
    if (this.closed) return Promise.reject(clientClosed());
    if (this.network?.cut) return Promise.reject(this.network.cut);
    const { method, target, headers, body, timeoutMs, signal } = wire;
    const agent = server.secure
      ? (this.secure ??= new https.Agent({ keepAlive: true }))
      : (this.plain ??= new http.Agent({ keepAlive: true }));

    return new Promise((resolve, reject) => {
      let sent = false;
      const fail = (cause: unknown): void =>
        reject(this.closed || signal?.aborted ? clientClosed() : unreachable(server, cause, sent));
      const request = (server.secure ? https : http).request({
        host: server.host,
        port: server.port,
        method,
        path: target,
        headers: body === undefined ? headers : { ...headers, 'Content-Length': body.length },
        agent,
        signal,
        timeout: connectTimeoutMs,
      });
      request.setTimeout(timeoutMs, () => request.destroy(new Error('no answer in time')));
      request.on('error', fail).on('socket', (socket) => {
        sent = request.reusedSocket;
        if (sent) return;
        socket.once('connect', () => (sent = true));
        this.network?.carry(socket);
      });
      request.on('response', (response) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on('error', fail).on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          if ((size += chunk.length) > maxResponseBytes) request.destroy(new Error('its answer is over 512 MiB'));
        });
        response.on('end', () => {
          const { statusCode: status = 0, headers } = response;
          resolve({ status, headers, body: Buffer.concat(chunks), server: server.name });
        });
      });
      request.end(body);
    });
  }

  /** Fails what is under way as `stopped`. */
  close(): void {
    this.closed = true;
    this.plain?.destroy();
    this.secure?.destroy();
  }
}

export function clientClosed(): ConfdeskError {
  return new ConfdeskError('stopped', 'The client was stopped.');
}

export function unreachable(server: Pick<ServerAddress, 'name'>, cause: unknown, sent: boolean): ConfdeskError {
  const first: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
  const reason = systemCode(first) ?? describeFailure(first);
  const message = `Cannot reach ${server.name} (${reason}). Check the address, and that the server is running.`;
  return new ConfdeskError('unreachable', message, { server: server.name, sent }, { cause });
}
