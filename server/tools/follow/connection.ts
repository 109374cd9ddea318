/** Keeps a feed from the team's server open, and says why when there is none. */
import { Link } from '../../client/link.ts';
import type { NacosHttpOptions } from '../../client/nacos-http.ts';
import { jsonObject } from '../../client/refusal.ts';
import { Bell, Timeline } from '../../client/timeline.ts';
import { defaultGroup, defaultNamespace } from '../../model/config-key.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { followChainPath } from '../../wire/follow-chain.ts';
import type { Feed, FeedEvents } from './feed.ts';
import { GrpcFeed } from './grpc-feed.ts';
import { HttpFeed } from './http-feed.ts';

const grpcPatienceMs = 3000;
const reviewMs = 60_000;
const retryMs = { first: 100, longest: 3000 };
/** Slow, because a company's directory locks an account that keeps offering a wrong password. */
const loginRetryMs = { first: 60_000, longest: 3_600_000 };

export type ConnectionState = 'connecting' | 'live' | 'offline' | 'needs-login' | 'ring';

export interface ConnectionSettings extends Partial<Omit<FeedEvents, 'onLost'>> {
  readonly remote: string;
  /** This server's id, by which it recognises itself further up. */
  readonly serverId: string;
  /** One that the login should be able to read. */
  readonly namespace: string | undefined;
  /** Asked before each attempt. Rejects as `denied` if there is no password. */
  options(): Promise<NacosHttpOptions>;
  onState?(): void;
}

export class Connection {
  state: ConnectionState = 'connecting';
  /** Why it is not live. */
  problem: Message | undefined;
  /** Only while it is live. */
  feed: Feed | undefined;
  /** Resolves when the first attempt has ended, either way. */
  readonly attempted: Promise<void>;
  private onAttempted!: () => void;
  private link: Link | undefined;
  private end: ((failure: unknown) => void) | undefined;
  private failures = 0;
  private readonly timeline = new Timeline();

  constructor(private readonly settings: ConnectionSettings) {
    this.attempted = new Promise((resolve) => (this.onAttempted = resolve));
  }

  /** Connects, and from then on reconnects. Call it once. */
  open(): void {
    this.timeline.repeat(
      () => this.run(),
      (failure) => this.recover(failure),
    );
  }

  /** Starts afresh now, as after the remote was edited. */
  reconnect(): void {
    this.failures = 0;
    this.end?.(undefined);
    this.timeline.hurry();
  }

  /** Takes a request's failure. True if it is the connection's and not that request's alone, so that the feed ends. */
  failed(feed: Feed, failure: unknown): boolean {
    if (feed !== this.feed) return true;
    const isOutage =
      failure instanceof ConfdeskError && failure.code === 'unreachable' && failure.facts.sent !== undefined;
    if (!isOutage && !this.isLoginFailure(failure)) return false;
    this.end?.(failure);
    return true;
  }

  /** Whether the team's server, or one that it follows, is one of these. */
  async leadsTo(serverIds: readonly string[]): Promise<boolean> {
    const link = await this.openLink();
    return chainReaches(link, serverIds).finally(() => link.close());
  }

  close(): void {
    this.timeline.stop();
    this.end?.(undefined);
    this.link?.close();
    this.onAttempted();
  }

  private async openLink(): Promise<Link> {
    return new Link({ ...(await this.settings.options()), appName: 'confdesk-follow', maxRetry: 0 });
  }

  /** One connection's life. It returns if the next should start at once. */
  private async run(): Promise<void> {
    const link = (this.link = await this.openLink());
    const ended = new Bell(this.timeline);
    let outcome: { failure: unknown } | undefined;
    const end = (this.end = (failure: unknown): void => {
      outcome ??= { failure };
      if (this.end === end) this.feed = undefined;
      ended.ring();
    });
    let feed: Feed | undefined;
    try {
      await this.timeline.proceed();
      const { hasGrpc, isConfdesk } = await identify(link);
      const refuseRing = async (): Promise<void> => {
        if (!isConfdesk || !(await chainReaches(link, [this.settings.serverId]))) return;
        throw new ConfdeskError('invalid', say('follow.ring', { remote: this.settings.remote }), { ring: true });
      };
      await refuseRing();
      const eventsOf = (own: () => Feed | undefined): FeedEvents => ({
        onConfigChanged: (name) => this.settings.onConfigChanged?.(name),
        onInstances: (key, instances) => this.settings.onInstances?.(key, instances),
        onLost: (failure) => own() === feed && end(failure),
      });
      const openGrpc = async (): Promise<Feed | undefined> => {
        const grpc: GrpcFeed = new GrpcFeed(
          link,
          eventsOf(() => grpc),
        );
        const timer = setTimeout(() => grpc.close(), grpcPatienceMs);
        const opened = await grpc.open().then(
          () => true,
          () => false,
        );
        clearTimeout(timer);
        if (!opened) grpc.close();
        return opened ? grpc : undefined;
      };
      feed =
        (hasGrpc ? await openGrpc() : undefined) ??
        new HttpFeed(
          link,
          eventsOf(() => feed),
        );
      await this.probe(link, feed);
      const liveAt = performance.now();
      if (!outcome) this.enter('live', undefined, feed);
      await ended.wait(reviewMs);
      while (!outcome) {
        // Two servers that began to follow each other at one moment saw no ring then.
        await refuseRing();
        const better = hasGrpc && feed.protocol === 'http' ? await openGrpc() : undefined;
        better?.close();
        if (better) end(undefined);
        await ended.wait(reviewMs);
      }
      // After a connection that lasted, another node may answer at once, so nobody is told of an outage yet.
      const lasted = performance.now() - liveAt > retryMs.longest && !this.isLoginFailure(outcome.failure);
      if (outcome.failure !== undefined && !lasted) throw outcome.failure as Error;
      this.failures = 0;
      this.enter('connecting', undefined);
    } finally {
      end(undefined);
      feed?.close();
      link.close();
    }
  }

  /** Only a read tells whether a login is needed, since Nacos with authentication off refuses them all. */
  private async probe(link: Link, feed: Feed): Promise<void> {
    if (feed.protocol === 'grpc' && (await link.http.login.token()) !== undefined) return;
    const key = {
      namespace: this.settings.namespace ?? defaultNamespace,
      group: defaultGroup,
      dataId: 'confdesk-probe',
    };
    await feed.read(key).catch((failure: unknown) => {
      if (!(failure instanceof ConfdeskError) || failure.code !== 'denied' || this.isLoginFailure(failure))
        throw failure;
    });
  }

  private isLoginFailure(failure: unknown): boolean {
    if (!(failure instanceof ConfdeskError) || failure.code !== 'denied') return false;
    return (
      failure.facts.needsPassword === true ||
      failure.reason.code === 'remotes.login-failed' ||
      !this.link?.options.username
    );
  }

  /** Returns how long to wait. */
  private recover(failure: unknown): number {
    const values = { remote: this.settings.remote, why: reasonFor(failure) };
    const needsLogin = this.isLoginFailure(failure);
    const state = needsLogin
      ? 'needs-login'
      : failure instanceof ConfdeskError && failure.facts.ring
        ? 'ring'
        : 'offline';
    if (state !== this.state && this.state !== 'live') this.failures = 0;
    this.enter(state, state === 'ring' ? values.why : say(`follow.${state}`, values));
    const { first, longest } = needsLogin ? loginRetryMs : retryMs;
    return Math.min(longest, first * 2 ** this.failures++);
  }

  private enter(state: ConnectionState, problem: Message | undefined, feed?: Feed): void {
    if (this.timeline.stopped) return;
    [this.state, this.problem, this.feed] = [state, problem, feed];
    this.settings.onState?.();
    this.onAttempted();
  }
}

/** Nacos 3 and many gateways hide the version page, so only a server that says 1.x is taken to lack gRPC. */
async function identify({ http }: Link): Promise<{ hasGrpc: boolean; isConfdesk: boolean }> {
  const state = jsonObject((await http.request({ path: '/v1/console/server/state' })).body.toString());
  return { hasGrpc: !/^[01]\./.test(String(state?.version)), isConfdesk: state?.implementation === 'confdesk' };
}

async function chainReaches({ http }: Link, serverIds: readonly string[]): Promise<boolean> {
  const { status, body } = await http.request({ path: followChainPath, query: { from: serverIds.join() } });
  return status === 200 && body.toString() === 'true';
}
