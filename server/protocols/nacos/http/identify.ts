import type { IncomingMessage } from 'node:http';
import { isLoopback, type Peer } from '../../../core/access/access.ts';
import type { Grant } from '../../../core/access/grant.ts';
import type { Client } from '../../../core/clients/client.ts';
import { simulatedClientId, type Clients } from '../../../core/clients/clients.ts';
import { Label, type Labels } from '../../../model/label-rule.ts';
import { simulatedIdName } from '../../../wire/simulated.ts';
import { appNameOf, parseSdkName } from '../sdk-name.ts';

const maxFieldLength = 200;

/** An HTTP client is what it says about itself, never its socket: a poll and its fetch use different ones. */
export function identify(clients: Clients, { headers }: IncomingMessage, { address }: Peer, grant: Grant): Client {
  const field = (name: string): string | undefined => {
    const value = headers[name];
    return typeof value === 'string' && value !== '' ? value.slice(0, maxFieldLength) : undefined;
  };
  // A visitor cannot pass for another address, or for a simulated client.
  const claim = (name: string): string | undefined => (grant.isLocal ? field(name) : undefined);
  const ip = claim('x-forwarded-for')?.split(',')[0]?.trim() ?? claim('x-real-ip') ?? address;
  const app = appNameOf(field('app') ?? field('client-appname'));
  const sdkText = field('client-version') ?? field('user-agent') ?? '';
  const tag = field('vipserver-tag') ?? '';
  const simulatedId = claim(simulatedIdName);

  // What a client may read depends on its socket's address, so one on another machine never joins a local one's group.
  const anonymous = isLoopback(address) ? 'http' : 'network';
  const realm = grant.username === undefined ? anonymous : `account:${grant.username}`;
  const id = simulatedId ? simulatedClientId(simulatedId) : `${realm}:${ip}|${app}|${sdkText}|${tag}`;
  return clients.arrive(id, () => {
    const labels: Labels = tag === '' ? {} : { [Label.tag]: asUtf8(tag) };
    return { protocol: 'nacos-http', ip, address, app: asUtf8(app), ...parseSdkName(sdkText), labels, simulatedId };
  });
}

/** Node reads header bytes as Latin-1. */
function asUtf8(header: string): string {
  return Buffer.from(header, 'latin1').toString();
}
