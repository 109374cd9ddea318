import type { Client, Holding } from '../../core/clients/client.ts';
import { keyId } from '../../model/config-key.ts';
import { stemOf } from './near-matches.ts';

/** In bootstrap mode, Spring asks for `app`, `app.yaml` and `app-<profile>.yaml`, and needs only one of them. */
export interface Probes {
  /** `app.yaml` */
  readonly main: Holding;
  readonly members: Holding[];
}

const remembered = new WeakMap<Client, { holdings: Holding[]; sets: Probes[] }>();

/** One client's lookups, sorted into such sets. A lookup that is part of none is a set by itself. */
export function probesOf(client: Client): readonly Probes[] {
  const holdings = [...client.holdings.values()];
  const known = remembered.get(client);
  if (known?.holdings.length === holdings.length && known.holdings.at(-1) === holdings.at(-1)) return known.sets;
  const sets = groupProbes(client.holdings);
  remembered.set(client, { holdings, sets });
  return sets;
}

function groupProbes(holdings: ReadonlyMap<string, Holding>): Probes[] {
  const sets = new Map<Holding, Probes>();
  const withExtension = new Map<string, Holding>();
  for (const holding of holdings.values()) {
    const stem = stemOf(holding.key.dataId);
    if (stem !== holding.key.dataId) withExtension.set(keyId({ ...holding.key, dataId: stem }), holding);
  }
  for (const holding of holdings.values()) {
    const main = withExtension.get(holding.keyId) ?? baseOf(holding, holdings) ?? holding;
    const set = sets.get(main) ?? { main, members: [] };
    set.members.push(holding);
    sets.set(main, set);
  }
  return [...sets.values()];
}

/** For `order-service-dev.yaml`, whichever of `order.yaml` and `order-service.yaml` the client asked for too. */
function baseOf({ key }: Holding, holdings: ReadonlyMap<string, Holding>): Holding | undefined {
  const stem = stemOf(key.dataId);
  const extension = key.dataId.slice(stem.length);
  let base: Holding | undefined;
  for (let dash = stem.indexOf('-'); dash >= 0 && extension; dash = stem.indexOf('-', dash + 1)) {
    const name = stem.slice(0, dash);
    const candidate = holdings.get(keyId({ ...key, dataId: name + extension }));
    // The bare name is asked for only of the app's own config, so it settles which part is the profile.
    if (candidate && holdings.has(keyId({ ...key, dataId: name }))) return candidate;
    base = candidate ?? base;
  }
  return holdings.has(keyId({ ...key, dataId: stem })) ? undefined : base;
}
