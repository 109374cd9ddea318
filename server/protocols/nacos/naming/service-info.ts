import type { Core } from '../../../core/index.ts';
import type { View } from '../../../core/registry/model.ts';
import type { ServiceKey } from '../../../model/service.ts';
import { groupedName, toHost, toServiceInfo, type ServiceInfo } from '../../../wire/nacos-service-info.ts';

/** A shorter list is quick to encode, and then has a stamp of its own. */
const sharedFromInstances = 20;
/** Go and Python ignore a list that has the stamp of their last, so one that asks now and then must get a later one. */
const sharedForMs = 1000;

/** What a client asked for, in the words that it must be answered with. */
export interface Listing {
  readonly key: ServiceKey;
  readonly clusters: string;
}

export function serviceInfo(core: Core, { key, clusters }: Listing, view: View, name = key.name): ServiceInfo {
  return toServiceInfo(key, {
    name,
    clusters,
    lastRefTime: core.registry.services.stamp(),
    reachProtectionThreshold: view.protecting,
    hosts: view.instances.map((instance) => toHost(key, instance)),
  });
}

/** The form of HTTP and UDP. */
export function groupedServiceInfo(core: Core, listing: Listing, view: View): ServiceInfo {
  return serviceInfo(core, listing, view, groupedName(listing.key));
}

type ListEncoder<Encoded> = (core: Core, listing: Listing, view: View) => Encoded;

/** Has a long list encoded once for all who ask, or are told, at about the same time. */
export function sharedAmongClients<Encoded>(encode: ListEncoder<Encoded>): ListEncoder<Encoded> {
  const latest = new WeakMap<View, { clusters: string; at: number; encoded: Encoded }>();
  return (core, listing, view) => {
    if (view.instances.length < sharedFromInstances) return encode(core, listing, view);
    const known = latest.get(view);
    if (known?.clusters === listing.clusters && performance.now() - known.at < sharedForMs) return known.encoded;
    const encoded = encode(core, listing, view);
    latest.set(view, { clusters: listing.clusters, at: performance.now(), encoded });
    return encoded;
  };
}
