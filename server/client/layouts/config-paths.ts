import { join } from 'node:path';
import { isNacosName, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { envSuffix, javaEnv, shortenEnv } from './java-env.ts';
import { eraOf, type SdkVersion, type Traits } from './versions.ts';

export interface ConfigPaths {
  readonly snapshot: string;
  /** Absent where the SDK has no such file. */
  readonly failover?: string;
  readonly keySnapshot?: string;
  readonly keyFailover?: string;
}

/** Java's four trees in an env folder. With a namespace, `-tenant/<namespace>` follows. */
export const javaTrees = {
  snapshot: 'snapshot',
  failover: 'data/config-data',
  keySnapshot: 'encrypted-data-key/snapshot',
  keyFailover: 'encrypted-data-key/failover',
} as const;

export const flatFailoverSuffix = '_failover';
export const nodeBlankNamespace = 'default_tenant';

/**
 * The SDK's cache folder under a home-like folder. Go's default is beside the executable, and that of Python's
 * HTTP client and of Polaris is under the working folder.
 */
export function cacheFolder(home: string, sdk: SdkVersion): string {
  const folders = {
    java: 'nacos',
    flat: sdk.sdk === 'go' ? 'cache' : 'nacos/cache',
    'python-http': 'nacos-data',
    node: '.node-diamond-client-cache',
    polaris: 'polaris/backup/config',
  };
  return join(home, folders[eraOf(sdk).layout]);
}

/** SDKs put names into paths as they are, so a name must be a single path segment, and not `.` or `..`. */
export function checkPathName(field: keyof ConfigKey, name: string): void {
  if (isNacosName(name) && !/^\.+$/.test(name)) return;
  throw new ConfdeskError('invalid', say(`files.unsafe-${field}`, { name }), { field });
}

/** The part of a key with a colon, which on NTFS names a hidden stream: one that cannot be listed or renamed into. */
export function streamNameIn(key: ConfigKey, platform: NodeJS.Platform): keyof ConfigKey | undefined {
  const fields = ['dataId', 'group', 'namespace'] as const;
  return platform === 'win32' ? fields.find((field) => key[field].includes(':')) : undefined;
}

/**
 * Where this SDK version keeps one config, under its cache folder. `serverAddr` and `key.namespace` are spelled as
 * the app spells them: no namespace is blank, and `public` is another folder before Java 3.
 */
export function configPaths(cache: string, sdk: SdkVersion, serverAddr: string, key: ConfigKey): ConfigPaths {
  const era = eraOf(sdk);
  const namespace = key.namespace || era.blankNamespace;
  return pathsIn(cache, era, era.layout === 'java' ? javaEnv(era, serverAddr, namespace) : '', { ...key, namespace });
}

/** The same for a known `env`: Java's folder name without `_nacos`, or Node's unit. */
export function pathsIn(cache: string, traits: Traits, env: string, key: ConfigKey): ConfigPaths {
  const { namespace, group, dataId } = key;
  checkPathName('dataId', dataId);
  checkPathName('group', group);
  if (namespace !== '') checkPathName('namespace', namespace);

  switch (traits.layout) {
    case 'java': {
      const at = (tree: string, folder = env): string =>
        join(cache, 'config', folder + envSuffix, namespace ? `${tree}-tenant/${namespace}` : tree, group, dataId);
      return {
        snapshot: at(javaTrees.snapshot),
        failover: at(javaTrees.failover),
        keySnapshot: at(javaTrees.keySnapshot),
        // The SDK shortens an already shortened name again, for this file only.
        keyFailover: at(javaTrees.keyFailover, traits.shortensEnv ? shortenEnv(env) : env),
      };
    }
    case 'flat': {
      const snapshot = join(cache, 'config', `${dataId}@@${group}@@${namespace}`);
      const keySnapshot = join(cache, 'config/encrypted-data-key', `${dataId}@@${group}@@${namespace}`);
      if (traits.failover === 'none') return { snapshot };
      return {
        snapshot,
        failover: snapshot + flatFailoverSuffix,
        keySnapshot,
        keyFailover: keySnapshot + flatFailoverSuffix,
      };
    }
    case 'python-http': {
      const name = `${dataId}+${group}+${namespace}`;
      return { snapshot: join(cache, 'snapshot', name), failover: join(cache, 'data', name) };
    }
    case 'node': {
      const names = [env || 'CURRENT_UNIT', namespace || nodeBlankNamespace, group, dataId];
      return {
        snapshot: join(cache, 'snapshot/config', ...(traits.encodesNames ? names.map(encodeURIComponent) : names)),
      };
    }
    case 'polaris':
      throw new ConfdeskError('invalid', say('files.polaris-without-failover'), {
        field: 'sdk',
      });
  }
}
