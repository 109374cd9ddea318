import type { Core } from '../../../core/index.ts';
import type { View } from '../../../core/registry/model.ts';
import type { Instance, ServiceKey } from '../../../formats/service.ts';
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
const jsonByView = new WeakMap<View, Buffer>();
const jsonByInstance = new WeakMap<Instance, string>();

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

/** A change to one instance leaves the others' text as it is. */
function hostJson(key: ServiceKey, instance: Instance): string {
  let text = jsonByInstance.get(instance);
  if (text === undefined) jsonByInstance.set(instance, (text = JSON.stringify(toHost(key, instance))));
  return text;
}

/** Encoded once for each change, however many clients ask. */
export function hostsJson(key: ServiceKey, view: View): Buffer {
  let bytes = jsonByView.get(view);
  if (!bytes) {
    bytes = Buffer.from(`[${view.instances.map((instance) => hostJson(key, instance)).join()}]`);
    jsonByView.set(view, bytes);
  }
  return bytes;
}

/** The form of HTTP and UDP, in pieces. */
export function serviceInfoJson(core: Core, { key, clusters }: Listing, view: View): Buffer[] {
  const { hosts, ...fields } = toServiceInfo(key, {
    name: groupedName(key),
    clusters,
    lastRefTime: core.registry.services.stamp(),
    reachProtectionThreshold: view.protecting,
  });
  return [Buffer.from(`${JSON.stringify(fields).slice(0, -1)},"hosts":`), hostsJson(key, view), Buffer.from('}')];
}
