import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { md5For, type Author } from '../../model/config.ts';
import type { Changes } from '../changes.ts';
import type { Holding } from '../clients/client.ts';
import type { Clients } from '../clients/clients.ts';
import type { ConfigChange } from '../configs/configs.ts';
import type { Faults } from '../faults/faults.ts';
import type { Serving } from '../serving.ts';

const maxPushes = 200;
const maxDeliveries = 50_000;

/** One client's way to one change. Times are milliseconds since the write was accepted. */
export interface Delivery {
  readonly push: Push;
  readonly clientId: string;
  readonly nickname: string;
  /** What this client should end up with; empty after a delete. */
  readonly md5: string;
  /** A fault was keeping the client from connecting when the change was made. */
  readonly isCutOff: boolean;
  notifiedMs?: number;
  /** It was notified by the timer of fixed polling. */
  onTimer?: boolean;
  fetchedMs?: number;
  /** When the client itself reported `md5`. That does not show that its listeners succeeded. */
  receivedMs?: number;
  /** A later change overtook this one before it was received. */
  superseded?: boolean;
}

export interface Push {
  readonly id: number;
  readonly key: ConfigKey;
  readonly action: ConfigChange['revision']['action'];
  readonly gray: string | undefined;
  readonly md5: string;
  readonly author: Author;
  readonly at: number;
  readonly acceptedAt: number;
  readonly storedMs: number;
  /** Listeners for whom nothing changed: they had this content, or a gray rule gave them other content. */
  unaffected: number;
  deliveries: Delivery[];
}

/** Follows the latest changes to each client that listens to them. */
export class Pushes {
  private readonly pushes: Push[] = [];
  private deliveryCount = 0;
  private lastId = 0;

  constructor(
    private readonly serving: Serving,
    private readonly clients: Clients,
    private readonly faults: Faults,
    private readonly changes: Changes,
  ) {
    serving.onChange((change) => this.open(change));
  }

  /** Newest first. */
  list(): Push[] {
    return this.pushes.toReversed();
  }

  notified({ delivery }: Holding): void {
    if (delivery) this.stamp(delivery, 'notifiedMs');
  }

  notifiedOnTimer(holding: Holding): void {
    if (holding.delivery && holding.delivery.notifiedMs === undefined) holding.delivery.onTimer = true;
    this.notified(holding);
  }

  fetched({ delivery }: Holding, md5: string): void {
    if (delivery?.md5 === md5) this.stamp(delivery, 'fetchedMs');
  }

  /** Look-alike processes have received a change once all of them are back. */
  reported({ delivery, pollsAway }: Holding, md5: string): void {
    if (delivery?.md5 === md5 && pollsAway === 0) this.stamp(delivery, 'receivedMs');
  }

  forget(matches: (push: Push) => boolean): void {
    for (const push of this.pushes.filter(matches)) this.drop(this.pushes.indexOf(push));
    this.changes.mark('pushes');
  }

  private stamp(delivery: Delivery, step: 'notifiedMs' | 'fetchedMs' | 'receivedMs'): void {
    if (delivery[step] !== undefined || delivery.receivedMs !== undefined) return;
    delivery[step] = performance.now() - delivery.push.acceptedAt;
    this.changes.mark('pushes');
  }

  private open({ config, previous, revision, acceptedAt }: ConfigChange): void {
    const push: Push = {
      id: ++this.lastId,
      key: { namespace: config.namespace, group: config.group, dataId: config.dataId },
      action: revision.action,
      gray: revision.gray?.name,
      md5: revision.md5,
      author: revision.author,
      at: revision.at,
      acceptedAt,
      storedMs: performance.now() - acceptedAt,
      unaffected: 0,
      deliveries: [],
    };
    for (const holding of [...this.clients.listenersOf(config), ...this.faults.cutOffFrom(keyId(config))]) {
      const { id, nickname, labels } = holding.client;
      const md5 = md5For(config, labels);
      if (md5 === md5For(previous, labels) || !this.serving.reaches({ config }, holding.client)) {
        push.unaffected++;
        continue;
      }
      if (holding.delivery && holding.delivery.receivedMs === undefined) holding.delivery.superseded = true;
      holding.changedOrder = holding.client.nextOrder();
      holding.notice = holding.delivery = undefined;
      // A change that is taken back before the client fetched it leaves nothing to deliver.
      if (holding.reportedMd5 === md5 && !holding.servedSince) push.unaffected++;
      else
        push.deliveries.push((holding.delivery = { push, clientId: id, nickname, md5, isCutOff: !holding.listening }));
    }
    this.pushes.push(push);
    this.deliveryCount += push.deliveries.length;
    while (this.pushes.length > maxPushes || (this.deliveryCount > maxDeliveries && this.pushes.length > 1))
      this.drop(0);
    this.changes.mark('pushes');
  }

  private drop(index: number): void {
    const push = index === 0 ? this.pushes.shift() : this.pushes.splice(index, 1)[0];
    if (!push) return;
    this.deliveryCount -= push.deliveries.length;
    // A holding that still points at its delivery must not keep all the others alive.
    push.deliveries = [];
  }
}
