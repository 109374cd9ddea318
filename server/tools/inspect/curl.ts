import { quote } from 'shlex';
import type { Client } from '../../core/clients/client.ts';
import type { Exchange } from '../../core/trace/exchange.ts';
import { defaultNamespace, tenantOf, type ConfigKey } from '../../model/config-key.ts';
import { Label } from '../../model/label-rule.ts';
import { encodeListening, type NacosKey } from '../../wire/nacos-listening.ts';
import { polarisDefaultNamespace } from '../../wire/polaris.ts';

const pollTimeoutMs = 30_000;

/**
 * A POSIX shell command that repeats a read or a listen over the v1 HTTP API. It is built from the key alone, never
 * from the request's own text, so no credential can get into it. Writes have none: their content is not traced.
 */
export function curlFor(
  ports: Record<'nacos' | 'polaris', { address: string }>,
  client: Client,
  exchange: Exchange,
): string | undefined {
  const isPolaris = client.identity.protocol === 'polaris';
  const request = isPolaris
    ? polarisRead(ports.polaris.address, client, exchange)
    : requestArguments(`http://${ports.nacos.address}/nacos/v1/cs/configs`, exchange);
  if (!request) return undefined;
  return ['curl', '-isg', '--noproxy', '*', ...(isPolaris ? [] : grayHeaders(client)), ...request].map(quote).join(' ');
}

/** A Polaris watch has none: the trace holds its MD5s, not its versions. */
function polarisRead(address: string, { identity }: Client, { kind, key }: Exchange): string[] | undefined {
  if (kind !== 'read' || !key) return undefined;
  const namespace = key.namespace === defaultNamespace ? polarisDefaultNamespace : key.namespace;
  const query = new URLSearchParams({ namespace, group: key.group, fileName: key.dataId });
  for (const [label, value] of Object.entries(identity.labels)) query.append('tags', `${label}=${value}`);
  return [`http://${address}/v1/GetConfigFile?${query.toString()}`];
}

function requestArguments(url: string, { kind, key, tag, listened }: Exchange): string[] | undefined {
  if (kind === 'read' && key) {
    const fields = Object.entries({ ...nacosKey(key), tag: tag ?? '' }).filter(([, value]) => value !== '');
    return [`${url}?${new URLSearchParams(fields).toString()}`];
  }
  if (kind !== 'listen' || !listened?.length) return undefined;
  const listening = encodeListening(listened.map((each) => ({ ...nacosKey(each), md5: each.md5 })));
  const form = new URLSearchParams({ 'Listening-Configs': listening }).toString();
  return ['-H', `Long-Pulling-Timeout: ${pollTimeoutMs}`, '--data-raw', form, `${url}/listener`];
}

/** Enough to get the client's gray release. Without the SDK's version, curl stays a client of its own. */
function grayHeaders({ identity: { ip, address, app }, labels }: Client): string[] {
  const headers = {
    'X-Real-IP': ip === address ? '' : ip,
    'Client-AppName': app,
    [Label.tag]: labels[Label.tag] ?? '',
  };
  return Object.entries(headers)
    .filter(([, value]) => /^\P{Cc}+$/u.test(value))
    .flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
}

function nacosKey({ dataId, group, namespace }: ConfigKey): NacosKey {
  return { dataId, group, tenant: tenantOf(namespace) };
}
