/** Operators' calls on services and clusters. */
import { defaultSettings, type Service, type ServiceSettings } from '../../../core/registry/model.ts';
import { defaultGroup } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import { illegalParam, Params } from '../../../net/params.ts';
import { groupedName, readMetadata } from '../../../wire/nacos-service-info.ts';
import { shared, type ClientCall, type Route } from '../../http-route.ts';
import { grantedNamespace } from '../keys.ts';
import { adminApis, adminRoute, v1, v2 } from './api-versions.ts';
import { jsonParam, callerOf, pageOf, serviceParams } from './requests.ts';

const selector = { type: 'none', contextType: 'NONE' };

function settingsParams(params: Params): Partial<ServiceSettings> {
  const [threshold, metadata] = [params.optional('protectThreshold'), params.raw('metadata')];
  return {
    ...(threshold !== undefined && { protectThreshold: Number(threshold) }),
    ...(metadata !== undefined && { metadata: readMetadata(metadata) }),
  };
}

function create({ core, params, grant }: ClientCall): Promise<void> {
  const key = serviceParams({ params, grant });
  if (core.registry.services.get(key)?.exists)
    throw new ConfdeskError('exists', inEnglish(`specified service ${groupedName(key)} already exists!`), {
      service: key.name,
    });
  return core.registry.services.configure(key, () => settingsParams(params));
}

export function existing({ core, params, grant }: ClientCall): Service {
  return core.registry.services.existing(serviceParams({ params, grant }));
}

function updateCluster(call: ClientCall): Promise<void> {
  const { core, params } = call;
  const type = Params.ofJson(jsonParam(params, 'healthChecker')).required('type').toUpperCase();
  if (!['TCP', 'HTTP', 'MYSQL', 'NONE'].includes(type))
    throw illegalParam('healthChecker', 'its type should be TCP, HTTP, MYSQL or NONE');
  const cluster = {
    probed: type !== 'NONE',
    probePort: params.flag('useInstancePort4Check', true) ? undefined : params.integer('checkPort'),
    metadata: readMetadata(params.raw('metadata')),
  };
  const name = params.required('clusterName');
  return core.registry.services.configure(existing(call).key, ({ clusters }) => ({
    clusters: { ...clusters, [name]: cluster },
  }));
}

export function clusterNames({ registrations, settings = defaultSettings }: Service): string[] {
  const used = [...registrations.values()].map(({ instance }) => instance.cluster);
  return [...new Set([...Object.keys(settings.clusters), ...used])];
}

interface ServiceDetail {
  readonly namespaceId: string;
  readonly groupName: string;
  readonly name: string;
  readonly protectThreshold: number;
  readonly metadata: object;
  readonly selector: object;
  readonly clusters: readonly { name: string; healthChecker: object; metadata: object }[];
}

export function detail(service: Service): ServiceDetail {
  const { protectThreshold, metadata } = service.settings ?? defaultSettings;
  const clusters = clusterNames(service).map((name) => {
    const cluster = service.clusterSettings(name);
    return { name, healthChecker: { type: cluster.probed ? 'TCP' : 'NONE' }, metadata: cluster.metadata };
  });
  const { namespace: namespaceId, group: groupName, name } = service.key;
  return { namespaceId, groupName, name, protectThreshold, metadata, selector, clusters };
}

function laterDetail(service: Service) {
  const { name: serviceName, clusters, ...fields } = detail(service);
  return {
    ...fields,
    namespace: fields.namespaceId,
    serviceName,
    clusterMap: Object.fromEntries(clusters.map(({ name, ...cluster }) => [name, { clusterName: name, ...cluster }])),
    ephemeral: [...service.registrations.values()].some(({ instance }) => instance.ephemeral),
  };
}

function names({ core, params, grant, client, peer }: ClientCall, field: string): object {
  const all = core.registry.services.names(
    grantedNamespace(grant, params.optional('namespaceId')),
    params.optional('groupName') ?? defaultGroup,
    callerOf(client, peer.address),
  );
  return { count: all.length, [field]: pageOf(params, all, 20) };
}

export const serviceRoutes: Route[] = [
  ...adminApis.flatMap((api) => [
    ...shared('write', [
      adminRoute(api, 'POST', '/service', create),
      adminRoute(api, 'PUT', '/service', (call) =>
        call.core.registry.services.configure(existing(call).key, () => settingsParams(call.params)),
      ),
      adminRoute(api, 'DELETE', '/service', (call) => call.core.registry.services.remove(serviceParams(call))),
    ]),
    // Not shared: it chooses the port that the server probes.
    adminRoute(api, 'PUT', '/cluster', updateCluster),
  ]),
  ...shared('read', [
    ...adminApis.map((api) =>
      adminRoute(api, 'GET', '/service', (call) => (api === v1 ? detail : laterDetail)(existing(call))),
    ),
    adminRoute(v1, 'GET', '/service/list', (call) => names(call, 'doms')),
    adminRoute(v2, 'GET', '/service/list', (call) => names(call, 'services')),
  ]),
];
