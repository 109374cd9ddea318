/** What the names of the configs that a client asks for say about the app. */
import type { ConfigKey } from '../../../model/config-key.ts';
import { stemOf } from '../../doctor/near-matches.ts';

/** Any other word after the app's name may as well belong to another app's name, as in `order-service`. */
const usualProfiles = ['dev', 'test', 'prod', 'local', 'uat', 'sit', 'staging', 'pre'];

export function isNamedFor(dataId: string, names: readonly string[], profiles: readonly string[]): boolean {
  return names.includes(stemOf(dataId)) || profileIn(dataId, names, profiles) !== undefined;
}

/** `dev` for `orders-dev.yaml`. */
export function profileIn(dataId: string, names: readonly string[], profiles: readonly string[]): string | undefined {
  const stem = stemOf(dataId);
  return [...profiles, ...usualProfiles].find((profile) => names.some((name) => stem === `${name}-${profile}`));
}

/** The name that bootstrap mode tries both bare and with an extension, if these lookups show that. */
export function bootstrapName(configs: readonly ConfigKey[]): string | undefined {
  const bare = new Set(configs.map(({ dataId }) => dataId));
  return configs
    .map(({ dataId }) => [dataId, stemOf(dataId)])
    .find(([dataId, stem = '']) => stem !== dataId && bare.has(stem))?.[1];
}
