import { say, type Message } from './messages/message.ts';

export interface ServiceKey {
  readonly namespace: string;
  readonly group: string;
  readonly name: string;
}

export type Metadata = Readonly<Record<string, string>>;

export interface Address {
  /** May be a host name. */
  readonly ip: string;
  readonly port: number;
}

export interface Instance extends Address {
  readonly cluster: string;
  readonly weight: number;
  readonly healthy: boolean;
  /** A disabled instance is registered, but listed to nobody. */
  readonly enabled: boolean;
  /** False for an instance that the server stores and probes. */
  readonly ephemeral: boolean;
  readonly metadata: Metadata;
  /** Only if the app chose one. */
  readonly instanceId?: string;
}

export interface LeaseTimes {
  readonly beatMs: number;
  readonly unhealthyMs: number;
  readonly expiryMs: number;
}

export const defaultCluster = 'DEFAULT';
export const maxWeight = 10_000;

export const instanceDefaults = {
  cluster: defaultCluster,
  weight: 1,
  healthy: true,
  enabled: true,
  ephemeral: true,
  metadata: {},
} as const satisfies Partial<Instance>;

/** One string per service, for maps. Stored keys hold no control characters, so they cannot collide. */
export function serviceId({ namespace, group, name }: ServiceKey): string {
  return `${namespace}\0${group}\0${name}`;
}

export function serviceKeyOf({ namespace, group, name }: ServiceKey): ServiceKey {
  return { namespace, group, name };
}

export function describeService({ namespace, group, name }: ServiceKey): Message {
  return say('services.key', { name, group, namespace });
}

export function describeAddress({ ip, port }: Address): string {
  return ip.includes(':') ? `[${ip}]:${port}` : `${ip}:${port}`;
}

/** An instance sets its own times through its metadata. */
export function leaseTimesOf(metadata: Metadata): LeaseTimes {
  const time = (name: string, fallback: number): number => {
    const text = metadata[`preserved.${name}`] ?? '';
    return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : fallback;
  };
  return {
    beatMs: time('heart.beat.interval', 5000),
    unhealthyMs: time('heart.beat.timeout', 15_000),
    expiryMs: time('ip.delete.timeout', 30_000),
  };
}
