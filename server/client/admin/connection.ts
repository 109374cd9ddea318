import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { NacosHttp, type HttpRequest, type HttpResponse, type NacosHttpOptions } from '../nacos-http.ts';
import { jsonObject } from '../refusal.ts';
import { atRoot } from '../server-address.ts';
import { notNacos, optional, rowOf, type Row } from './answers.ts';
import { v1, v3, type Dialect } from './dialects.ts';
import type { ServerInfo } from './model.ts';

const timeoutMs = 30_000;
const notFoundCode = 20004;

/** Finds out which API a server speaks, and unwraps its answers. */
export class AdminConnection {
  http: NacosHttp;
  /** As it was given, or as `atRoot` spells it once the server has been found there. */
  address: string | undefined;
  private readonly opened: NacosHttp[] = [];
  private detected: Promise<{ info: ServerInfo; dialect: Dialect }> | undefined;

  constructor(private readonly options: NacosHttpOptions) {
    this.http = this.open((this.address = options.serverAddr));
  }

  close(): void {
    for (const http of this.opened) http.close();
  }

  server(): Promise<{ info: ServerInfo; dialect: Dialect }> {
    return (this.detected ??= this.detect().catch((error: unknown) => {
      this.detected = undefined;
      throw error;
    }));
  }

  /**
   * The parsed reply, or its `data` field if it is `wrapped`. Undefined if the thing asked for does not exist, which
   * v1 reports with an empty body and v3 with an error code.
   */
  async ask(request: HttpRequest, wrapped: boolean): Promise<unknown> {
    const response = await this.http.request({ timeoutMs, ...request });
    const text = response.body.toString();
    if (response.status === 404 && jsonObject(text)?.code === notFoundCode) return undefined;
    if (response.status !== 200) throw this.refusal(response);
    if (text === '') return undefined;
    const answer = parseJson(text);
    return wrapped ? rowOf(answer).data : answer;
  }

  async write(request: HttpRequest, wrapped: boolean): Promise<void> {
    if ((await this.ask(request, wrapped)) !== true) throw new ConfdeskError('invalid', say('remotes.not-accepted'));
  }

  private async detect(): Promise<{ info: ServerInfo; dialect: Dialect }> {
    const state = (await stateOf(this.http)) ?? (await this.moveToRoot());
    const version = optional(state?.version);
    const [major = 0, minor = 0] = (version ?? '').split('.').map((part) => Number.parseInt(part));
    // Before 2.3.0 only the gRPC API compares the MD5.
    const compareAndSet = major > 2 || (major === 2 && minor >= 3);
    const info: ServerInfo =
      state?.implementation === 'confdesk'
        ? { implementation: 'confdesk', compareAndSet: true, ...(state.following === 'true' && { following: true }) }
        : { implementation: 'nacos', version, compareAndSet };
    return { info, dialect: major >= 3 ? v3 : v1 };
  }

  /** A server with nothing under `/nacos` may have no context path. */
  private async moveToRoot(): Promise<Row | undefined> {
    const address = this.address && this.options.contextPath === undefined && atRoot(this.address);
    if (!address) return undefined;
    const http = this.open(address);
    const state = await stateOf(http);
    if (state?.version === undefined) return undefined;
    [this.http, this.address] = [http, address];
    return state;
  }

  private open(serverAddr: string | undefined): NacosHttp {
    const headers = { 'Client-AppName': 'confdesk', ...this.options.headers };
    const http = new NacosHttp({ maxRetry: 1, ...this.options, serverAddr, headers });
    this.opened.push(http);
    return http;
  }

  private refusal(response: HttpResponse): ConfdeskError {
    const { status, server } = response;
    if (status >= 300 && status < 400) {
      const message = say('remotes.redirects', { server });
      return new ConfdeskError('invalid', message, { server, status });
    }
    if (status === 404) return notNacos();
    const error = this.http.refusal(response);
    if (error.code !== 'denied' || this.options.username) return error;
    return new ConfdeskError('denied', say('remotes.needs-login', { server }), error.facts);
  }
}

/** The server's version page. Its absence is no error: gateways often block it and still forward the config API. */
async function stateOf(http: NacosHttp): Promise<Row | undefined> {
  for (const path of ['/v1/console/server/state', '/v3/admin/core/state']) {
    const { status, body } = await http.request({ path });
    const answer = status === 200 ? jsonObject(body.toString()) : undefined;
    if (answer) return answer.data ? rowOf(answer.data) : answer;
  }
  return undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw notNacos();
  }
}
