import type { Client } from '../../core/clients/client.ts';
import type { Exchange } from '../../core/trace/exchange.ts';
import { tenantOf, type ConfigKey } from '../../model/config-key.ts';
import { Label } from '../../model/label-rule.ts';
import { encodeListening, type NacosKey } from '../../wire/nacos-listening.ts';

const pollTimeoutMs = 30_000;

/** Repeats a read or a listen over the v1 HTTP API, whichever transport the client used. */
export function curlArguments(address: string, client: Client, exchange: Exchange): string[] | undefined {
  const request = requestArguments(`http://${address}/nacos/v1/cs/configs`, exchange);
  return request && [...grayHeaders(client), ...request];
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
