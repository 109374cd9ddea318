/** Tells subscribers when their own list has changed. Only the latest list is ever sent, never the steps to it. */
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { ServiceKey } from '../../model/service.ts';
import type { Changes } from '../changes.ts';
import type { Switches } from '../switches/switches.ts';
import { tickMs, type Service, type Subscription, type View } from './model.ts';
import type { Services } from './services.ts';
import { checkCluster } from './validation.ts';
import { isSameView } from './views.ts';

const maxSubscriptions = 200_000;

/** Changes are batched for this long, so that instances that start together cause one push. */
const mergeMs = 50;
/** Longer than other slices, because each begins by passing over the subscribers that have to wait. */
const sliceMs = 10;
const maxAttempts = 3;
/** Java 1.x asks only once a minute while a service is empty. */
const datagramLapseMs = 75_000;

/** Unlike every list that is ever sent, as an empty one is never protected. */
const noList: View = { instances: [], protecting: true };

export type SubscriptionRequest = Pick<Subscription, 'slot' | 'transport' | 'udpPort' | 'caller' | 'clusters' | 'push'>;

export class Subscriptions {
  private readonly all = new Set<Subscription>();
  private readonly changedServices = new Set<Service>();
  private readonly due = new Set<Subscription>();
  /** To be sent their list even if it is the one that they were last given. */
  private readonly unconfirmed = new Set<Subscription>();
  /** Busy with a push. The next waits for their answer or the next tick, so that lists do not pile up for the slow. */
  private readonly awaited = new Set<Subscription>();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly services: Services,
    private readonly switches: Switches,
    private readonly changes: Changes,
    private readonly now: () => number,
    private readonly log: Log,
  ) {
    services.onChange((service) => {
      if (service.subscriptions.size === 0) return;
      this.changedServices.add(service);
      this.schedule(mergeMs);
    });
    switches.onChange(() => this.schedule(0));
  }

  get count(): number {
    return this.all.size;
  }

  /** Replaces what the slot held. The caller answers with the subscription's `view`. */
  add(key: ServiceKey, request: SubscriptionRequest): Subscription {
    request.clusters.forEach(checkCluster);
    this.services.checkRoom(key, 0);
    this.services.requireUpstream(key, request.caller);
    const service = this.services.ensure(key);
    const earlier = service.subscriptions.get(request.slot);
    if (earlier) this.remove(earlier);
    if (this.all.size >= maxSubscriptions)
      throw new ConfdeskError('too-large', say('services.too-many-subscriptions', { max: maxSubscriptions }));
    const view = this.services.knownView(key, request.caller, request.clusters);
    const subscription = { service, view, failures: 0, silentMs: 0, ...request };
    service.subscriptions.set(request.slot, subscription);
    this.all.add(subscription);
    // Java keeps whichever list it handles last, and a push can overtake the answer. One more push settles that.
    if (request.transport === 'connection') this.unconfirmed.add(subscription);
    this.changes.mark('services');
    return subscription;
  }

  /**
   * A datagram subscriber asks again every few seconds in case a push was lost. While pushes are stopped it is
   * told what it already has, or it would get the change by asking. Returns nothing if it is not subscribed.
   */
  refresh(key: ServiceKey, slot: string): View | undefined {
    const subscription = this.services.get(key)?.subscriptions.get(slot);
    if (!subscription) return undefined;
    subscription.silentMs = 0;
    return this.switches.holdsPushesTo(subscription.caller) ? subscription.view : this.currentView(subscription);
  }

  /** For a subscriber that is not known to have any list: it is behind until one has been pushed. */
  pushAnew(subscription: Subscription): void {
    subscription.view = noList;
    this.due.add(subscription);
    this.schedule(0);
  }

  remove(subscription: Subscription): void {
    if (!this.all.delete(subscription)) return;
    subscription.service.subscriptions.delete(subscription.slot);
    this.due.delete(subscription);
    this.unconfirmed.delete(subscription);
    this.changes.mark('services');
  }

  /** Whether its list has changed since it was last given one. */
  isBehind(subscription: Subscription): boolean {
    const view = this.currentView(subscription);
    if (!isSameView(subscription.view, view)) return true;
    // So that the next comparison is by identity, and the old list can be freed.
    subscription.view = view;
    return false;
  }

  tick(): void {
    for (const subscription of this.all) {
      if (subscription.transport === 'datagram' && (subscription.silentMs += tickMs) > datagramLapseMs)
        this.remove(subscription);
    }
    this.awaited.clear();
    for (const subscription of this.unconfirmed) this.due.add(subscription);
    this.schedule(0);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private currentView({ service, caller, clusters }: Subscription): View {
    return this.services.knownView(service.key, caller, clusters);
  }

  private schedule(delayMs: number): void {
    if (this.closed || this.changedServices.size + this.due.size === 0) return;
    this.timer ??= setTimeout(() => this.pushSlice(), delayMs);
  }

  private pushSlice(): void {
    this.timer = undefined;
    for (const { subscriptions } of this.changedServices) {
      for (const subscription of subscriptions.values()) this.due.add(subscription);
    }
    this.changedServices.clear();
    const deadline = performance.now() + sliceMs;
    for (const subscription of this.due) {
      if (this.awaited.has(subscription) || this.switches.holdsPushesTo(subscription.caller)) continue;
      this.due.delete(subscription);
      const again = this.unconfirmed.delete(subscription);
      if (this.isBehind(subscription)) subscription.failures = 0;
      else if (!again) continue;
      this.push(subscription).catch((error: unknown) => this.log('A subscriber could not be notified.', error));
      if (performance.now() > deadline) {
        this.schedule(0);
        return;
      }
    }
  }

  private async push(subscription: Subscription): Promise<void> {
    const view = (subscription.view = this.currentView(subscription));
    const pushedAt = (subscription.pushedAt = this.now());
    this.changes.mark('services');
    this.awaited.add(subscription);
    const acknowledged = await subscription.push(view);
    if (subscription.pushedAt !== pushedAt || !this.all.has(subscription)) return;
    this.awaited.delete(subscription);
    if (this.due.has(subscription)) this.schedule(mergeMs);
    subscription.failures = acknowledged ? 0 : subscription.failures + 1;
    if (!acknowledged && subscription.failures < maxAttempts) this.unconfirmed.add(subscription);
    this.changes.mark('services');
  }
}
