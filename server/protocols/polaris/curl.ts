import type { Client } from '../../core/clients/client.ts';
import type { Exchange } from '../../core/trace/exchange.ts';
import { defaultNamespace } from '../../model/config-key.ts';
import { polarisDefaultNamespace } from './keys.ts';

/** Repeats a read over HTTP. A watch cannot be repeated: it needs versions, and the trace holds only MD5s. */
export function curlArguments(address: string, { identity }: Client, { kind, key }: Exchange): string[] | undefined {
  if (kind !== 'read' || !key) return undefined;
  const namespace = key.namespace === defaultNamespace ? polarisDefaultNamespace : key.namespace;
  const query = new URLSearchParams({ namespace, group: key.group, fileName: key.dataId });
  for (const [label, value] of Object.entries(identity.labels)) query.append('tags', `${label}=${value}`);
  return [`http://${address}/v1/GetConfigFile?${query.toString()}`];
}
