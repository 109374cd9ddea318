import { describeAddress, type Instance, type Metadata, type ServiceKey } from '../../model/service.ts';
import type { Client } from '../clients/client.ts';
import type { Origin } from '../switches/state.ts';

/** The registry counts these ticks and never compares clocks, so time spent asleep or stalled ages nothing. */
export const tickMs = 1000;

/** Who registered an instance or asks for a list. */
export interface Caller extends Origin {
  readonly client?: Client;
}

/** An operator's edit, which outranks what the app registers. A `null` hides that metadata key. */
export interface Overlay {
  readonly weight?: number;
  readonly enabled?: boolean;
  readonly metadata?: Readonly<Record<string, string | null>>;
}

export interface ClusterSettings {
  /** Whether persistent instances are probed. If not, their health is set by hand. */
  readonly probed: boolean;
  /** Probed in place of each instance's own port. */
  readonly probePort?: number;
  readonly metadata: Metadata;
}

export interface ServiceSettings {
  /** When no more than this share of the instances is healthy, all are listed as healthy. 0 turns it off. */
  readonly protectThreshold: number;
  readonly metadata: Metadata;
  readonly clusters: Readonly<Record<string, ClusterSettings>>;
}

export const defaultSettings: ServiceSettings = { protectThreshold: 0, metadata: {}, clusters: {} };
const defaultClusterSettings: ClusterSettings = { probed: true, metadata: {} };

/** What keeps an instance registered. */
export type Lease = 'heartbeat' | 'connection' | 'persistent';

export interface Registration {
  readonly service: Service;
  /** Unique within the service. */
  readonly slot: string;
  readonly lease: Lease;
  readonly caller: Caller;
  readonly registeredAt: number;
  /** As the app registered it. */
  readonly instance: Instance;
  healthy: boolean;
  lastBeatAt?: number;
}

/** What one caller is told. It stays the same object until the service changes, so encodings can be cached. */
export interface View {
  readonly instances: readonly Instance[];
  /** The protection threshold was reached, so all instances are marked healthy. */
  readonly protecting: boolean;
}

/** Whose instances callers get. `auto` is this desk's if it has any, and otherwise the upstream's. */
export const instanceChoices = ['auto', 'mine', 'team', 'both'] as const;
export type InstanceChoice = (typeof instanceChoices)[number];

export interface UpstreamList {
  /** Undefined if they are not known. */
  readonly instances: readonly Instance[] | undefined;
  /** False if they are from a recording. */
  readonly live: boolean;
  readonly choice: InstanceChoice;
}

/** Another registry whose instances are listed here. A caller without a client is the console, and starts nothing. */
export interface UpstreamServices {
  has(serviceId: string): boolean;
  keys(): ServiceKey[];
  /** Starts to follow the service. Undefined if this caller gets only the local instances. */
  listFor(key: ServiceKey, caller: Caller): UpstreamList | undefined;
  /** Throws `NotYet` if the list is on its way. With `orFail`, it also throws if the list is not known. */
  require(key: ServiceKey, orFail: boolean): void;
  /** Throws as `require` does. */
  names(namespace: string, group: string, caller: Caller): readonly string[];
}

/** Delivers a view, and resolves with whether the client acknowledged it. */
export type Push = (view: View) => Promise<boolean>;

export interface Subscription {
  readonly service: Service;
  /** Unique within the service. */
  readonly slot: string;
  readonly transport: 'connection' | 'datagram';
  /** Where a datagram subscriber takes its pushes. */
  readonly udpPort?: number;
  readonly caller: Caller;
  /** Empty means all. */
  readonly clusters: readonly string[];
  readonly push: Push;
  /** What it was last given. */
  view: View;
  pushedAt?: number;
  /** Pushes of `view` that were not acknowledged. */
  failures: number;
  /** Since a datagram subscriber last asked. */
  silentMs: number;
}

export class Service {
  /** By slot. Changed only through `put` and `take`. */
  readonly registrations = new Map<string, Registration>();
  readonly subscriptions = new Map<string, Subscription>();
  /** By `describeAddress`. */
  readonly overlays = new Map<string, Overlay>();
  readonly views = new Map<string, View>();
  /** Only for a service that an operator created or edited. */
  settings: ServiceSettings | undefined;
  /** Whether the service blacklist names it. */
  isBlacklisted = false;
  /** How much longer it is listed although it is empty. */
  lingerMs = 0;
  /** `exists`, as the directory last saw it. */
  isNamed = false;
  private readonly byAddress = new Map<string, Set<Registration>>();

  constructor(
    readonly id: string,
    readonly key: ServiceKey,
  ) {}

  /** False for one that is only subscribed to. */
  get exists(): boolean {
    return this.registrations.size > 0 || this.settings !== undefined || this.lingerMs > 0;
  }

  /** Whether two registrations have one address. */
  get sharesAddresses(): boolean {
    return this.byAddress.size < this.registrations.size;
  }

  /** `address` is as `describeAddress` gives it, here and in `at`. */
  has(address: string): boolean {
    return this.byAddress.has(address);
  }

  at(address: string): Registration[] {
    return [...(this.byAddress.get(address) ?? [])];
  }

  /** Replaces what its slot held. */
  put(registration: Registration): void {
    this.unindex(registration.slot);
    this.registrations.set(registration.slot, registration);
    const address = describeAddress(registration.instance);
    this.byAddress.set(address, (this.byAddress.get(address) ?? new Set<Registration>()).add(registration));
  }

  /** False if the slot was empty. */
  take(slot: string): boolean {
    this.unindex(slot);
    return this.registrations.delete(slot);
  }

  clusterSettings(cluster: string): ClusterSettings {
    const { clusters } = this.settings ?? defaultSettings;
    return (Object.hasOwn(clusters, cluster) ? clusters[cluster] : undefined) ?? defaultClusterSettings;
  }

  private unindex(slot: string): void {
    const registration = this.registrations.get(slot);
    if (!registration) return;
    const address = describeAddress(registration.instance);
    const others = this.byAddress.get(address);
    if (others?.delete(registration) && others.size === 0) this.byAddress.delete(address);
  }
}
