import { namespaceOf } from '../../model/config-key.ts';
import { defaultCluster } from '../../model/service.ts';
import { groupedName, splitGroupedName, type ServiceName } from '../../wire/nacos-service-info.ts';
import type { Link } from '../link.ts';
import type { Fields, HttpRequest } from '../nacos-http.ts';
import { jsonObject } from '../refusal.ts';
import { asListing, type NamingEvents, type NamingTransport, type Registration, type Upkeep } from './model.ts';
import { PushReceiver } from './push-receiver.ts';

const unknownInstance = 20404;
const beatMs = 5000;

/** Beats and polling, as in Java 1.4.8. */
export class HttpNaming implements NamingTransport {
  private lightBeats = false;
  private receiver: PushReceiver | undefined;

  constructor(
    private readonly link: Link,
    private readonly events: NamingEvents,
  ) {}

  register(registration: Registration): Upkeep {
    const { ip, port, weight = 1, metadata = {} } = registration;
    const address = { ...this.fields(registration), ip, port, clusterName: defaultCluster };
    const periodMs = Number(metadata['preserved.heart.beat.interval']) || beatMs;
    const beat = { serviceName: groupedName(registration), ip, port, cluster: defaultCluster, weight, metadata };
    let known = false;

    const stop = this.link.timeline.repeat(
      async () => {
        let waitMs = periodMs;
        if (known) {
          const form = this.lightBeats ? undefined : { beat: JSON.stringify(beat) };
          const reply = await this.call({ method: 'PUT', path: '/v1/ns/instance/beat', query: address, form });
          this.lightBeats = reply?.lightBeatEnabled === true;
          known = reply?.code !== unknownInstance;
          waitMs = Number(reply?.clientBeatInterval) || periodMs;
        }
        if (!known) {
          const form = { ...address, weight, metadata: JSON.stringify(metadata) };
          await this.call({ method: 'POST', path: '/v1/ns/instance', form });
          known = true;
        }
        this.events.onRegistered(registration, true);
        await this.link.timeline.sleep(waitMs);
      },
      (error) => {
        this.events.onRegistered(registration, false);
        this.events.onFailure(error);
        return periodMs;
      },
    );
    return {
      end: async () => {
        stop();
        await this.call({ method: 'DELETE', path: '/v1/ns/instance', query: address });
      },
    };
  }

  subscribe(service: ServiceName): Upkeep {
    let misses = 0;
    const backOffMs = (): number => Math.min(1000 * 2 ** ++misses, 60_000);
    const stop = this.link.timeline.repeat(
      async () => {
        const { ip: clientIP } = this.link.options;
        const query = { ...this.fields(service), udpPort: await this.udpPort(), clientIP, healthyOnly: false };
        const listing = asListing(await this.call({ path: '/v1/ns/instance/list', query }));
        await this.link.timeline.proceed();
        if (listing) this.events.onListing(service, listing);
        // An empty list counts as a failure.
        if (listing?.hosts.length) misses = 0;
        await this.link.timeline.sleep(listing?.hosts.length ? Math.max(listing.cacheMillis ?? 0, 1000) : backOffMs());
      },
      (error) => {
        this.events.onFailure(error);
        return backOffMs();
      },
    );
    return { end: () => Promise.resolve().then(stop) };
  }

  close(): void {
    this.receiver?.close();
    this.receiver = undefined;
  }

  private async udpPort(): Promise<number> {
    const { host } = await this.link.http.servers.current();
    await this.link.timeline.proceed();
    if (host !== '127.0.0.1') return 0;
    this.receiver ??= new PushReceiver(this.link, (listing) =>
      this.events.onListing(splitGroupedName(String(listing.name), listing.groupName), listing),
    );
    return this.receiver.port;
  }

  private fields(service: ServiceName): Fields {
    return { namespaceId: namespaceOf(this.link.namespace), serviceName: groupedName(service) };
  }

  private async call(request: HttpRequest): Promise<Record<string, unknown> | undefined> {
    return jsonObject((await this.link.http.ok({ ...request, repeatable: true })).body.toString());
  }
}
