/** What Nacos's own console reads about services, and scripts after it. */
import { defaultSettings, type Service } from '../../../core/registry/model.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import { groupedName } from '../../../wire/nacos-service-info.ts';
import { shared, type ClientCall } from '../../http-route.ts';
import { page } from '../http/envelopes.ts';
import { grantedNamespace } from '../keys.ts';
import { adminRoute, v1, v2, v3Admin } from './api-versions.ts';
import { hostsAmong, instancesOf } from './instance-routes.ts';
import { pageOf, serviceParams } from './requests.ts';
import { clusterNames, detail, existing } from './service-routes.ts';

/** Nacos shows this for a cluster in which no port was chosen. */
const defaultClusterPort = 80;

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

function withInstances(service: Service): object {
  const { protectThreshold, metadata } = service.settings ?? defaultSettings;
  const instances = instancesOf(service);
  const hostsIn = (name: string): object[] =>
    instances
      .filter(({ cluster }) => cluster === name)
      .map(({ ip, port, weight, enabled, healthy, metadata }) => ({
        ip,
        port,
        weight,
        enabled,
        metadata,
        valid: healthy,
      }));
  const clusterMap = Object.fromEntries(clusterNames(service).map((name) => [name, { hosts: hostsIn(name) }]));
  return { serviceName: service.key.name, groupName: service.key.group, clusterMap, metadata, protectThreshold };
}

function services(call: ClientCall): object {
  const found = search(call);
  const listed = pageOf(call.params, found, 100);
  return call.params.flag('withInstances')
    ? listed.map(withInstances)
    : { count: found.length, serviceList: listed.map(summary) };
}

function serviceWithClusters(call: ClientCall): object {
  const found = existing(call);
  const { clusters, namespaceId, ...service } = detail(found);
  return {
    service,
    clusters: clusters.map((cluster) => {
      const { probePort } = found.clusterSettings(cluster.name);
      return {
        ...cluster,
        serviceName: groupedName(found.key),
        defaultPort: defaultClusterPort,
        defaultCheckPort: probePort ?? defaultClusterPort,
        useIPPort4Check: probePort === undefined,
      };
    }),
  };
}

function instances(call: ClientCall, field: string): object {
  const { core, params } = call;
  const service = core.registry.services.get(serviceParams(call));
  const enabledOnly = params.flag('enabledOnly');
  const hosts = hostsAmong(call, service ? instancesOf(service) : []).filter(({ enabled }) => enabled || !enabledOnly);
  return { [field]: pageOf(params, hosts, 100), count: hosts.length };
}

export const catalogRoutes = shared('read', [
  adminRoute(v3Admin, 'GET', '/service/list', (call) => page(call.params, search(call), summary)),
  adminRoute(v1, 'GET', '/catalog/services', services),
  adminRoute(v1, 'GET', '/catalog/service', serviceWithClusters),
  adminRoute(v1, 'GET', '/catalog/instances', (call) => {
    const key = serviceParams(call);
    if (call.core.registry.services.get(key)?.exists) return instances(call, 'list');
    throw new ConfdeskError('not-found', inEnglish(`service ${groupedName(key)} is not found!`));
  }),
  adminRoute(v2, 'GET', '/catalog/instances', (call) => instances(call, 'instances')),
]);
