import { join } from 'node:path';
import { namespaceOf } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { checkPathName } from './config-paths.ts';
import type { Traits } from './versions.ts';

export const switchName = '00-00---000-VIPSRV_FAILOVER_SWITCH-000---00-00';
/** Older clients join the folder's and the switch's names without a separator. */
export const besideSwitchName = `failover${switchName}`;

export interface ServiceName {
  readonly group: string;
  readonly service: string;
  readonly clusters?: string;
}

/** Java's naming cache for a namespace, under its cache folder. It holds no server address. */
export function namingFolder(cache: string, namespace: string): string {
  checkPathName('namespace', namespaceOf(namespace));
  return join(cache, 'naming', namespaceOf(namespace));
}

/** All the files that make up the switch for this version. Each holds `1` or `0`, and needs a rising mtime. */
export function switchPaths(folder: string, traits: Traits): string[] {
  const [beside, inside] = [join(folder, besideSwitchName), join(folder, 'failover', switchName)];
  return { none: [], beside: [beside], both: [beside, inside], inside: [inside] }[traits.switchPlace];
}

/** Whether this text turns the switch on. Undefined if it has no line that counts. */
export function readSwitch(text: string, traits: Traits): boolean | undefined {
  // Java's trim leaves a byte-order mark in place, which spoils the line.
  const lines = [...text.matchAll(/^[ \t]*([01])[ \t]*$/gm)].map((match) => match[1] === '1');
  if (lines.length === 0) return undefined;
  return { first: lines[0], last: lines.at(-1), any: lines.includes(true) }[traits.switchLine];
}

/** As Java's URLEncoder does it. */
const formEncode = (text: string): string => new URLSearchParams({ '': text }).toString().slice(1);
export const formDecode = (text: string): string =>
  new URLSearchParams(`=${text.replaceAll('&', '%26')}`).get('') ?? '';

function clusterSuffix(clusters = ''): string {
  if (/^[\w,-]*$/.test(clusters)) return clusters && `@@${clusters}`;
  throw new ConfdeskError('invalid', say('files.bad-clusters', { clusters }), { field: 'clusters' });
}

export function namingCachePath(folder: string, { group, service, clusters }: ServiceName): string {
  return join(folder, formEncode(`${group}@@${service}`) + clusterSuffix(clusters));
}

/** With a literal `@@`, the one spelling that every version loads. */
export function namingFailoverPath(folder: string, { group, service, clusters }: ServiceName): string {
  return join(folder, 'failover', `${formEncode(group)}@@${formEncode(service)}${clusterSuffix(clusters)}`);
}

/** Undefined for a stray file. */
export function parseServiceName(name: string): Required<ServiceName> | undefined {
  const [group, service, clusters = '', ...rest] = name.split('@@');
  return group && service && rest.length === 0 ? { group, service, clusters } : undefined;
}
