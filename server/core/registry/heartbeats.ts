import { leaseTimesOf, type Address, type Instance, type LeaseTimes, type ServiceKey } from '../../model/service.ts';
import type { Changes } from '../changes.ts';
import type { Switches } from '../switches/switches.ts';
import { tickMs, type Caller, type Registration } from './model.ts';
import type { Services } from './services.ts';
import { checkInstance } from './validation.ts';

interface BeatLease {
  readonly times: LeaseTimes;
  silentMs: number;
}

/** Without the cluster, which the Python 1.x SDK leaves out of its beats. */
const slotOf = ({ ip, port }: Address): string => `heartbeat ${ip} ${port}`;

/** The other nodes on a shared database, to which an instance may send its beats as well. */
export interface HeartbeatPeers {
  readonly areOutOfReach: boolean;
  /** `registration` is absent for an instance that has gone. */
  changed(key: ServiceKey, address: Address, registration: Registration | undefined): void;
  beat(registration: Registration): void;
}

/** Instances that stay registered for as long as they beat. */
export class Heartbeats {
  /** Since the start. */
  readonly totals = { beats: 0, markedUnhealthy: 0, expired: 0 };
  peers: HeartbeatPeers | undefined;
  private readonly leases = new Map<Registration, BeatLease>();
  private beatsAtLastTick = 0;

  constructor(
    private readonly services: Services,
    private readonly switches: Switches,
    private readonly changes: Changes,
    private readonly now: () => number,
  ) {}

  register(key: ServiceKey, instance: Instance, caller: Caller): LeaseTimes {
    checkInstance(instance);
    const earlier = this.find(key, instance);
    this.services.checkRoom(key, earlier ? 0 : 1);
    if (earlier) this.leases.delete(earlier);
    const times = leaseTimesOf(instance.metadata);
    const registration = this.services.add(key, slotOf(instance), 'heartbeat', instance, caller);
    this.leases.set(registration, { times, silentMs: 0 });
    this.peers?.changed(key, instance, registration);
    return times;
  }

  deregister(key: ServiceKey, address: Address): void {
    const registration = this.find(key, address);
    if (registration) this.end(registration);
    else this.peers?.changed(key, address, undefined);
  }

  /** Returns nothing for an instance that is not registered. */
  beat(key: ServiceKey, address: Address): LeaseTimes | undefined {
    const registration = this.find(key, address);
    const lease = registration && this.leases.get(registration);
    if (!lease) return undefined;
    this.totals.beats++;
    this.peers?.beat(registration);
    registration.lastBeatAt = this.now();
    if (this.switches.state.renewal) {
      lease.silentMs = 0;
      this.services.setHealth(registration, true);
    }
    return lease.times;
  }

  tick(): void {
    const expiry = this.switches.state.expiry && !this.peers?.areOutOfReach;
    for (const [registration, lease] of this.leases) {
      // Nothing ages while expiry is off, so everyone has a full lease when it comes back on.
      lease.silentMs = expiry ? lease.silentMs + tickMs : 0;
      if (lease.silentMs > lease.times.expiryMs) {
        this.totals.expired++;
        this.end(registration);
      } else if (lease.silentMs > lease.times.unhealthyMs && registration.healthy) {
        this.totals.markedUnhealthy++;
        this.services.setHealth(registration, false);
      }
    }
    // Live views show the last beat, but need not reload for each one.
    if (this.beatsAtLastTick !== this.totals.beats) this.changes.mark('services');
    this.beatsAtLastTick = this.totals.beats;
  }

  private find(key: ServiceKey, address: Address): Registration | undefined {
    return this.services.get(key)?.registrations.get(slotOf(address));
  }

  private end(registration: Registration): void {
    this.leases.delete(registration);
    this.services.drop(registration);
    this.peers?.changed(registration.service.key, registration.instance, undefined);
  }
}
