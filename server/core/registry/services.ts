import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { describeService, serviceId, serviceKeyOf, type Instance, type ServiceKey } from '../../model/service.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Changes } from '../changes.ts';
import { Collection } from '../collection.ts';
import type { Switches } from '../switches/switches.ts';
import { Directory } from './directory.ts';
import {
  defaultSettings,
  Service,
  tickMs,
  type Caller,
  type Lease,
  type Registration,
  type ServiceSettings,
  type UpstreamList,
  type UpstreamServices,
  type View,
} from './model.ts';
import { checkServiceKey, checkSettings } from './validation.ts';
import { emptyView, isBlocked, sidesOf, viewOf } from './views.ts';

const maxServices = 50_000;
const maxInstances = 200_000;
const emptyLingerMs = 60_000;

interface StoredService {
  readonly key: ServiceKey;
  readonly settings: ServiceSettings;
}

/** Every service with its registrations, whatever keeps them alive. */
export class Services {
  instanceCount = 0;
  private readonly directory = new Directory();
  private readonly byId: ReadonlyMap<string, Service> = this.directory.byId;
  private readonly stored: Collection<StoredService>;
  private readonly listeners: ((service: Service) => void)[] = [];
  private upstream: UpstreamServices | undefined;
  private lastStamp = 0;
  private changedSinceStamp = false;

  constructor(
    private readonly store: Storage,
    private readonly switches: Switches,
    private readonly changes: Changes,
  ) {
    this.stored = new Collection(store, 'services');
    for (const [id, stored] of this.stored.all()) this.apply(id, stored);
    this.stored.onChange((id, stored) => this.apply(id, stored));
    // The blacklist changes the lists. A subscriber that was held back needs one that is stamped later than its own.
    switches.onChange(() => {
      for (const service of this.byId.values()) this.changed(service);
    });
  }

  /** Also finds a service that is only subscribed to. */
  get(key: ServiceKey): Service | undefined {
    return this.byId.get(serviceId(key));
  }

  existing(key: ServiceKey): Service {
    const service = this.get(key);
    if (service?.exists) return service;
    throw new ConfdeskError('not-found', say('services.not-found', { service: describeService(key) }), {
      service: key.name,
    });
  }

  /** Also those that are only subscribed to: see `exists`. */
  list(): Service[] {
    return [...this.byId.values()];
  }

  /** As `list`, by name. */
  sorted(): readonly Service[] {
    return this.directory.sorted();
  }

  /** The names of one group's services, in order. A client's request may throw as `view` does. */
  names(namespace: string, group: string, caller?: Caller): readonly string[] {
    const own = this.directory.names(namespace, group);
    const theirs = caller ? (this.upstream?.names(namespace, group, caller) ?? []) : [];
    return theirs.length > 0 ? [...new Set([...own, ...theirs])].sort() : own;
  }

  setUpstream(upstream: UpstreamServices | undefined): void {
    this.upstream = upstream;
    for (const key of upstream?.keys() ?? []) this.ensure(key);
    for (const service of this.byId.values()) this.changed(service);
  }

  /** As this machine gets it, if the service is followed. */
  upstreamList(key: ServiceKey): UpstreamList | undefined {
    return this.upstream?.listFor(key, { address: '' });
  }

  /** For a client's request. Throws `NotYet`, or why an upstream's list is unknown, which is not the same as empty. */
  view(key: ServiceKey, caller: Caller, clusters: readonly string[] = [], healthyOnly = false): View {
    this.requireUpstream(key, caller);
    return this.knownView(key, caller, clusters, healthyOnly);
  }

  requireUpstream(key: ServiceKey, caller: Caller): void {
    if (!this.upstream || !caller.client) return;
    this.checkRoom(key, 0);
    const service = this.get(key);
    const { mine, team } = sidesOf(service, this.upstream.listFor(key, caller));
    if (team) this.upstream.require(key, !mine || !service?.registrations.size);
  }

  /** Whether the caller has any to choose from, in any state. Undefined while an upstream's list is unknown. */
  hasInstances(key: ServiceKey, caller: Caller): boolean | undefined {
    if (this.upstream) this.checkRoom(key, 0);
    const [service, upstream] = [this.get(key), this.upstream?.listFor(key, caller)];
    const { mine, team } = sidesOf(service, upstream);
    if (mine && service?.registrations.size) return true;
    return team && upstream?.instances && upstream.instances.length > 0;
  }

  /** As `view`, from what is known now. */
  knownView(key: ServiceKey, caller: Caller, clusters: readonly string[], healthyOnly = false): View {
    const service = this.get(key);
    const { blacklist } = this.switches.state;
    return service && !isBlocked(blacklist, caller)
      ? viewOf(service, blacklist, clusters, healthyOnly, this.upstream?.listFor(key, caller))
      : emptyView;
  }

  /**
   * The time to put on a list. Go and Python drop a list that is not newer than the last, so it rises with every
   * change. Reads alone never push it ahead of the clock, from where it would fall back at a restart.
   */
  stamp(): number {
    this.lastStamp = Math.max(this.store.now(), this.lastStamp + Number(this.changedSinceStamp));
    this.changedSinceStamp = false;
    return this.lastStamp;
  }

  /** Stores a service's settings, which keeps it listed while it is empty. */
  async configure(key: ServiceKey, change: (settings: ServiceSettings) => Partial<ServiceSettings>): Promise<void> {
    this.checkRoom(key, 0);
    await this.stored.update(serviceId(key), (stored) => {
      const current = stored?.settings ?? defaultSettings;
      const settings = { ...current, ...change(current) };
      checkSettings(settings);
      return { key: serviceKeyOf(key), settings };
    });
  }

  async remove(key: ServiceKey): Promise<void> {
    const service = this.existing(key);
    if (service.registrations.size > 0) {
      throw new ConfdeskError('conflict', say('services.has-instances', { service: describeService(key) }), {
        service: key.name,
      });
    }
    await this.stored.update(service.id, () => undefined);
    service.lingerMs = 0;
    this.changed(service);
  }

  /** Throws unless the key is well formed and the limits leave room for it and for `instances` more. */
  checkRoom(key: ServiceKey, instances: number): void {
    const known = this.get(key) !== undefined;
    if (!known) checkServiceKey(key);
    if ((!known && this.byId.size >= maxServices) || this.instanceCount + instances > maxInstances) {
      const message = say('services.registry-full', { maxServices, maxInstances });
      throw new ConfdeskError('too-large', message);
    }
  }

  ensure(key: ServiceKey): Service {
    const id = serviceId(key);
    let service = this.byId.get(id);
    if (!service) this.directory.add((service = new Service(id, serviceKeyOf(key))));
    return service;
  }

  /** Replaces what the slot held. The caller has checked the instance and the room. */
  add(key: ServiceKey, slot: string, lease: Lease, instance: Instance, caller: Caller): Registration {
    const service = this.ensure(key);
    const { healthy } = instance;
    const registeredAt = this.store.now();
    const registration = { service, slot, lease, caller, instance, healthy, registeredAt, lastBeatAt: undefined };
    if (!service.registrations.has(slot)) this.instanceCount++;
    service.put(registration);
    this.changed(service);
    return registration;
  }

  drop({ service, slot }: Registration): void {
    if (!service.take(slot)) return;
    this.instanceCount--;
    service.lingerMs = emptyLingerMs;
    this.changed(service);
  }

  setHealth(registration: Registration, healthy: boolean): void {
    if (registration.healthy === healthy) return;
    registration.healthy = healthy;
    this.changed(registration.service);
  }

  changed(service: Service): void {
    service.views.clear();
    service.isBlacklisted = this.switches.state.serviceBlacklist.has(service.id);
    this.directory.review(service);
    this.changedSinceStamp = true;
    for (const listener of this.listeners) listener(service);
    this.changes.mark('services');
  }

  onChange(listener: (service: Service) => void): void {
    this.listeners.push(listener);
  }

  /** Forgets services that nothing refers to any more. */
  tick(): void {
    for (const service of this.byId.values()) {
      const isLingering = service.registrations.size === 0 && service.lingerMs > 0;
      if (isLingering && (service.lingerMs -= tickMs) <= 0) this.changed(service);
    }
    this.directory.sweep(
      ({ id, exists, subscriptions, overlays }) =>
        !exists && subscriptions.size + overlays.size === 0 && !this.upstream?.has(id),
    );
  }

  private apply(id: string, stored: StoredService | undefined): void {
    const service = stored ? this.ensure(stored.key) : this.byId.get(id);
    if (!service) return;
    service.settings = stored?.settings;
    this.changed(service);
  }
}
