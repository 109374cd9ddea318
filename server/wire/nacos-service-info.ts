/** A service's instances as Nacos spells them in replies, in pushes and in the SDKs' cache and failover files. */
import { defaultGroup } from '../model/config-key.ts';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import { defaultCluster, leaseTimesOf, type Instance, type Metadata, type ServiceKey } from '../model/service.ts';
import { parseClientJson } from '../net/json.ts';

export type ServiceName = Pick<ServiceKey, 'group' | 'name'>;

export interface NacosHost {
  readonly instanceId: string;
  readonly ip: string;
  readonly port: number;
  readonly weight: number;
  readonly healthy: boolean;
  readonly enabled: boolean;
  readonly ephemeral: boolean;
  readonly clusterName: string;
  readonly serviceName: string;
  readonly metadata: Metadata;
  readonly instanceHeartBeatInterval: number;
  readonly instanceHeartBeatTimeOut: number;
  readonly ipDeleteTimeout: number;
}

export interface ServiceInfo {
  /** `group@@name` over HTTP and UDP, bare over gRPC. */
  readonly name: string;
  readonly groupName: string;
  /** Exactly as the client asked: it is part of the client's cache key. */
  readonly clusters: string;
  /** How often HTTP clients ask again. */
  readonly cacheMillis: number;
  readonly lastRefTime: number;
  readonly checksum: string;
  readonly allIPs: boolean;
  readonly reachProtectionThreshold: boolean;
  readonly valid: boolean;
  readonly hosts: readonly NacosHost[];
}

const groupSeparator = '@@';
export const defaultCacheMillis = 10_000;

export function groupedName({ group, name }: ServiceName): string {
  return group + groupSeparator + name;
}

/** A group inside the name wins over `group`. */
export function splitGroupedName(text: string, group = defaultGroup): ServiceName {
  const split = text.indexOf(groupSeparator);
  if (split < 0) return { group, name: text };
  return { group: text.slice(0, split) || group, name: text.slice(split + groupSeparator.length) };
}

export function toHost(service: ServiceName, instance: Instance): NacosHost {
  const { ip, port, cluster, weight, healthy, enabled, ephemeral, metadata } = instance;
  const serviceName = groupedName(service);
  const times = leaseTimesOf(metadata);
  return {
    instanceId: instance.instanceId ?? `${ip}#${port}#${cluster}#${serviceName}`,
    ip,
    port,
    weight,
    healthy,
    enabled,
    ephemeral,
    clusterName: cluster,
    serviceName,
    metadata,
    instanceHeartBeatInterval: times.beatMs,
    instanceHeartBeatTimeOut: times.unhealthyMs,
    ipDeleteTimeout: times.expiryMs,
  };
}

/** Has every field that any SDK requires. */
export function toServiceInfo(service: ServiceName, fields: Partial<ServiceInfo>): ServiceInfo {
  return {
    name: service.name,
    groupName: service.group,
    clusters: '',
    cacheMillis: defaultCacheMillis,
    lastRefTime: 0,
    checksum: '',
    allIPs: false,
    reachProtectionThreshold: false,
    valid: true,
    hosts: [],
    ...fields,
  };
}

/** Reads an instance from JSON or from form fields, with the defaults that Nacos gives to what is left out. */
export function readInstance(field: (name: string) => unknown): Instance {
  const text = (name: string): string | undefined => {
    const value = field(name) ?? '';
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
      return String(value).trim() || undefined;
    throw malformed(name, 'not-text');
  };
  const required = (name: string): string => {
    const value = text(name);
    if (value === undefined) throw malformed(name, 'missing');
    return value;
  };
  const flag = (name: string): boolean | undefined => {
    const value = text(name)?.toLowerCase();
    if (value !== undefined && value !== 'true' && value !== 'false') throw malformed(name, 'not-boolean');
    return value === undefined ? undefined : value === 'true';
  };
  return {
    ip: required('ip'),
    port: Number(required('port')),
    cluster: text('clusterName') ?? text('cluster') ?? defaultCluster,
    weight: Number(text('weight') ?? 1),
    healthy: flag('healthy') ?? true,
    // SDKs send `enable` over HTTP.
    enabled: flag('enabled') ?? flag('enable') ?? true,
    ephemeral: flag('ephemeral') ?? true,
    metadata: readMetadata(field('metadata')),
    instanceId: text('instanceId'),
  };
}

/** From an object, its JSON text, or `k=v,k2=v2`. Values become strings, since Go accepts nothing else. */
export function readMetadata(value: unknown): Metadata {
  const parsed = (typeof value === 'string' ? parseMetadata(value.trim()) : value) ?? {};
  if (typeof parsed !== 'object' || Array.isArray(parsed)) throw badMetadata();
  return Object.fromEntries(
    Object.entries(parsed).flatMap(([name, item]) =>
      item === null ? [] : [[name, typeof item === 'string' ? item : JSON.stringify(item)]],
    ),
  );
}

function parseMetadata(text: string): unknown {
  if (text === '') return {};
  try {
    return parseClientJson(text);
  } catch {
    const pairs = text.split(',').map((pair) => /^([^={]+)=(.*)$/s.exec(pair.trim()));
    if (!pairs.every((pair) => pair !== null)) throw badMetadata();
    return Object.fromEntries(pairs.map(([, name = '', item]) => [name, item]));
  }
}

function badMetadata(): ConfdeskError {
  return malformed('metadata', 'not-pairs');
}

function malformed(field: string, problem: 'missing' | 'not-text' | 'not-boolean' | 'not-pairs'): ConfdeskError {
  return new ConfdeskError('invalid', say(`net.instance-${problem}`, { field }), {
    field,
    missing: problem === 'missing',
  });
}
