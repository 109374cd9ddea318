import { ConfdeskError } from '../model/errors.ts';
import { Label } from '../model/label-rule.ts';
import { say } from '../model/messages/message.ts';
import { simulatedIdName } from '../wire/simulated.ts';
import { connectionFailure } from './connection-failure.ts';
import { GrpcChannel, type GrpcMessage, type JsonBody } from './grpc-channel.ts';
import { clientClosed } from './http-sockets.ts';
import { presentFields, requestTimeoutMs, type Link } from './link.ts';
import { refusalOf } from './refusal.ts';
import { Bell } from './timeline.ts';

const healthCheckMs = 5000;
const setupAckMs = 5000;
const unregistered = 301;

export interface RpcEvents {
  /** Returns the acknowledgement's own fields, or undefined for a push that this client does not know. */
  onPush(push: GrpcMessage): object | undefined;
  /** The server knows nothing of a new connection, so the client must tell it everything again. */
  onConnected(): void;
  onDisconnected?(failure: unknown, retryMs: number): void;
}

/** A gRPC connection that mends itself, like Java's `RpcClient`. It connects at its first request. */
export class RpcClient {
  private channel: GrpcChannel | undefined;
  private ready = false;
  private failure: unknown;
  private failures = 0;
  private activeAt = 0;
  private started: Promise<void> | undefined;
  private readonly bell: Bell;

  constructor(
    private readonly link: Link,
    private readonly module: 'config' | 'naming',
    private readonly events: RpcEvents,
  ) {
    this.bell = new Bell(link.timeline);
  }

  get connected(): boolean {
    return this.ready && !this.channel?.failure;
  }

  get isStarted(): boolean {
    return this.started !== undefined;
  }

  /** Connects ahead of the first request. Rejects if the first rounds through the server list fail. */
  async open(): Promise<void> {
    await (this.started ??= this.start());
    if (!this.connected) throw this.channel?.failure ?? this.failure;
  }

  /** Resolves with a successful reply, or with a failed one whose `errorCode` is `expected`. */
  async request(type: string, fields: object, expected?: number): Promise<JsonBody> {
    await (this.started ??= this.start());
    const { http, options, timeline } = this.link;
    const { channel } = this;
    if (timeline.stopped) throw clientClosed();
    if (!channel || !this.connected) throw channel?.failure ?? this.failure;

    const headers = presentFields({
      accessToken: await http.login.token(),
      'Client-AppName': options.appName,
      [Label.tag]: options.labels?.[Label.tag],
    });
    const request = { module: this.module, ...fields };
    const { body } = await channel.call(type, request, { headers, clientIp: options.ip }, requestTimeoutMs);
    this.activeAt = performance.now();
    const code = Number(body.errorCode) || 500;
    if (body.resultCode === 200 || code === expected) return body;
    if (code === unregistered) channel.close(say('remotes.why.forgotten'));
    if (code === 403 && http.login.discardToken()) return this.request(type, fields, expected);
    throw http.login.explain(refusalOf(channel.name, code, typeof body.message === 'string' ? body.message : ''));
  }

  close(): void {
    this.channel?.close();
  }

  /** The first rounds through the server list come at once; from then on it tries for ever, ever more slowly. */
  private async start(): Promise<void> {
    const { http, options, timeline } = this.link;
    for (let attempt = 0; !this.connected && !timeline.stopped; attempt++) {
      if (attempt >= Math.max(1, http.servers.size) * ((options.maxRetry ?? 3) + 1)) break;
      await this.connect().catch((error: unknown) => (this.failure = error));
    }
    timeline.repeat(
      () => (this.connected ? this.checkHealth() : this.connect()),
      (error) => {
        this.failure = error;
        const retryMs = Math.min(5000, 100 * Math.ceil(++this.failures / Math.max(1, http.servers.size)));
        this.events.onDisconnected?.(error, retryMs);
        return retryMs;
      },
    );
  }

  private async connect(): Promise<void> {
    const { http, options, timeline, namespace } = this.link;
    this.ready = false;
    const server = await http.servers.current();
    await timeline.proceed();
    if (options.network?.cut) throw options.network.cut;
    const channel = (this.channel = new GrpcChannel(server, options, () => this.bell.ring()));
    this.failure ??= new ConfdeskError('unreachable', say('remotes.still-connecting', { server: channel.name }));
    try {
      const { body } = await channel.call('ServerCheckRequest', { module: 'internal' }, {}, requestTimeoutMs);
      if (body.resultCode !== 200) throw refusalOf(channel.name, 503, String(body.message));
      channel.openStream((push) => void this.answer(channel, push).catch(() => undefined));
      const setup = { clientVersion: this.link.clientVersion('grpc'), tenant: namespace };
      const fields = { ...setup, labels: this.labels(), abilityTable: {}, module: 'internal' };
      channel.write('ConnectionSetupRequest', fields, { clientIp: options.ip ?? channel.localAddress });
      await this.untilSetUp(channel, body.supportAbilityNegotiation === true);
    } catch (error) {
      channel.close(connectionFailure(error), error);
      http.servers.moveOnFrom(server);
      throw error;
    }
    this.failures = 0;
    this.activeAt = performance.now();
    this.events.onConnected();
  }

  /** Servers before 2.3 do not acknowledge the setup, so they get 100 ms. */
  private async untilSetUp(channel: GrpcChannel, acknowledges: boolean): Promise<void> {
    const deadline = performance.now() + (acknowledges ? setupAckMs : 100);
    while (!this.ready && !channel.failure && performance.now() < deadline) {
      await this.bell.wait(deadline - performance.now());
    }
    if (!acknowledges) this.ready = true;
    if (!this.ready) channel.close(say('remotes.why.no-setup-ack'));
    if (channel.failure) throw channel.failure;
  }

  private async checkHealth(): Promise<void> {
    await this.bell.wait(this.activeAt + healthCheckMs - performance.now());
    const { channel } = this;
    if (!channel) return;
    if (!channel.failure && performance.now() - this.activeAt >= healthCheckMs) {
      await channel.call('HealthCheckRequest', { module: 'internal' }, {}, requestTimeoutMs).then(
        ({ body }) => body.resultCode !== 200 && channel.close(say('remotes.why.unhealthy')),
        () => channel.close(say('remotes.why.health-unanswered')),
      );
      this.activeAt = performance.now();
    }
    if (channel.failure) throw channel.failure;
  }

  private async answer(channel: GrpcChannel, push: GrpcMessage): Promise<void> {
    await this.link.timeline.proceed();
    if (push.type === 'SetupAckRequest') {
      this.ready = channel === this.channel || this.ready;
      this.bell.ring();
    } else if (push.type === 'ConnectResetRequest') {
      channel.close(say('remotes.why.reset-requested'));
    } else {
      const fields = push.type === 'ClientDetectionRequest' ? {} : this.events.onPush(push);
      const ack = { resultCode: 200, errorCode: 0, success: true, requestId: push.body.requestId, ...fields };
      if (fields) channel.write(push.type.replace(/Request$/, 'Response'), ack);
    }
  }

  private labels(): Record<string, string> {
    const { appName, labels = {}, simulatedId } = this.link.options;
    return presentFields({
      source: 'sdk',
      module: this.module,
      AppName: appName,
      [simulatedIdName]: simulatedId,
      ...Object.fromEntries(
        Object.entries(labels).map(([name, value]) => [name === Label.tag ? name : `app_${name}`, value]),
      ),
    });
  }
}
