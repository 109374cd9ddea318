import { ConfdeskError } from '../model/errors.ts';
import { HttpSockets, type HttpResponse } from './http-sockets.ts';
import { Login, type Credentials } from './login.ts';
import type { Network } from './network.ts';
import { refusal } from './refusal.ts';
import type { Route } from './route.ts';
import { ServerList, type ServerListOptions } from './server-list.ts';

export type { HttpResponse } from './http-sockets.ts';

const retriedStatuses = [500, 502, 503];

export interface NacosHttpOptions extends ServerListOptions, Credentials, Route {
  /** Further rounds through the server list after the first fails. Default 3. */
  readonly maxRetry?: number;
  /** Sent with every request. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly network?: Network;
}

/** Undefined values are left out. */
export type Fields = Readonly<Record<string, string | number | boolean | undefined>>;

export interface HttpRequest {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Below the context path, such as `/v1/cs/configs`. */
  readonly path: string;
  readonly query?: Fields;
  readonly form?: Fields;
  /** In place of `form`; set its `Content-Type` in `headers`. */
  readonly body?: Uint8Array;
  readonly headers?: Readonly<Record<string, string>>;
  /** The longest silence, and the time after which no new attempt starts. Default 10 s. */
  readonly timeoutMs?: number;
  /** Whether it may be sent again after the server may have acted on it. Default: only a GET. */
  readonly repeatable?: boolean;
  readonly signal?: AbortSignal;
}

/** Nacos's HTTP API, with server rotation, retries and login. It holds no timer; `close` ends its sockets. */
export class NacosHttp {
  readonly servers: ServerList;
  readonly login: Login;
  private readonly sockets: HttpSockets;

  constructor(private readonly options: NacosHttpOptions) {
    this.sockets = new HttpSockets(options);
    this.servers = new ServerList(options, this.sockets);
    this.login = new Login(options, (path, form) => this.tryServers({ method: 'POST', path, form }));
  }

  /** Resolves with whatever status came. Rejects as `unreachable`, or as `stopped` after `close` or an abort. */
  async request(request: HttpRequest): Promise<HttpResponse> {
    const response = await this.tryServers(request, await this.login.token());
    if (response.status !== 403 || !this.login.discardToken()) return response;
    return this.tryServers(request, await this.login.token());
  }

  /** Like `request`, but anything other than 200 is thrown. */
  async ok(request: HttpRequest): Promise<HttpResponse> {
    const response = await this.request(request);
    if (response.status !== 200) throw this.refusal(response);
    return response;
  }

  /** The error for an unwanted response. Where a failed login is the cause, it says so. */
  refusal(response: HttpResponse): ConfdeskError {
    return this.login.explain(refusal(response));
  }

  close(): void {
    this.sockets.close();
  }

  private async tryServers(request: HttpRequest, token?: string): Promise<HttpResponse> {
    const { method = 'GET', path, query, form, timeoutMs = 10_000, repeatable = method === 'GET', signal } = request;
    const body = form ? Buffer.from(encodeFields(form)) : request.body;
    const headers = {
      ...this.options.headers,
      ...(form && { 'Content-Type': 'application/x-www-form-urlencoded;charset=UTF-8' }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...request.headers,
    };
    const search = query ? `?${encodeFields(query)}` : '';
    const deadline = Date.now() + timeoutMs;

    for (let attempt = 1; ; attempt++) {
      const server = await this.servers.current();
      const target = `${server.contextPath}${path}${search}`;
      const attempts = this.servers.size * ((this.options.maxRetry ?? 3) + 1);
      const isLast = (): boolean => attempt >= attempts || Date.now() >= deadline;
      try {
        const response = await this.sockets.send(server, { method, target, headers, body, timeoutMs, signal });
        if (!repeatable || !retriedStatuses.includes(response.status)) return response;
        this.servers.moveOnFrom(server);
        if (isLast()) return response;
      } catch (error) {
        if (!(error instanceof ConfdeskError) || error.code !== 'unreachable') throw error;
        this.servers.moveOnFrom(server);
        if (isLast() || (error.facts.sent === true && !repeatable)) throw error;
      }
    }
  }
}

function encodeFields(fields: Fields): string {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) params.append(name, String(value));
  return params.toString();
}
