import type { NacosHost, ServiceName } from '../../wire/nacos-service-info.ts';

/** Files that people write often give no more than the address. */
export type Host = Pick<NacosHost, 'ip' | 'port'> & Partial<NacosHost>;

export interface Registration extends ServiceName {
  readonly ip: string;
  readonly port: number;
  readonly weight?: number;
  readonly metadata?: Readonly<Record<string, string>>;
}

export interface ServiceValue {
  readonly hosts: readonly Host[];
  readonly source: 'server' | 'cache' | 'failover' | 'none';
}

/** A service info as the server or a file gave it. */
export interface Listing {
  readonly hosts: readonly Host[];
  readonly name?: string;
  readonly groupName?: string;
  readonly cacheMillis?: number;
}

/** Keeps one instance registered, or one subscription fresh, until it is ended. */
export interface Upkeep {
  end(): Promise<void>;
}

export interface NamingEvents {
  onListing(service: ServiceName, listing: Listing): void;
  onRegistered(registration: Registration, registered: boolean): void;
  onFailure(error: unknown): void;
}

/** Neither waits for the server; both keep trying. */
export interface NamingTransport {
  register(registration: Registration): Upkeep;
  subscribe(service: ServiceName): Upkeep;
  close(): void;
}

/** Like Java, it takes a port written as text. */
export function asListing(value: unknown): Listing | undefined {
  const given = (value as { hosts?: unknown } | undefined)?.hosts;
  if (!Array.isArray(given)) return undefined;
  const hosts = (given as (Partial<Record<keyof Host, unknown>> | null)[]).map((host) => ({
    ...host,
    port: Number(host?.port),
  }));
  const valid = hosts.every(({ ip, port }) => typeof ip === 'string' && Number.isInteger(port));
  return valid ? { ...(value as Listing), hosts: hosts as Host[] } : undefined;
}
