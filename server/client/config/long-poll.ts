import { decodeChanged, encodeListening } from '../../wire/nacos-listening.ts';
import type { Link } from '../link.ts';
import { Pacer } from '../timeline.ts';
import type { ConfigCache, Entry } from './cache.ts';

export interface LongPollSettings {
  /** In ms; at least 10,000. Default 30,000. */
  readonly configLongPollTimeout?: number;
  /** The penalty after a failed poll, in ms. Default 2,000. */
  readonly configRetryTime?: number;
}

/** The loop of one batch of keys, step for step as in Java 1.4.8. */
export class LongPoll {
  private readonly timeoutMs: number;
  private readonly pacer: Pacer;
  private held: AbortController | undefined;

  constructor(
    private readonly link: Link,
    private readonly cache: ConfigCache,
    private readonly entries: ReadonlySet<Entry>,
    { configLongPollTimeout = 30_000, configRetryTime = 2000 }: LongPollSettings,
  ) {
    this.timeoutMs = Math.max(configLongPollTimeout, 10_000);
    this.pacer = new Pacer(link.timeline);
    link.timeline.repeat(
      () => this.cycle(),
      (error) => {
        cache.report({ phase: 'retrying', forMs: configRetryTime, error });
        return configRetryTime;
      },
    );
  }

  /** Hangs up, so that the next cycle starts now. */
  interrupt(): void {
    this.held?.abort();
  }

  private async cycle(): Promise<void> {
    const { cache } = this;
    const held = (this.held = new AbortController());
    const entries = [...this.entries];
    for (const entry of entries) {
      cache.checkFailover(entry);
      if (entry.overridden) await cache.notify(entry, 'call');
    }

    const probed = entries.filter((entry) => !entry.overridden);
    const changed = await this.poll(probed, held.signal).catch((error: unknown) => {
      if (!held.signal.aborted) throw error;
    });
    await this.link.timeline.proceed();
    if (!changed) return;

    for (const entry of probed) {
      if (changed.has(entry)) await cache.refresh(entry);
      else entry.source = 'server';
    }
    for (const entry of probed) {
      await cache.notify(entry, 'call');
      entry.initializing = false;
    }
  }

  /** Undefined if the server refused, which costs no penalty. */
  private async poll(probed: readonly Entry[], signal: AbortSignal): Promise<Set<Entry | undefined> | undefined> {
    const { http, namespace: tenant } = this.link;
    const probe = encodeListening(probed.map(({ dataId, group, md5 }) => ({ dataId, group, md5, tenant })));
    const noHangup = probed.some((entry) => entry.initializing);
    await this.pacer.before(`${noHangup}${probe}`);
    if (probe === '') {
      this.cache.report({ phase: 'waiting' });
      return new Set();
    }

    this.cache.report(noHangup ? { phase: 'comparing' } : { phase: 'waiting', forMs: this.timeoutMs - 500 });
    const response = await http.request({
      method: 'POST',
      path: '/v1/cs/configs/listener',
      form: { 'Listening-Configs': probe, tenant: tenant || undefined },
      headers: {
        'Long-Pulling-Timeout': String(this.timeoutMs),
        ...(noHangup && { 'Long-Pulling-Timeout-No-Hangup': 'true' }),
      },
      timeoutMs: this.timeoutMs * 1.5,
      repeatable: true,
      signal,
    });
    if (response.status === 200) {
      return new Set(decodeChanged(response.body.toString()).map((name) => this.cache.find(name)));
    }
    if (response.status >= 500) throw http.refusal(response);
    this.cache.report({ phase: 'retrying', error: http.refusal(response) });
    return undefined;
  }
}
