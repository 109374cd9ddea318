/** Operators' calls on services and clusters. */
import { defaultSettings, type Service, type ServiceSettings } from '../../../core/registry/model.ts';
import { defaultGroup } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import { illegalParam, Params } from '../../../net/params.ts';
import { groupedName, readMetadata } from '../../../wire/nacos-service-info.ts';
import { shared, type ClientCall, type Route } from '../../http-route.ts';
import { page } from '../http/envelopes.ts';
import { grantedNamespace } from '../keys.ts';
import { adminApis, adminRoute, v1, v2, v3Admin } from './api-versions.ts';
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

function existing({ core, params, grant }: ClientCall): Service {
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

function clusterNames({ registrations, settings = defaultSettings }: Service): string[] {
  const used = [...registrations.values()].map(({ instance }) => instance.cluster);
  return [...new Set([...Object.keys(settings.clusters), ...used])];
}

function detail(service: Service) {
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

function search({ core, params, grant }: ClientCall): Service[] {
  const namespace = grantedNamespace(grant, params.optional('namespaceId'));
  const [name = '', group = ''] = [params.optional('serviceNameParam'), params.optional('groupNameParam')];
  const skipEmpty = params.flag('hasIpCount') || params.flag('ignoreEmptyService');
  return core.registry.services
    .sorted()
    .filter(({ key }) => key.namespace === namespace && key.name.includes(name) && key.group.includes(group))
    .filter(({ exists, registrations }) => (skipEmpty ? registrations.size > 0 : exists));
}

function summary(service: Service): object {
  const ipCount = service.registrations.size;
  const healthyInstanceCount = [...service.registrations.values()].filter(({ healthy }) => healthy).length;
  const threshold = service.settings?.protectThreshold ?? 0;
  return {
    name: service.key.name,
    groupName: service.key.group,
    clusterCount: clusterNames(service).length,
    ipCount,
    healthyInstanceCount,
    triggerFlag: String(threshold > 0 && healthyInstanceCount / ipCount <= threshold),
  };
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
    adminRoute(v3Admin, 'GET', '/service/list', (call) => page(call.params, search(call), summary)),
    adminRoute(v1, 'GET', '/catalog/services', (call) => {
      const found = search(call);
      return { count: found.length, serviceList: pageOf(call.params, found, 100).map(summary) };
    }),
  ]),
];
