import { isDeepStrictEqual } from 'node:util';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import {
  describeAddress,
  serviceId,
  serviceKeyOf,
  type Address,
  type Instance,
  type ServiceKey,
} from '../../model/service.ts';
import type { Storage } from '../../storage/storage.ts';
import { Collection } from '../collection.ts';
import { expectAsSeen, fingerprintJson, fingerprintOf, type Medium } from '../plans/plan.ts';
import type { Plans } from '../plans/plans.ts';
import type { Caller, Overlay, Registration } from './model.ts';
import type { Overlays } from './overlays.ts';
import { Prober } from './prober.ts';
import type { Services } from './services.ts';
import { checkInstance } from './validation.ts';

interface StoredInstance {
  readonly key: ServiceKey;
  readonly instance: Instance;
  /** The address that it was registered from. */
  readonly from: string;
  /** The health that probes last found, which stands after a restart until the first probe. */
  readonly probedHealthy?: boolean;
}

interface EditedInstance {
  readonly stored: StoredInstance;
  readonly overlay: Overlay | undefined;
}

/** What probes found is nobody's work, so it does not count. */
const fingerprint = ({ stored, overlay }: EditedInstance): string => fingerprintJson([stored.instance, overlay]);

const idOf = (key: ServiceKey, { ip, port }: Address): string => `${serviceId(key)}\0${ip} ${port}`;

/** Instances that are stored until someone removes them, and get their health from probes. */
export class PersistentInstances {
  private readonly stored: Collection<StoredInstance>;
  private readonly registrations = new Map<string, Registration>();
  private readonly prober: Prober;

  constructor(
    private readonly store: Storage,
    private readonly services: Services,
    private readonly overlays: Overlays,
    log: Log,
  ) {
    this.prober = new Prober(services, this.registrations, (registration) => {
      this.saveHealth(registration).catch((error: unknown) => log('An instance’s health could not be saved.', error));
    });
    this.stored = new Collection(store, 'persistent-instances');
    for (const [id, stored] of this.stored.all()) this.apply(id, stored);
    this.stored.onChange((id, stored) => this.apply(id, stored));
    this.prober.start();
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
    const id = idOf(key, address);
    await this.store.write((transaction) => {
      if (!this.stored.read(transaction, id)) return;
      this.stored.write(transaction, id, undefined);
      this.overlays.put(transaction, key, address, undefined);
    });
  }

  /** For a page to hold, and to pass to `remove`. */
  fingerprint(key: ServiceKey, address: Address): string {
    return fingerprintOf({ fingerprint }, this.stateOf(key, address));
  }

  /** A person's removal. Its undo puts back the instance and its edits. */
  remove(plans: Plans, key: ServiceKey, address: Address, seen?: string): Promise<{ undo: string }> {
    if (seen !== undefined) expectAsSeen(describeAddress(address), seen, this.fingerprint(key, address));
    const medium: Medium<Address, EditedInstance> = {
      kind: 'static-instances',
      atomic: true,
      name: describeAddress,
      fingerprint,
      open: (use) =>
        this.store.writeInSlices((transaction) =>
          use({
            read: (target) => this.stateOf(key, target),
            write: ({ target, wanted }) => {
              this.stored.write(transaction, idOf(key, target), wanted?.stored);
              this.overlays.put(transaction, key, target, wanted?.overlay);
              return wanted;
            },
          }),
        ),
    };
    return plans.apply(medium, [{ target: address, seen: this.stateOf(key, address), wanted: undefined }]);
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
      return { key: stored.key, from: stored.from, instance: { ...stored.instance, healthy } };
    });
  }

  tick(): void {
    this.prober.tick();
  }

  close(): void {
    this.prober.close();
  }

  private stateOf(key: ServiceKey, address: Address): EditedInstance | undefined {
    const stored = this.stored.get(idOf(key, address));
    return stored && { stored, overlay: this.overlays.get(key, address) };
  }

  private async saveHealth(registration: Registration): Promise<void> {
    const id = idOf(registration.service.key, registration.instance);
    if (this.registrations.get(id) !== registration) return;
    await this.stored.update(id, (stored) => stored && { ...stored, probedHealthy: registration.healthy });
  }

  private apply(id: string, stored: StoredInstance | undefined): void {
    const earlier = this.registrations.get(id);
    if (stored) {
      const { key, instance, from, probedHealthy } = stored;
      if (probedHealthy !== undefined && isDeepStrictEqual(earlier?.instance, instance)) return;
      const slot = `persistent ${instance.ip} ${instance.port}`;
      const registration = this.services.add(key, slot, 'persistent', instance, { address: from });
      this.services.setHealth(registration, probedHealthy ?? instance.healthy);
      this.registrations.set(id, registration);
    } else if (earlier) {
      this.registrations.delete(id);
      this.services.drop(earlier);
    }
  }
}
