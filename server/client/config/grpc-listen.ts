import type { Link } from '../link.ts';
import type { RpcClient } from '../rpc-client.ts';
import { Bell, Pacer } from '../timeline.ts';
import type { ConfigCache, Entry } from './cache.ts';
import type { ConfigName } from './model.ts';

const idleMs = 5000;
const fullSyncMs = 3 * 60_000;

/** The loop of one batch of keys on its connection, step for step as in Java 2.5.1. */
export class GrpcListen {
  private readonly bell: Bell;
  private readonly pacer: Pacer;
  private fullSyncAt = Date.now() + fullSyncMs;

  constructor(
    private readonly link: Link,
    private readonly cache: ConfigCache,
    private readonly entries: ReadonlySet<Entry>,
    private readonly rpc: RpcClient,
  ) {
    this.bell = new Bell(link.timeline);
    this.pacer = new Pacer(link.timeline);
    this.bell.ring();
    link.timeline.repeat(
      () => this.pass(),
      (error) => {
        // Without a connection, its own loop reports, and rings once it is back.
        if (rpc.connected) cache.report({ phase: 'retrying', forMs: idleMs, error });
        return 0;
      },
    );
  }

  ring(): void {
    this.bell.ring();
  }

  syncAllNow(): void {
    this.fullSyncAt = 0;
    this.ring();
  }

  reconnected(): void {
    for (const entry of this.entries) entry.consistent = false;
    this.ring();
  }

  private async pass(): Promise<void> {
    const { cache } = this;
    await this.bell.wait(idleMs);
    const syncAll = Date.now() >= this.fullSyncAt;
    if (syncAll) this.fullSyncAt = Date.now() + fullSyncMs;

    const due: Entry[] = [];
    const discarded: Entry[] = [];
    for (const entry of this.entries) {
      cache.checkFailover(entry);
      // So a failover file reaches the listener only while the entry counts as consistent.
      if (entry.consistent) await cache.notify(entry, 'skip');
      if (entry.subscriptions.size === 0) discarded.push(entry);
      else if (!entry.overridden && (syncAll || !entry.consistent)) due.push(entry);
    }
    const changed = due.length > 0 && (await this.listen(due));
    if (discarded.length > 0) {
      await this.request(discarded, false);
      for (const entry of discarded) if (entry.subscriptions.size === 0) cache.drop(entry);
    }
    // The next pass reports the new MD5s.
    if (changed) this.ring();
    else if (this.rpc.connected || !this.rpc.isStarted) cache.report({ phase: 'waiting' });
  }

  private async listen(due: readonly Entry[]): Promise<boolean> {
    if (!due.some((entry) => entry.notified))
      await this.pacer.before(due.map(({ dataId, md5 }) => dataId + md5).join());
    for (const entry of due) entry.notified = false;
    if (this.rpc.connected) this.cache.report({ phase: 'comparing' });
    const changed = new Set((await this.request(due, true)).map((name) => this.cache.find(name)));

    for (const entry of due) {
      if (changed.has(entry) || entry.notified) {
        await this.cache.refresh(entry);
        await this.cache.notify(entry, 'skip');
      } else {
        entry.consistent = true;
        entry.source = 'server';
      }
      entry.initializing = false;
    }
    return changed.size > 0;
  }

  private async request(entries: readonly Entry[], listen: boolean): Promise<ConfigName[]> {
    const tenant = this.link.namespace;
    const configListenContexts = entries.map(({ dataId, group, md5 }) => ({ dataId, group, tenant, md5 }));
    const { changedConfigs } = await this.rpc.request('ConfigBatchListenRequest', { listen, configListenContexts });
    await this.link.timeline.proceed();
    return Array.isArray(changedConfigs) ? (changedConfigs as ConfigName[]) : [];
  }
}
