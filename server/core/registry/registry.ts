import type { Log } from '../../model/errors.ts';
import type { Address, Instance, ServiceKey } from '../../model/service.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import type { Switches } from '../switches/switches.ts';
import { Heartbeats } from './heartbeats.ts';
import { tickMs, type Caller } from './model.ts';
import type { Nodes } from './nodes.ts';
import { Overlays } from './overlays.ts';
import { PersistentInstances } from './persistent.ts';
import { Services } from './services.ts';
import { Session } from './session.ts';
import { Subscriptions } from './subscriptions.ts';

/** One service registry under every protocol. */
export class Registry {
  readonly services: Services;
  readonly heartbeats: Heartbeats;
  readonly persistent: PersistentInstances;
  readonly overlays: Overlays;
  readonly subscriptions: Subscriptions;
  /** Only on a shared database. */
  nodes: Nodes | undefined;
  private readonly ticker: NodeJS.Timeout;
  private sessions = 0;

  constructor(store: Storage, switches: Switches, changes: Changes, log: Log) {
    this.services = new Services(store, switches, changes);
    this.heartbeats = new Heartbeats(this.services, switches, changes, store.now);
    this.overlays = new Overlays(store, this.services);
    this.persistent = new PersistentInstances(store, this.services, this.overlays, log);
    this.subscriptions = new Subscriptions(this.services, switches, changes, store.now, log);
    this.ticker = setInterval(() => {
      this.heartbeats.tick();
      this.persistent.tick();
      this.subscriptions.tick();
      this.services.tick();
      this.overlays.tick().catch((error: unknown) => log("A departed instance's edits could not be dropped.", error));
    }, tickMs).unref();
  }

  /** For a caller without a connection: an ephemeral instance must beat, and any other is stored. */
  async register(key: ServiceKey, instance: Instance, caller: Caller): Promise<void> {
    if (instance.ephemeral) this.heartbeats.register(key, instance, caller);
    else await this.persistent.register(key, instance, caller);
  }

  async deregister(key: ServiceKey, instance: Address & Pick<Instance, 'ephemeral'>): Promise<void> {
    if (instance.ephemeral) this.heartbeats.deregister(key, instance);
    else await this.persistent.deregister(key, instance);
  }

  /** The caller closes it with the connection. */
  openSession(caller: Caller): Session {
    return new Session(`connection ${++this.sessions}`, caller, this.services, this.subscriptions);
  }

  close(): void {
    clearInterval(this.ticker);
    this.persistent.close();
    this.subscriptions.close();
  }
}
