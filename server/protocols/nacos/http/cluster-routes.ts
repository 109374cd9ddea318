/** The node lists that scripts and health checks read. They name this node, at the address by which it was reached. */
import { addressOf } from '../../../net/listen.ts';
import { hostAndPort } from '../../../net/ports.ts';
import type { HttpCall, Route } from '../../http-route.ts';
import { rest, result } from './envelopes.ts';
import { get, imitatedVersion } from './server-routes.ts';

const up = 'UP';

function self({ request: { socket } }: HttpCall) {
  const [ip, port] = [addressOf({ remoteAddress: socket.localAddress }), socket.localPort ?? 0];
  return {
    ip,
    port,
    state: up,
    address: hostAndPort(ip, port),
    failAccessCnt: 0,
    extendInfo: { version: imitatedVersion },
  };
}

function nodes(call: HttpCall, addressField: string): object[] {
  const { params } = call;
  const node = self(call);
  const matches =
    node.address.startsWith(params.optional(addressField) ?? '') &&
    (params.optional('state') ?? up).toUpperCase() === up;
  return matches ? [node] : [];
}

export const clusterRoutes: Route[] = [
  get('/v1/core/cluster/self', (call) => rest(self(call))),
  get('/v1/core/cluster/nodes', (call) => rest(nodes(call, 'keyword'))),
  get('/v1/core/cluster/simple/nodes', (call) => rest([self(call).address])),
  get('/v1/core/cluster/health', () => rest(up)),
  ...['/v2/core/cluster/node', '/v3/admin/core/cluster/node'].flatMap((path) => [
    get(`${path}/self`, (call) => result(self(call))),
    get(`${path}/list`, (call) => result(nodes(call, 'address'))),
  ]),
  get('/v2/core/cluster/node/self/health', () => result(up)),
];
