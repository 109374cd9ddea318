import { asListing } from '../../client/naming/model.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { parseConfigType, typeFromExtension } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Instance, ServiceKey } from '../../model/service.ts';
import { md5Of } from '../../runtime/md5.ts';
import { readInstance } from '../../wire/nacos-service-info.ts';
import type { TeamConfig } from './model.ts';

export type ConfigName = Omit<ConfigKey, 'namespace'>;
export type Held = ConfigName & { readonly md5: string };

/** As many keys as Java puts in one listen request. */
export const maxListenBatch = 3000;

/** All that following can ask of the team's server. It has no way to write, and that is what keeps it from writing. */
export interface Feed {
  readonly protocol: 'grpc' | 'http';
  /** Null only if the server itself said that there is no such config. */
  read(key: ConfigKey): Promise<TeamConfig | null>;
  /** Adds to what is listened to, and returns the names whose MD5 already differs. */
  listen(namespace: string, held: readonly Held[]): Promise<ConfigName[]>;
  subscribe(key: ServiceKey): Promise<Instance[]>;
  serviceNames(namespace: string, group: string): Promise<string[]>;
  close(): void;
}

export interface FeedEvents {
  /** Without its namespace, which Nacos 3.0 leaves out of some notices. */
  onConfigChanged(name: ConfigName): void;
  onInstances(key: ServiceKey, instances: Instance[]): void;
  /** The feed is of no more use. */
  onLost(failure: unknown): void;
}

export function teamConfigOf(
  { dataId }: ConfigKey,
  content: string,
  stated: Record<'md5' | 'type' | 'dataKey', unknown>,
): TeamConfig {
  const text = (field: unknown): string => (typeof field === 'string' ? field : '');
  return {
    content,
    md5: text(stated.md5) || md5Of(content),
    type: parseConfigType(text(stated.type)) ?? typeFromExtension(dataId),
    encryptedDataKey: text(stated.dataKey),
  };
}

export function instancesIn(serviceInfo: unknown): Instance[] {
  const listing = asListing(serviceInfo);
  if (!listing) throw strangeAnswer();
  return listing.hosts.map((host) => readInstance((name) => (host as Record<string, unknown>)[name]));
}

export function namesIn(list: unknown): string[] {
  if (!Array.isArray(list)) throw strangeAnswer();
  return list.map(String);
}

/** Such as a gateway's error page or a hotel's sign-in page, which must never be recorded or served. */
export function strangeAnswer(): ConfdeskError {
  return new ConfdeskError('unreachable', say('follow.strange-answer'));
}
