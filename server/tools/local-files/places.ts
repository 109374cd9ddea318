import { join } from 'node:path';
import { envSuffix, erasOf, readJavaEnv, serverIdsOf, type Era, type SdkName } from '../../client/layouts/index.ts';
import type { Cache, Identity } from './model.ts';

/** Where apps of one SDK, server and namespace keep their configs. */
export interface Place {
  readonly id: string;
  readonly cache: Cache;
  readonly sdk: SdkName;
  readonly env: string;
  readonly tenant: string;
  readonly folder: string;
  /** The versions that read it. Empty if none does. */
  readonly eras: readonly Era[];
  /** Older versions that come here only if the app sets its namespace to `public`. They are not among `eras`. */
  readonly erasIfNamed: readonly Era[];
  /** Known only where a Java SDK's folder name includes it. */
  readonly serverAddr: string | undefined;
  /** The servers of `serverAddr`, spelled for comparing. */
  readonly serverIds?: readonly string[];
}

type Located = Pick<Identity, 'sdk' | 'env' | 'tenant'>;

export const placeId = (cache: Cache, { sdk, env, tenant }: Located): string =>
  `${cache.folder}|${sdk}|${env}|${tenant}`;

export function placeAt(cache: Cache, { sdk, env, tenant }: Located, knownServers: readonly string[]): Place {
  const common = { id: placeId(cache, { sdk, env, tenant }), cache, sdk, env, tenant, erasIfNamed: [] };
  if (sdk === 'java') {
    const { eras, serverAddr } = readJavaEnv(env, tenant, knownServers);
    const folder = join(cache.folder, 'config', env + envSuffix);
    const byDefault = eras.filter((era) => tenant !== '' && era.blankNamespace === tenant);
    const erasIfNamed = eras.filter((era) => !byDefault.includes(era) && byDefault.some(({ env }) => env === era.env));
    const serverIds = serverAddr === undefined ? undefined : serverIdsOf(serverAddr);
    return {
      ...common,
      folder,
      eras: eras.filter((era) => !erasIfNamed.includes(era)),
      erasIfNamed,
      serverAddr,
      serverIds,
    };
  }
  const eras = erasOf(sdk).filter(({ layout }) => layout === cache.layout);
  return { ...common, folder: cache.folder, eras, serverAddr: undefined };
}

/** The versions that look for a failover file there. */
export const failoverReaders = ({ eras }: Place): Era[] => eras.filter(({ failover }) => failover !== 'none');

/** Whether its apps may reach one of these servers. Undefined where the folder does not name theirs. */
export const isOfServer = (place: Place, serverIds: readonly string[]): boolean | undefined =>
  place.serverIds?.some((id) => serverIds.includes(id));

/** Tells apart the places that name no server: Java's by their folder's name, the others by the app's folder. */
export const folderLabel = ({ sdk, env, cache }: Place): string => (sdk === 'java' ? env : cache.folder);
