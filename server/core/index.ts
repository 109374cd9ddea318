import type { Log } from '../model/errors.ts';
import type { Storage, StorageStatus } from '../storage/storage.ts';
import { Access } from './access/access.ts';
import { Changes } from './changes.ts';
import { Clients, type HoldingLimits } from './clients/clients.ts';
import { Collection, type Transaction } from './collection.ts';
import { Backups } from './configs/backups.ts';
import { Configs } from './configs/configs.ts';
import { Drafts } from './configs/drafts.ts';
import { Edits } from './configs/edits.ts';
import { Namespaces } from './configs/namespaces.ts';
import { Reads } from './configs/reads.ts';
import { Faults } from './faults/faults.ts';
import { RateLimits } from './faults/rate-limits.ts';
import { Plans } from './plans/plans.ts';
import { Registry } from './registry/registry.ts';
import { Serving } from './serving.ts';
import { Switches, type SwitchFormat } from './switches/switches.ts';
import { Pushes } from './trace/pushes.ts';
import { Trace } from './trace/trace.ts';
import { WatchHub, type WatchLimits } from './watch/hub.ts';

const sweepIntervalMs = 5000;

/** Replacements for the limits that take hundreds of megabytes to reach. */
export interface CoreLimits {
  readonly holdings?: HoldingLimits;
  readonly watches?: WatchLimits;
}

export type { StorageStatus };

/** The one model under every protocol, tool and page. It knows no wire format. */
export class Core {
  readonly changes = new Changes();
  readonly plans = new Plans();
  readonly now: () => number;
  readonly access: Access;
  readonly namespaces: Namespaces;
  readonly configs: Configs;
  readonly serving: Serving;
  readonly drafts: Drafts;
  readonly edits: Edits;
  readonly backups: Backups;
  readonly clients: Clients;
  readonly trace: Trace;
  readonly pushes: Pushes;
  readonly reads: Reads;
  readonly hub: WatchHub;
  readonly faults: Faults;
  readonly rateLimits: RateLimits;
  readonly switches: Switches;
  readonly registry: Registry;
  private readonly sweeper: NodeJS.Timeout;

  constructor(
    private readonly store: Storage,
    readonly log: Log,
    switchFormat: SwitchFormat,
    limits: CoreLimits = {},
  ) {
    const { changes } = this;
    const now = (this.now = store.now);
    this.access = new Access(store, changes);
    this.namespaces = new Namespaces(store, changes);
    this.configs = new Configs(store, this.namespaces, changes);
    this.serving = new Serving(this.configs);
    this.drafts = new Drafts(this.configs, changes, log);
    this.edits = new Edits(this.configs, this.namespaces, this.drafts, this.plans);
    this.backups = new Backups(store, this);
    this.clients = new Clients(changes, now, limits.holdings);
    this.trace = new Trace(this.clients, changes, now);
    this.faults = new Faults(changes, now, () => this.hub.wakeUndelivered());
    this.pushes = new Pushes(this.serving, this.clients, this.faults, changes);
    this.reads = new Reads(this.serving, this.clients, this.pushes);
    this.hub = new WatchHub(this.serving, this.clients, this.pushes, now, log, limits.watches);
    this.rateLimits = new RateLimits(changes, now);
    this.switches = new Switches(store, changes, switchFormat);
    this.registry = new Registry(store, this.switches, changes, log);
    const holdPushes = (): void =>
      this.hub.setPaused(this.switches.state.stopPush, ({ identity }) => !this.switches.holdsPushesTo(identity));
    this.switches.onChange(holdPushes);
    this.switches.onChange((name) => {
      if (name === 'fixedPolling' || name === 'pollIntervalMs') this.hub.retimeAll();
    });
    holdPushes();
    store.onReadOnly = () => changes.mark('storage');
    this.sweeper = setInterval(() => {
      this.clients.sweep();
      this.trace.sweep();
    }, sweepIntervalMs).unref();
  }

  /** Durable state for a tool. */
  collection<Value>(name: string): Collection<Value> {
    return new Collection(this.store, name);
  }

  /** Saves all that `write` does to collections and namespaces, or nothing. `write` must be synchronous. */
  transaction<Result>(write: (transaction: Transaction) => Result): Promise<Result> {
    return this.store.write(write);
  }

  /** As `transaction`, for work that pauses between its many steps. Other writes wait, so it must not await one. */
  transactionInSlices<Result>(write: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.store.writeInSlices(write);
  }

  /** For files beside the database. Throws if the data folder has been deleted, moved or replaced. */
  expectOwnFolder(): void {
    this.store.localBackups?.files?.expectOurs();
  }

  storageStatus(): StorageStatus {
    return this.store.status();
  }

  /** Call it before closing the store, which must still take the pending drafts. */
  async close(): Promise<void> {
    clearInterval(this.sweeper);
    this.hub.close();
    this.registry.close();
    await this.drafts.close();
  }
}
