import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { NacosHttp, type HttpRequest, type HttpResponse, type NacosHttpOptions } from '../nacos-http.ts';
import { jsonObject } from '../refusal.ts';
import { notNacos, optional, rowOf } from './answers.ts';
import { v1, v3, type Dialect } from './dialects.ts';
import type { ServerInfo } from './model.ts';

const timeoutMs = 30_000;
const notFoundCode = 20004;

/** Finds out which API a server speaks, and unwraps its answers. */
export class AdminConnection {
  readonly http: NacosHttp;
  private detected: Promise<{ info: ServerInfo; dialect: Dialect }> | undefined;

  constructor(private readonly options: NacosHttpOptions) {
    this.http = new NacosHttp({
      maxRetry: 1,
      ...options,
      headers: { 'Client-AppName': 'confdesk', ...options.headers },
    });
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
    const state = (await this.state('/v1/console/server/state')) ?? (await this.state('/v3/admin/core/state'));
    const version = optional(state?.version);
    const major = Number.parseInt(version ?? '0');
    const info: ServerInfo =
      state?.implementation === 'confdesk'
        ? { implementation: 'confdesk', compareAndSet: true }
        : { implementation: 'nacos', version, compareAndSet: major >= 2 };
    return { info, dialect: major >= 3 ? v3 : v1 };
  }

  /** The server's version page. Its absence is no error: gateways often block it and still forward the config API. */
  private async state(path: string): Promise<Record<string, unknown> | undefined> {
    const { status, body } = await this.http.request({ path });
    const answer = status === 200 ? jsonObject(body.toString()) : undefined;
    return answer?.data ? rowOf(answer.data) : answer;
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

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw notNacos();
  }
}
