/** What callers are told. Overlays, the blacklist and protection apply on reading, so undoing one acts at once. */
import { isDeepStrictEqual } from 'node:util';
import { describeAddress, type Instance } from '../../model/service.ts';
import { isListed, type Blacklist } from '../switches/state.ts';
import type { Caller, Registration, Service, UpstreamList, View } from './model.ts';

const maxCachedViews = 16;

export const emptyView: View = { instances: [], protecting: false };

/** The instance with its present health and its operator's edits. */
export function effectiveInstance({ service, instance, healthy }: Registration): Instance {
  const overlay = service.overlays.size > 0 ? service.overlays.get(describeAddress(instance)) : undefined;
  if (!overlay) return healthy === instance.healthy ? instance : { ...instance, healthy };
  const { weight = instance.weight, enabled = instance.enabled } = overlay;
  const metadata = Object.entries({ ...instance.metadata, ...overlay.metadata }).filter(
    (entry): entry is [string, string] => entry[1] !== null,
  );
  return { ...instance, healthy, weight, enabled, metadata: Object.fromEntries(metadata) };
}

export function isHidden({ publishers }: Blacklist, { service, caller, instance }: Registration): boolean {
  return service.isBlacklisted || isListed(publishers, { address: caller.address, ip: instance.ip });
}

export function isBlocked({ subscribers }: Blacklist, caller: Caller): boolean {
  return isListed(subscribers, caller);
}

/** Subscribers of one service share their views, so each pair is compared once. */
const comparisons = new WeakMap<View, WeakMap<View, boolean>>();

export function isSameView(earlier: View, later: View): boolean {
  if (earlier === later) return true;
  const results = comparisons.get(earlier) ?? new WeakMap<View, boolean>();
  const same = results.get(later) ?? isDeepStrictEqual(earlier, later);
  comparisons.set(earlier, results.set(later, same));
  return same;
}

/** Which of the two lists make up a service's. */
export function sidesOf(
  service: Service | undefined,
  upstream: UpstreamList | undefined,
): { mine: boolean; team: boolean } {
  const choice = upstream?.choice ?? 'mine';
  return { mine: choice !== 'team', team: choice === 'auto' ? !service?.registrations.size : choice !== 'mine' };
}

export function viewOf(
  service: Service,
  blacklist: Blacklist,
  clusters: readonly string[],
  healthyOnly: boolean,
  upstream: UpstreamList | undefined,
): View {
  const cacheKey = `${upstream ? 'with' : 'local'} ${healthyOnly} ${clusters.join()}`;
  let view = service.views.get(cacheKey);
  if (!view) {
    if (service.views.size === maxCachedViews) service.views.clear();
    service.views.set(cacheKey, (view = buildView(service, blacklist, clusters, healthyOnly, upstream)));
  }
  return view;
}

function buildView(
  service: Service,
  blacklist: Blacklist,
  clusters: readonly string[],
  healthyOnly: boolean,
  upstream: UpstreamList | undefined,
): View {
  const sides = sidesOf(service, upstream);
  const theirs = (sides.team && upstream?.instances) || [];
  const offered = [...(sides.mine ? service.registrations.values() : [])]
    .filter((registration) => !isHidden(blacklist, registration))
    .map(effectiveInstance)
    .concat(sides.mine ? theirs.filter((instance) => !service.has(describeAddress(instance))) : theirs)
    .filter(({ enabled, cluster }) => enabled && (clusters.length === 0 || clusters.includes(cluster)));
  const listed = service.sharesAddresses ? withoutDuplicates(offered) : offered;
  if (listed.length === 0) return emptyView;
  const healthy = listed.filter((instance) => instance.healthy);
  const threshold = service.settings?.protectThreshold ?? 0;
  if (threshold > 0 && healthy.length / listed.length <= threshold) {
    return { instances: listed.map((instance) => ({ ...instance, healthy: true })), protecting: true };
  }
  return { instances: healthyOnly ? healthy : listed, protecting: false };
}

/** An app that reconnects holds the same instance on two connections for a moment. */
function withoutDuplicates(instances: readonly Instance[]): Instance[] {
  const latest = new Map<string, Instance>();
  return instances.filter((instance) => {
    const id = `${instance.ip} ${instance.port} ${instance.cluster}`;
    const other = latest.get(id);
    latest.set(id, instance);
    return !other || !isDeepStrictEqual(other, instance);
  });
}
