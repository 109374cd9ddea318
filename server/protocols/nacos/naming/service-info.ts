import type { Core } from '../../../core/index.ts';
import type { View } from '../../../core/registry/model.ts';
import type { ServiceKey } from '../../../formats/service.ts';
import {
  groupedName,
  toHost,
  toServiceInfo,
  type NacosHost,
  type ServiceInfo,
} from '../../../wire/nacos-service-info.ts';

/** What a client asked for, in the words that it must be answered with. */
export interface Listing {
  readonly key: ServiceKey;
  readonly clusters: string;
}

const hostsByView = new WeakMap<View, readonly NacosHost[]>();
const hostsJsonByView = new WeakMap<View, string>();

export function hostsOf(key: ServiceKey, view: View): readonly NacosHost[] {
  let hosts = hostsByView.get(view);
  if (!hosts) hostsByView.set(view, (hosts = view.instances.map((instance) => toHost(key, instance))));
  return hosts;
}

export function serviceInfo(core: Core, { key, clusters }: Listing, view: View): ServiceInfo {
  return toServiceInfo(key, {
    clusters,
    lastRefTime: core.registry.services.stamp(),
    reachProtectionThreshold: view.protecting,
    hosts: hostsOf(key, view),
  });
}

/** The form of HTTP and UDP. The hosts are encoded once for each change, however many clients ask. */
export function serviceInfoJson(core: Core, listing: Listing, view: View): string {
  const { hosts, ...fields } = serviceInfo(core, listing, view);
  let hostsJson = hostsJsonByView.get(view);
  if (hostsJson === undefined) hostsJsonByView.set(view, (hostsJson = JSON.stringify(hosts)));
  return `${JSON.stringify({ ...fields, name: groupedName(listing.key) }).slice(0, -1)},"hosts":${hostsJson}}`;
}

/** The names of one group's services, in order. */
export function serviceNames(core: Core, namespace: string, group: string): string[] {
  return core.registry.services
    .list()
    .filter(({ key, exists }) => exists && key.namespace === namespace && key.group === group)
    .map(({ key }) => key.name)
    .sort();
}
