import * as http from 'node:http';
import * as https from 'node:https';
import { ConfdeskError } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
import { connectionFailure, unreachable } from './connection-failure.ts';
import type { Network } from './network.ts';
import { dial, parseProxy, proxyRefusal, type Proxy, type Route } from './route.ts';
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
  private readonly network: Network | undefined;
  private readonly proxy: Proxy | undefined;

  constructor(private readonly route: Route & { readonly network?: Network }) {
    this.network = route.network;
    this.proxy = route.proxy ? parseProxy(route.proxy) : undefined;
  }

  /** One attempt. Fails as `unreachable`, whose fact `sent` says whether the server may have seen the request. */
  send(server: ServerAddress, wire: WireRequest): Promise<HttpResponse> {
    if (this.closed) return Promise.reject(clientClosed());
    if (this.network?.cut) return Promise.reject(this.network.cut);
    const { method, target, headers, body, timeoutMs, signal } = wire;
    const agent = server.secure
      ? (this.secure ??= this.secureAgent())
      : (this.plain ??= new http.Agent({ keepAlive: true }));
    // Plain HTTP is handed to the proxy whole, since many proxies open tunnels to port 443 only.
    const proxy = server.secure ? undefined : this.proxy;
    const { host, port } = proxy ?? server;

    return new Promise((resolve, reject) => {
      let sent = false;
      const failAs = (why: Message, cause?: unknown): void =>
        reject(this.closed || signal?.aborted ? clientClosed() : unreachable(server, why, sent, cause));
      const fail = (cause: unknown): void => {
        const why = connectionFailure(cause);
        failAs(proxy && !sent ? say('remotes.why.proxy-failed', { proxy: proxy.name, why }) : why, cause);
      };
      const giveUp = (why: Message): void => {
        failAs(why);
        request.destroy();
      };
      const request = (server.secure ? https : http).request({
        host,
        port,
        method,
        path: proxy ? `http://${server.name}${target}` : target,
        headers: {
          ...headers,
          ...(proxy && { ...proxy.headers, Host: server.name }),
          ...(body && { 'Content-Length': body.length }),
        },
        agent,
        signal,
        timeout: connectTimeoutMs,
      });
      request.setTimeout(timeoutMs, () => giveUp(say('remotes.why.no-answer')));
      request.on('error', fail).on('socket', (socket) => {
        sent = request.reusedSocket;
        if (sent) return;
        socket.once(server.secure ? 'secureConnect' : 'connect', () => (sent = true));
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
          if (proxy && status === 407) reject(unreachable(server, proxyRefusal(proxy, status), false));
          else resolve({ status, headers, body: Buffer.concat(chunks), server: server.name });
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

  private secureAgent(): https.Agent {
    const createConnection = ({ host, port }: { host: string; port: number }): unknown =>
      dial({ host, port, secure: true }, this.route, { timeout: connectTimeoutMs });
    return Object.assign(new https.Agent({ keepAlive: true }), { createConnection });
  }
}

export function clientClosed(): ConfdeskError {
  return new ConfdeskError('stopped', say('remotes.client-stopped'));
}
