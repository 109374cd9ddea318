/** Operators' calls on instances. */
import type { Overlay, Service } from '../../../core/registry/model.ts';
import { effectiveInstance } from '../../../core/registry/views.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { inEnglish } from '../../../model/messages/message.ts';
import { describeAddress, type Address, type Instance } from '../../../model/service.ts';
import { Params } from '../../../net/params.ts';
import { groupedName, readMetadata, toHost, type NacosHost } from '../../../wire/nacos-service-info.ts';
import { shared, type ClientCall, type Route } from '../../http-route.ts';
import { adminApis, adminRoute, v1, v2, v3Admin } from './api-versions.ts';
import { addressParams, instanceParams, jsonParam, serviceParams } from './requests.ts';

/** Also those that are offline or blacklisted. */
export function instancesOf({ registrations }: Service): Instance[] {
  return [...registrations.values()].map(effectiveInstance);
}

function allInstances(call: ClientCall): Instance[] {
  return instancesOf(call.core.registry.services.existing(serviceParams(call)));
}

export function hostsAmong(call: ClientCall, instances: readonly Instance[]): NacosHost[] {
  const key = serviceParams(call);
  const cluster = call.params.optional('clusterName');
  const healthyOnly = call.params.flag('healthyOnly');
  return instances
    .filter((instance) => (cluster ?? instance.cluster) === instance.cluster && (instance.healthy || !healthyOnly))
    .map((instance) => toHost(key, instance));
}

function detail(call: ClientCall): NacosHost {
  const address = describeAddress(addressParams(call.params));
  const registrations = call.core.registry.services.get(serviceParams(call))?.at(address) ?? [];
  const [host] = hostsAmong(call, registrations.map(effectiveInstance));
  if (!host) throw new ConfdeskError('not-found', inEnglish('no matched ip found!'));
  return host;
}

function replace({ core, params, grant }: ClientCall): Promise<void> {
  const { weight, enabled, metadata, ...address } = instanceParams(params);
  return core.registry.overlays.edit(serviceParams({ params, grant }), [address], () => ({
    weight,
    enabled,
    metadata,
  }));
}

function patch({ core, params, grant }: ClientCall): Promise<void> {
  const { weight, enabled, metadata, ...address } = instanceParams(params);
  const given = (...names: string[]): boolean => names.some((name) => params.optional(name) !== undefined);
  return core.registry.overlays.edit(serviceParams({ params, grant }), [address], (overlay) => ({
    ...overlay,
    ...(given('weight') && { weight }),
    ...(given('enabled', 'enable') && { enabled }),
    ...(given('metadata') && { metadata }),
  }));
}

async function editMetadata(call: ClientCall, removing: boolean): Promise<{ updated: string[] }> {
  const { core, params } = call;
  const given = readMetadata(params.required('metadata'));
  const edits = removing ? Object.fromEntries(Object.keys(given).map((name) => [name, null])) : given;
  const named: Address[] = Params.ofJson({ instances: jsonParam(params, 'instances') })
    .objects('instances', 10_000)
    .map(addressParams);
  const wanted = new Set(named.map(describeAddress));
  const targets = allInstances(call).filter((instance) => wanted.size === 0 || wanted.has(describeAddress(instance)));
  const change = (overlay: Overlay): Overlay => ({ ...overlay, metadata: { ...overlay.metadata, ...edits } });
  await core.registry.overlays.edit(serviceParams(call), targets, change);
  return {
    updated: targets.map(
      ({ ip, port, cluster, ephemeral }) => `${ip}:${port}:unknown:${cluster}:${ephemeral ? 'ephemeral' : 'persist'}`,
    ),
  };
}

function setHealth({ core, params, grant }: ClientCall): Promise<void> {
  params.required('healthy');
  return core.registry.persistent.setHealth(
    serviceParams({ params, grant }),
    addressParams(params),
    instanceParams(params).healthy,
  );
}

export const instanceRoutes: Route[] = [
  ...adminApis.flatMap((api) =>
    shared('write', [
      adminRoute(api, 'PUT', '/instance', replace),
      api === v3Admin
        ? adminRoute(api, 'PUT', '/instance/partial', patch)
        : adminRoute(api, 'PATCH', '/instance', patch),
      adminRoute(api, 'PUT', '/instance/metadata/batch', (call) => editMetadata(call, false)),
      adminRoute(api, 'DELETE', '/instance/metadata/batch', (call) => editMetadata(call, true)),
      adminRoute(api, 'PUT', '/health/instance', setHealth),
      ...(api === v3Admin ? [] : [adminRoute(api, 'PUT', '/health', setHealth)]),
    ]),
  ),
  ...shared('read', [
    adminRoute(v1, 'GET', '/instance', (call) => ({ service: groupedName(serviceParams(call)), ...detail(call) })),
    adminRoute(v2, 'GET', '/instance', detail),
    adminRoute(v3Admin, 'GET', '/instance', detail),
    adminRoute(v3Admin, 'GET', '/instance/list', (call) => hostsAmong(call, allInstances(call))),
  ]),
];
