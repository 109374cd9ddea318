import { join } from 'node:path';
import { envSuffix, erasOf, readJavaEnv, serverIdOf, type Era, type SdkName } from '../../client/layouts/index.ts';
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
  /** Known only where a Java SDK's folder name includes it. */
  readonly serverAddr: string | undefined;
  /** `serverAddr`, spelled for comparing. */
  readonly serverId?: string;
}

type Located = Pick<Identity, 'sdk' | 'env' | 'tenant'>;

export const placeId = (cache: Cache, { sdk, env, tenant }: Located): string =>
  `${cache.folder}|${sdk}|${env}|${tenant}`;

export function placeAt(cache: Cache, { sdk, env, tenant }: Located, knownServers: readonly string[]): Place {
  const common = { id: placeId(cache, { sdk, env, tenant }), cache, sdk, env, tenant };
  if (sdk === 'java') {
    const { eras, serverAddr } = readJavaEnv(env, tenant, knownServers);
    const folder = join(cache.folder, 'config', env + envSuffix);
    return { ...common, folder, eras, serverAddr, serverId: serverAddr && serverIdOf(serverAddr) };
  }
  const eras = erasOf(sdk).filter(({ layout }) => layout === cache.layout);
  return { ...common, folder: cache.folder, eras, serverAddr: undefined };
}

/** The versions that look for a failover file there. */
export const failoverReaders = ({ eras }: Place): Era[] => eras.filter(({ failover }) => failover !== 'none');

/** Undefined where the folder does not name its server. */
export const isOfServer = (place: Place, serverId: string): boolean | undefined =>
  place.serverId === undefined ? undefined : place.serverId === serverId;
