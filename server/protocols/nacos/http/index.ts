import type { Server } from 'node:http';
import { defaultContextPath } from '../../../core/access/context-paths.ts';
import type { Core } from '../../../core/index.ts';
import { createHttpPort, type HttpProtocol } from '../../http-port.ts';
import type { Route } from '../../http-route.ts';
import { namingRoutes } from '../naming/routes.ts';
import { stopUdpPushes } from '../naming/udp-push.ts';
import { clusterRoutes } from './cluster-routes.ts';
import { configRoutes } from './config-routes.ts';
import { detailRoutes } from './detail-routes.ts';
import { answerFailure } from './envelopes.ts';
import { historyRoutes } from './history-routes.ts';
import { identify } from './identify.ts';
import { longPollRoutes } from './long-poll.ts';
import { namespaceRoutes } from './namespace-routes.ts';
import { searchRoutes } from './search-routes.ts';
import { serverRoutes } from './server-routes.ts';
import { transferRoutes } from './transfer-routes.ts';

export const nacosRoutes: readonly Route[] = [
  ...configRoutes,
  ...longPollRoutes,
  ...detailRoutes,
  ...searchRoutes,
  ...transferRoutes,
  ...historyRoutes,
  ...namespaceRoutes,
  ...namingRoutes,
  ...serverRoutes,
  ...clusterRoutes,
].map((route) => ({ ...route, path: defaultContextPath + route.path }));

function underDefaultContextPath(path: string, contextPaths: readonly string[]): string[] {
  return contextPaths
    .map((contextPath) => contextPath.replace(/\/$/, ''))
    .filter((prefix) => `${path}/`.startsWith(`${prefix}/`))
    .map((prefix) => defaultContextPath + path.slice(prefix.length));
}

export function createNacosHttp(core: Core, shared: boolean): Server {
  const protocol: HttpProtocol = {
    routes: nacosRoutes,
    aliasesOf: (path) => underDefaultContextPath(path, core.access.contextPaths.all()),
    identify: (request, peer, grant) => identify(core.clients, request, peer, grant),
    answerFailure,
  };
  const server = createHttpPort(core, protocol, shared);
  return shared ? server : server.on('close', () => stopUdpPushes(core));
}
