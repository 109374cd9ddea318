import { localOnly } from '../../../core/access/grant.ts';
import { leaseTimesOf } from '../../../model/service.ts';
import { illegalParam } from '../../../net/params.ts';
import { defaultCacheMillis } from '../../../wire/nacos-service-info.ts';
import { json, type ClientCall, type HttpCall, type Reply, type Route } from '../../http-route.ts';
import { adminRoute, v1, v2, v3Admin } from './api-versions.ts';

const operatorPaths = [
  [v1, '/operator'],
  [v1, '/ops'],
  [v2, '/operator'],
  [v2, '/ops'],
  [v3Admin, '/ops'],
] as const;

/** With no parameters, this is how SDKs ask whether the server is up. */
function metrics({ core, grant, params }: HttpCall): object {
  if (params.flag('onlyStatus', true)) return { status: 'UP' };
  if (!grant.isLocal) throw localOnly();
  const { services, subscriptions } = core.registry;
  return {
    status: 'UP',
    serviceCount: services.list().filter(({ exists }) => exists).length,
    instanceCount: services.instanceCount,
    subscribeCount: subscriptions.count,
    clientCount: core.clients.count,
  };
}

function switches({ core }: ClientCall): object {
  return {
    clientBeatInterval: leaseTimesOf({}).beatMs,
    defaultPushCacheMillis: defaultCacheMillis,
    defaultCacheMillis,
    lightBeatEnabled: true,
    pushEnabled: !core.switches.state.stopPush,
    healthCheckEnabled: true,
  };
}

function setSwitch({ core, params }: ClientCall): Promise<void> {
  if (params.required('entry') !== 'pushEnabled') throw illegalParam('entry', 'only pushEnabled can be set');
  const value = params.required('value').toLowerCase();
  if (value !== 'true' && value !== 'false') throw illegalParam('value', 'it should be true or false');
  return core.switches.set({ stopPush: value === 'false' });
}

function health({ core, grant, request }: HttpCall): Reply {
  const { length } = core.registry.services.list().filter(({ exists, key }) => exists && grant.covers(key.namespace));
  const port = String(request.socket.localPort);
  return json({ msg: `Hello! I am Nacos-Naming and healthy! total services: ${length}, local port:${port}` });
}

const switchRoutes = operatorPaths.flatMap(([api, path]): Route[] => [
  {
    method: 'GET',
    path: `${api.base}${path}/metrics`,
    open: true,
    shared: 'read',
    handle: (call) => api.wrap(metrics(call)),
  },
  adminRoute(api, 'GET', `${path}/switches`, switches),
  adminRoute(api, 'PUT', `${path}/switches`, setSwitch),
]);

export const operatorRoutes: Route[] = [
  ...switchRoutes,
  { method: 'GET', path: `${v1.base}/health/server`, open: true, shared: 'read', handle: health },
];
