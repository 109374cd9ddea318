/**
 * The nodes that share a database. Each renews a lease in it. No clocks are compared: a node is taken for dead once
 * this one has renewed its own lease several times and has seen no renewal of the other's. So while the database is
 * away, nobody expires.
 */
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { fleeting } from '../../storage/collections.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection, type Transaction } from '../collection.ts';

const missedWhenSilent = 3;
const missedWhenDead = 6;

export interface NodeRecord {
  readonly host: string;
  /** As the node's own apps reach it. */
  readonly address: string;
  readonly startedAt: number;
  readonly renewals: number;
  readonly stopped?: boolean;
  /** The instances whose heartbeats it has received since its last renewal. */
  readonly heard: readonly string[];
}

export interface NodeView extends Pick<NodeRecord, 'host' | 'address' | 'startedAt'> {
  readonly id: string;
  readonly isThis: boolean;
  readonly state: 'up' | 'silent' | 'stopped' | 'unknown';
}

export class Nodes {
  /** New at each start, since an earlier run's connections are gone. */
  readonly ownId = randomUUID();
  readonly stored: Collection<NodeRecord>;
  private readonly missed = new Map<string, number>();
  private readonly startedAt: number;
  private renewals = 0;

  constructor(
    private readonly store: Storage,
    private readonly changes: Changes,
    private readonly address: () => string,
  ) {
    this.startedAt = store.now();
    this.stored = new Collection(store, fleeting.nodes);
    this.stored.onChange((id, node) => {
      const isNews = !node || node.stopped || (this.missed.get(id) ?? Infinity) >= missedWhenSilent;
      if (node) this.missed.set(id, 0);
      else this.missed.delete(id);
      if (isNews) changes.mark('storage');
    });
  }

  get isAway(): boolean {
    return this.store.status().readOnlyReason !== undefined;
  }

  list(): NodeView[] {
    const { isAway } = this;
    const all = new Map(this.stored.all()).set(this.ownId, this.record([]));
    const views = [...all].map(([id, { host, address, startedAt, stopped }]): NodeView => {
      const isThis = id === this.ownId;
      const seen = stopped ? 'stopped' : (this.missed.get(id) ?? 0) >= missedWhenSilent ? 'silent' : 'up';
      return { id, host, address, startedAt, isThis, state: isThis ? 'up' : isAway ? 'unknown' : seen };
    });
    return views.sort((a, b) => a.startedAt - b.startedAt);
  }

  /** `bury` removes what a dead node has left. */
  async renew(heard: readonly string[], bury: (transaction: Transaction, nodeId: string) => void): Promise<void> {
    this.renewals++;
    await this.store.write((transaction) => {
      this.stored.write(transaction, this.ownId, this.record(heard));
      for (const [id, missed] of this.missed) {
        if (missed < missedWhenDead || id === this.ownId) continue;
        this.stored.write(transaction, id, undefined);
        bury(transaction, id);
      }
    });
    for (const id of this.stored.all().keys()) {
      const missed = (this.missed.get(id) ?? 0) + 1;
      this.missed.set(id, missed);
      if (missed === missedWhenSilent) this.changes.mark('storage');
    }
  }

  /** Tells the others a new address now, without counting as a renewal. */
  async announce(): Promise<void> {
    await this.stored.update(this.ownId, (node) => node && { ...node, address: this.address() });
  }

  ensureLease(transaction: Transaction): void {
    if (!this.stored.read(transaction, this.ownId)) this.stored.write(transaction, this.ownId, this.record([]));
  }

  /** Its instances stay until the lease ends, which gives their apps time to move to another node. */
  async leave(): Promise<void> {
    await this.stored.update(this.ownId, () => ({ ...this.record([]), stopped: true }));
  }

  private record(heard: readonly string[]): NodeRecord {
    return { host: hostname(), address: this.address(), startedAt: this.startedAt, renewals: this.renewals, heard };
  }
}
