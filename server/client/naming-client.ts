import { isDeepStrictEqual } from 'node:util';
import { groupedName, type ServiceName } from '../wire/nacos-service-info.ts';
import type { Link } from './link.ts';
import { NamingFiles, type Listings } from './naming/files.ts';
import { GrpcNaming } from './naming/grpc-transport.ts';
import { HttpNaming } from './naming/http-transport.ts';
import type { Host, Listing, NamingTransport, Registration, ServiceValue, Upkeep } from './naming/model.ts';

const switchPollMs = 5000;
const firstBackupMs = 10_000;
const backupMs = [30 * 60_000, 24 * 3600_000] as const;

export interface NamingOptions {
  /** The folder that holds `nacos/`. Without it the client touches no file. */
  readonly home?: string;
  /** The only way in which the disk cache is ever read. */
  readonly namingLoadCacheAtStart?: boolean;
  /** Something changed that a view of this client shows. */
  readonly onChange?: () => void;
}

export type ServiceListener = (value: ServiceValue) => void;

/** A Nacos naming client for ephemeral instances. It behaves as Java 1.4.8 over HTTP and as Java 2.5.1 over gRPC. */
export class NamingClient {
  readonly files: NamingFiles | undefined;
  /** What the server or the disk cache last gave. */
  readonly listings: Listings;
  /** The latest failure, until the server next answers. */
  failure: unknown;
  private readonly transport: NamingTransport;
  private readonly fromServer = new Set<string>();
  private readonly registered = new Set<Registration>();
  private readonly subscriptions = new Map<string, { upkeep: Upkeep; listeners: Set<ServiceListener> }>();
  private failoverOn = false;
  private failover: Listings = new Map();

  /** The link may be shared with a config client. Its owner closes it. */
  constructor(
    link: Link,
    private readonly options: NamingOptions = {},
  ) {
    const files = options.home === undefined ? undefined : new NamingFiles(link.protocol, options.home, link.namespace);
    this.files = files;
    this.listings = files && options.namingLoadCacheAtStart ? files.readCache() : new Map<string, Listing>();
    this.transport = new (link.protocol === 'http' ? HttpNaming : GrpcNaming)(link, {
      onListing: (service, listing) => this.take(service, listing),
      onRegistered: (registration, registered) => {
        if (registered) this.registered.add(registration);
        else this.registered.delete(registration);
        this.note(undefined);
      },
      onFailure: (error) => this.note(error),
    });
    if (files) this.watchFiles(link, files);
  }

  /** Keeps trying, and keeps the instance alive, until it is ended. */
  register(registration: Registration): Upkeep {
    const upkeep = this.transport.register(registration);
    return { end: () => upkeep.end().finally(() => this.registered.delete(registration)) };
  }

  isRegistered(registration: Registration): boolean {
    return this.registered.has(registration);
  }

  subscribe(service: ServiceName, listener: ServiceListener): Upkeep {
    const key = groupedName(service);
    const subscription = this.subscriptions.get(key) ?? {
      upkeep: this.transport.subscribe(service),
      listeners: new Set(),
    };
    this.subscriptions.set(key, subscription);
    subscription.listeners.add(listener);
    return {
      end: async () => {
        if (!subscription.listeners.delete(listener) || subscription.listeners.size > 0) return;
        this.subscriptions.delete(key);
        await subscription.upkeep.end();
      },
    };
  }

  /** What the app gets for a subscribed service. */
  instances(service: ServiceName): ServiceValue {
    return this.valueOf(groupedName(service));
  }

  close(): void {
    this.transport.close();
  }

  /** Java 1.4.8 then has no instances for a service without a failover file; 2.5.1 goes on with the live ones. */
  private valueOf(key: string): ServiceValue {
    const failover = this.failover.get(key);
    if (this.failoverOn && (failover || !this.perService)) return { hosts: failover?.hosts ?? [], source: 'failover' };
    return this.liveValue(key);
  }

  private liveValue(key: string): ServiceValue {
    const hosts = this.listings.get(key)?.hosts;
    return hosts ? { hosts, source: this.fromServer.has(key) ? 'server' : 'cache' } : { hosts: [], source: 'none' };
  }

  private get perService(): boolean {
    return this.files?.traits.namingFailover === 'per-service';
  }

  private take(service: ServiceName, listing: Listing): void {
    const key = groupedName(service);
    const changed = !sameHosts(this.listings.get(key)?.hosts ?? [], listing.hosts);
    this.listings.set(key, listing);
    this.fromServer.add(key);
    this.note(undefined);
    if (!changed) return;
    try {
      this.files?.saveCache(service, listing);
    } catch (error) {
      this.note(error);
    }
    // Java 1.4.8's listeners keep getting the live lists, even while its lookups use the failover files.
    if (!this.perService || this.valueOf(key).source !== 'failover') this.tell(key, this.liveValue(key));
  }

  private tell(key: string, value: ServiceValue): void {
    for (const listener of this.subscriptions.get(key)?.listeners ?? []) {
      try {
        listener(value);
      } catch (error) {
        this.note(error);
      }
    }
  }

  private note(failure: unknown): void {
    this.failure = failure;
    this.options.onChange?.();
  }

  private watchFiles({ timeline }: Link, files: NamingFiles): void {
    const startedAt = Date.now();
    let firstBackupDue = true;
    let backupAt = startedAt + backupMs[0];
    this.checkSwitch(files);
    timeline.repeat(
      async () => {
        await timeline.sleep(switchPollMs);
        this.checkSwitch(files);
        if (this.perService) return;
        if (firstBackupDue && Date.now() >= startedAt + firstBackupMs) {
          firstBackupDue = false;
          if (!files.hasFailoverFiles) files.backUp(this.listings);
        }
        if (Date.now() >= backupAt) {
          backupAt = Date.now() + backupMs[1];
          files.backUp(this.listings);
        }
      },
      (error) => {
        this.note(error);
        return 0;
      },
    );
  }

  /** The data files are read only at the moment the switch is, and finding none keeps the old ones. */
  private checkSwitch(files: NamingFiles): void {
    const on = files.pollSwitch();
    if (on === undefined || (!on && !this.failoverOn)) return;
    const before = new Map([...this.subscriptions.keys()].map((key) => [key, this.valueOf(key).hosts]));
    const found = on ? files.readFailover() : undefined;
    if (found?.size) this.failover = found;
    this.failoverOn = on;
    for (const [key, hosts] of this.perService ? before : []) {
      const value = this.valueOf(key);
      if (!sameHosts(hosts, value.hosts)) this.tell(key, value);
    }
    this.options.onChange?.();
  }
}

function sameHosts(left: readonly Host[], right: readonly Host[]): boolean {
  const byAddress = (hosts: readonly Host[]): Map<string, Host> =>
    new Map(hosts.map((host) => [`${host.ip}:${host.port}`, host]));
  return isDeepStrictEqual(byAddress(left), byAddress(right));
}
