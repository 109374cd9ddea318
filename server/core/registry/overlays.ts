import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { describeAddress, describeService, serviceId, type Address, type ServiceKey } from '../../model/service.ts';
import type { Storage } from '../../storage/storage.ts';
import { Collection, type Transaction } from '../collection.ts';
import { tickMs, type Overlay, type Service } from './model.ts';
import type { Services } from './services.ts';
import { checkOverlay } from './validation.ts';

/** Long enough for an app to restart and still be offline. */
const outlivesInstanceMs = 60_000;

interface StoredOverlay {
  readonly key: ServiceKey;
  readonly address: string;
  readonly overlay: Overlay;
}

interface Applied {
  readonly service: Service;
  readonly address: string;
  orphanedMs: number;
}

const idOf = (key: ServiceKey, address: string): string => `${serviceId(key)}\0${address}`;

/** Operators' edits of instances. They are stored, and outlast the app registering again. */
export class Overlays {
  private readonly stored: Collection<StoredOverlay>;
  private readonly applied = new Map<string, Applied>();

  constructor(
    private readonly store: Storage,
    private readonly services: Services,
  ) {
    this.stored = new Collection(store, 'instance-overlays');
    for (const [id, stored] of this.stored.all()) this.apply(id, stored);
    this.stored.onChange((id, stored) => this.apply(id, stored));
  }

  /** Edits all of the addresses or none. `change` returns nothing to go back to what the app registered. */
  async edit(
    key: ServiceKey,
    addresses: readonly Address[],
    change: (overlay: Overlay) => Overlay | undefined,
  ): Promise<void> {
    const service = this.services.existing(key);
    await this.store.write((transaction) => {
      for (const address of addresses.map(describeAddress)) {
        if (!service.has(address))
          throw new ConfdeskError(
            'not-found',
            say('services.no-instance', { service: describeService(key), address }),
            { address },
          );
        const id = idOf(key, address);
        const overlay = change(this.stored.read(transaction, id)?.overlay ?? {});
        if (overlay) checkOverlay(overlay);
        this.stored.write(transaction, id, overlay && { key: service.key, address, overlay });
      }
    });
  }

  get(key: ServiceKey, address: Address): Overlay | undefined {
    return this.stored.get(idOf(key, describeAddress(address)))?.overlay;
  }

  /** For an instance that is removed on purpose, which loses its edits, and for the undo of that. */
  put(transaction: Transaction, key: ServiceKey, at: Address, overlay: Overlay | undefined): void {
    const address = describeAddress(at);
    const id = idOf(key, address);
    if (overlay || this.stored.read(transaction, id))
      this.stored.write(transaction, id, overlay && { key, address, overlay });
  }

  /** Drops the edits of instances that have been gone for a while. */
  async tick(): Promise<void> {
    const lapsed: string[] = [];
    for (const [id, applied] of this.applied) {
      applied.orphanedMs = applied.service.has(applied.address) ? 0 : applied.orphanedMs + tickMs;
      if (applied.orphanedMs === outlivesInstanceMs) lapsed.push(id);
    }
    await Promise.all(lapsed.map((id) => this.stored.update(id, () => undefined)));
  }

  private apply(id: string, stored: StoredOverlay | undefined): void {
    if (stored)
      this.applied.set(id, { service: this.services.ensure(stored.key), address: stored.address, orphanedMs: 0 });
    const applied = this.applied.get(id);
    if (!applied) return;
    if (stored) applied.service.overlays.set(applied.address, stored.overlay);
    else {
      applied.service.overlays.delete(applied.address);
      this.applied.delete(id);
    }
    this.services.changed(applied.service);
  }
}
