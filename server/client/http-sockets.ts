import * as http from 'node:http';
import * as https from 'node:https';
import { ConfdeskError, reasonFor, systemCode } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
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
      const failAs = (why: Message, cause?: unknown): void =>
        reject(this.closed || signal?.aborted ? clientClosed() : unreachable(server, why, sent, cause));
      const fail = (cause: unknown): void => failAs(connectionFailure(cause), cause);
      const giveUp = (why: Message): void => {
        failAs(why);
        request.destroy();
      };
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
      request.setTimeout(timeoutMs, () => giveUp(say('remotes.why.no-answer')));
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
          if ((size += chunk.length) > maxResponseBytes) giveUp(say('remotes.why.huge-answer'));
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
  return new ConfdeskError('stopped', say('remotes.client-stopped'));
}

export function unreachable(
  { name: server }: Pick<ServerAddress, 'name'>,
  why: Message,
  sent: boolean,
  cause?: unknown,
): ConfdeskError {
  return new ConfdeskError('unreachable', say('remotes.unreachable', { server, why }), { server, sent }, { cause });
}

/** Why a connection failed, in our own words. TLS and HTTP errors have a `code` but are no system errors. */
export function connectionFailure(cause: unknown): Message {
  // Node tries each address of a host name, and reports all their failures together.
  const error: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
  if (error instanceof ConfdeskError) return error.reason;
  const code = error instanceof Error && 'code' in error ? String(error.code) : undefined;
  if (code === undefined || code === 'ECONNRESET') return say('remotes.why.closed');
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) return say('remotes.why.certificate', { code });
  if (/^(EPROTO|ERR_SSL_)/.test(code)) return say('remotes.why.no-tls');
  if (code.startsWith('HPE_')) return say('remotes.why.not-http');
  return systemCode(error) === undefined ? say('system.other', { code }) : reasonFor(error);
}
