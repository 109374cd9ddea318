import { serviceId, type Instance, type ServiceKey } from '../../model/service.ts';
import type { Caller, Push, Registration, Subscription, View } from './model.ts';
import type { Services } from './services.ts';
import type { Subscriptions } from './subscriptions.ts';
import { checkInstance } from './validation.ts';

/** What one connection has registered and subscribed to. All of it ends with the connection. */
export class Session {
  private readonly registered = new Map<string, Registration[]>();
  private readonly subscribed = new Map<string, Subscription>();

  constructor(
    private readonly id: string,
    private readonly caller: Caller,
    private readonly services: Services,
    private readonly subscriptions: Subscriptions,
  ) {}

  /** Replaces all that this connection has registered for the service. */
  publish(key: ServiceKey, instances: readonly Instance[]): void {
    const id = serviceId(key);
    const earlier = this.registered.get(id) ?? [];
    instances.forEach(checkInstance);
    this.services.checkRoom(key, instances.length - earlier.length);
    for (const registration of earlier.slice(instances.length)) this.services.drop(registration);
    const registrations = instances.map((instance, index) =>
      this.services.add(key, `${this.id} ${index}`, 'connection', instance, this.caller),
    );
    if (registrations.length > 0) this.registered.set(id, registrations);
    else this.registered.delete(id);
  }

  /** Replaces this connection's subscription to the service. */
  subscribe(key: ServiceKey, clusters: readonly string[], push: Push): View {
    const { id: slot, caller } = this;
    const subscription = this.subscriptions.add(key, { slot, transport: 'connection', caller, clusters, push });
    this.subscribed.set(serviceId(key), subscription);
    return subscription.view;
  }

  pushAnew(key: ServiceKey): void {
    const subscription = this.subscribed.get(serviceId(key));
    if (subscription) this.subscriptions.pushAnew(subscription);
  }

  unsubscribe(key: ServiceKey): void {
    const subscription = this.subscribed.get(serviceId(key));
    this.subscribed.delete(serviceId(key));
    if (subscription) this.subscriptions.remove(subscription);
  }

  close(): void {
    for (const subscription of this.subscribed.values()) this.subscriptions.remove(subscription);
    for (const registration of [...this.registered.values()].flat()) this.services.drop(registration);
    this.subscribed.clear();
    this.registered.clear();
  }
}
