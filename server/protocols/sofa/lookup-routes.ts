/** The session server's HTTP port, which tells clients where Bolt is. */
import { isIPv6 } from 'node:net';
import { hostNameOf } from '../../core/access/access.ts';
import { header, json, text, type HttpCall, type Reply, type Route } from '../http-route.ts';
import { sofaOffsets } from './index.ts';

/** By the name under which the client reached this port, so that a container is not sent to its own loopback. */
function boltAddress(call: HttpCall): string {
  const name = hostNameOf(header(call, 'host') ?? '');
  // Clients split the address at its first colon. Bolt listens on both loopback addresses.
  const host = name === '' || isIPv6(name) ? '127.0.0.1' : name;
  return `${host}:${(call.request.socket.localPort ?? 0) - sofaOffsets.lookup + sofaOffsets.bolt}`;
}

const route = (path: string, handle: (call: HttpCall) => Reply): Route => ({ method: 'GET', path, open: true, handle });

export const lookupRoutes: Route[] = [
  route('/api/servers/query', (call) => text(boltAddress(call))),
  route('/api/servers/queryWithWeight', (call) => text(`${boltAddress(call)}?weight=0`)),
  route('/api/servers/query.json', (call) => json([boltAddress(call)])),
  route('/api/servers/alive', () => text('OK')),
  route('/digest/pushSwitch', ({ core }) => json({ pushSwitch: core.switches.state.stopPush ? 'closed' : 'open' })),
];
