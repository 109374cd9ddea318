import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import {
  describeAddress,
  serviceId,
  serviceKeyOf,
  type Address,
  type Instance,
  type ServiceKey,
} from '../../model/service.ts';
import type { Store } from '../../storage/embedded/store.ts';
import { Collection } from '../collection.ts';
import type { Caller, Registration } from './model.ts';
import { Prober } from './prober.ts';
import type { Services } from './services.ts';
import { checkInstance } from './validation.ts';

interface StoredInstance {
  readonly key: ServiceKey;
  readonly instance: Instance;
  /** The address that it was registered from. */
  readonly from: string;
}

const idOf = (key: ServiceKey, { ip, port }: Address): string => `${serviceId(key)}\0${ip} ${port}`;

/** Instances that are stored until someone removes them, and get their health from probes. */
export class PersistentInstances {
  private readonly stored: Collection<StoredInstance>;
  private readonly registrations = new Map<string, Registration>();
  private readonly prober: Prober;

  constructor(
    store: Store,
    private readonly services: Services,
  ) {
    this.prober = new Prober(services, this.registrations);
    this.stored = new Collection(store, 'persistent-instances');
    for (const [id, stored] of this.stored.all()) this.apply(id, stored);
    this.stored.onChange((id, stored) => this.apply(id, stored));
  }

  has(key: ServiceKey, address: Address): boolean {
    return this.registrations.has(idOf(key, address));
  }

  async register(key: ServiceKey, instance: Instance, { address }: Caller): Promise<void> {
    checkInstance(instance);
    this.services.checkRoom(key, this.has(key, instance) ? 0 : 1);
    const stored = { key: serviceKeyOf(key), instance: { ...instance, ephemeral: false }, from: address };
    await this.stored.update(idOf(key, instance), () => stored);
  }

  async deregister(key: ServiceKey, address: Address): Promise<void> {
    await this.stored.update(idOf(key, address), () => undefined);
  }

  /** Only in a cluster that is not probed, since the next probe would undo it. */
  async setHealth(key: ServiceKey, address: Address, healthy: boolean): Promise<void> {
    await this.stored.update(idOf(key, address), (stored) => {
      if (!stored)
        throw new ConfdeskError(
          'not-found',
          say('services.no-persistent-instance', { address: describeAddress(address) }),
        );
      if (this.services.existing(key).clusterSettings(stored.instance.cluster).probed)
        throw new ConfdeskError('invalid', say('services.still-probed'));
      return { ...stored, instance: { ...stored.instance, healthy } };
    });
  }

  tick(): void {
    this.prober.tick();
  }

  close(): void {
    this.prober.close();
  }

  private apply(id: string, stored: StoredInstance | undefined): void {
    const earlier = this.registrations.get(id);
    if (stored) {
      const { key, instance, from } = stored;
      const slot = `persistent ${instance.ip} ${instance.port}`;
      this.registrations.set(id, this.services.add(key, slot, 'persistent', instance, { address: from }));
    } else if (earlier) {
      this.registrations.delete(id);
      this.services.drop(earlier);
    }
  }
}
