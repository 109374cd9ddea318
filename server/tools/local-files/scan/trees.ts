/** The inverse of the SDK layouts: which folders of a cache hold files, and which config or service a path names. */
import { join } from 'node:path';
import {
  besideSwitchName,
  envSuffix,
  flatFailoverSuffix,
  formDecode,
  javaTrees,
  nodeBlankNamespace,
  parseServiceName,
  switchName,
} from '../../../client/layouts/index.ts';
import { isNacosName } from '../../../model/config-key.ts';
import { disabledSuffix, setAsideFolder, type Cache, type Identity } from '../model.ts';
import { subfoldersOf } from './caches.ts';

export interface Tree {
  readonly cache: Cache;
  readonly folder: string;
  /** How many names lead from the folder to a file. */
  readonly depth: number;
  /** Entries of the folder that are another tree's, or of no interest. */
  readonly skips?: (name: string) => boolean;
  /** What holds for all that lies in it, stray files included. */
  readonly base: Identity;
  readonly identify?: (names: readonly string[]) => Partial<Identity> | undefined;
}

function among(...names: string[]): (name: string) => boolean {
  const set = new Set(names);
  return (name) => set.has(name);
}

const desktopLitter = /^(\.DS_Store|Thumbs\.db|desktop\.ini|\._.*|\..*\.sw.)$/;
/** `~/nacos` is often an unpacked Nacos server too, whose `data/naming` is no client's cache. */
const notRegistryFolders = among('config', 'naming', 'cache', 'data', 'logs');
const isNamingSubfolder = among('failover', setAsideFolder);

function configNamed(group = '', dataId = ''): Partial<Identity> | undefined {
  return isNacosName(group) && isNacosName(dataId) && !desktopLitter.test(dataId)
    ? { config: { group, dataId } }
    : undefined;
}

function withoutSuffix(name: string, suffix: string): [rest: string, found: boolean] {
  return name.endsWith(suffix) ? [name.slice(0, -suffix.length), true] : [name, false];
}

/** For `<dataId><separator><group><separator><namespace>`. */
function joinedKey(name: string, separator: string): Partial<Identity> | undefined {
  const [dataId, group, tenant, ...rest] = name.split(separator);
  const config = configNamed(group, dataId);
  const fits = tenant !== undefined && rest.length === 0 && (tenant === '' || isNacosName(tenant));
  return config && fits ? { tenant, ...config } : undefined;
}

/** Lets a tree of failover files also know those that we disabled. */
function orDisabled(identify: Required<Tree>['identify']): Tree['identify'] {
  return (names) => {
    const [name, disabled] = withoutSuffix(names.at(-1) ?? '', disabledSuffix);
    const identity = identify([...names.slice(0, -1), name]);
    return identity && { disabled, ...identity };
  };
}

function serviceNamed([name = '']: readonly string[]): Partial<Identity> | undefined {
  const service = parseServiceName(formDecode(name));
  return service && !desktopLitter.test(name) ? { service } : undefined;
}

function* javaEnvTrees(cache: Cache, name: string): Generator<Tree> {
  const folder = join(cache.folder, 'config', name);
  const base = { kind: 'failover', sdk: 'java', env: name.slice(0, -envSuffix.length), tenant: '' } as const;
  const skips = among('snapshot', 'snapshot-tenant', 'data', 'encrypted-data-key');
  yield { cache, folder, depth: 1, base, skips };
  yield { cache, folder: join(folder, 'data'), depth: 1, base, skips: among('config-data', 'config-data-tenant') };

  for (const [role, path] of Object.entries(javaTrees)) {
    const kind = /snapshot/i.test(role) ? 'snapshot' : 'failover';
    const named = ([group, dataId]: readonly string[]): ReturnType<typeof configNamed> => configNamed(group, dataId);
    const treeAt = (at: string, tenant: string): Tree => ({
      cache,
      folder: at,
      depth: 2,
      base: { ...base, kind, tenant, isDataKey: role.startsWith('key') },
      identify: role === 'failover' ? orDisabled(named) : named,
    });
    const tenantsFolder = join(folder, `${path}-tenant`);
    const tenants = subfoldersOf(tenantsFolder);
    yield treeAt(join(folder, path), '');
    yield { cache, folder: tenantsFolder, depth: 1, base: { ...base, kind }, skips: among(...tenants) };
    for (const tenant of tenants) yield treeAt(join(tenantsFolder, tenant), tenant);
  }
}

function* javaTreesOf(cache: Cache): Generator<Tree> {
  // These hold only other trees, and are visited so that they are listed if they cannot be read.
  for (const name of ['config', 'naming']) {
    const base = { kind: name === 'config' ? 'snapshot' : 'naming-cache', sdk: 'java', env: '', tenant: '' } as const;
    yield { cache, folder: join(cache.folder, name), depth: 1, base, skips: () => true };
  }
  for (const name of subfoldersOf(join(cache.folder, 'config'))) {
    if (name.endsWith(envSuffix)) yield* javaEnvTrees(cache, name);
  }
  // `namingCacheRegistryDir` puts one more folder before `naming`.
  for (const registry of ['', ...subfoldersOf(cache.folder).filter((name) => !notRegistryFolders(name))]) {
    for (const tenant of subfoldersOf(join(cache.folder, registry, 'naming'))) {
      const folder = join(cache.folder, registry, 'naming', tenant);
      const base = { sdk: 'java', env: '', tenant, namingFolder: folder } as const;
      const orSwitch = (name: string) => (names: readonly string[]) =>
        names[0] === name ? { kind: 'switch' as const } : serviceNamed(names);
      yield {
        cache,
        folder,
        depth: 1,
        base: { ...base, kind: 'naming-cache' },
        skips: (name) => isNamingSubfolder(name) || /@@(meta|special-url)$/.test(formDecode(name)),
        identify: orSwitch(besideSwitchName),
      };
      yield {
        cache,
        folder: join(folder, 'failover'),
        depth: 1,
        base: { ...base, kind: 'naming-failover' },
        identify: orSwitch(switchName),
      };
    }
  }
}

function* flatTreesOf(cache: Cache): Generator<Tree> {
  const base = { kind: 'snapshot', sdk: cache.sdk, env: '', tenant: '' } as const;
  const identify = orDisabled(([name = '']) => {
    const [key, isFailover] = withoutSuffix(name, flatFailoverSuffix);
    // Go 1.x on Windows writes `&&` for a colon.
    const identity = joinedKey(key.replaceAll('&&', ':'), '@@');
    return identity && { kind: isFailover ? 'failover' : 'snapshot', ...identity };
  });
  const [config, naming] = [join(cache.folder, 'config'), join(cache.folder, 'naming')];
  yield { cache, folder: config, depth: 1, base, identify, skips: among('encrypted-data-key') };
  yield { cache, folder: join(config, 'encrypted-data-key'), depth: 1, base: { ...base, isDataKey: true }, identify };

  const tenants = subfoldersOf(naming);
  for (const tenant of ['', ...tenants]) {
    const folder = join(naming, tenant);
    yield {
      cache,
      folder,
      depth: 1,
      base: { ...base, kind: 'naming-cache', tenant, namingFolder: folder },
      skips: tenant === '' ? among(...tenants) : undefined,
      identify: serviceNamed,
    };
  }
}

function polarisNamed([name = '']: readonly string[]): Partial<Identity> | undefined {
  const go = /^config#([^#]+)#([^#]+)#([^#]+)\.json$/.exec(name);
  const [tenant, group, dataId] = (go ?? /^([^#]+)#([^#]+)#([^#]+)\.yaml$/.exec(name))?.slice(1).map(formDecode) ?? [];
  return tenant && group && dataId
    ? { sdk: go ? 'polaris-go' : 'polaris-java', tenant, config: { group, dataId } }
    : undefined;
}

export function treesOf(cache: Cache): Iterable<Tree> {
  const base = { kind: 'snapshot', sdk: cache.sdk, env: '', tenant: '' } as const;
  const at = (path: string): string => join(cache.folder, path);
  switch (cache.layout) {
    case 'java':
      return javaTreesOf(cache);
    case 'flat':
      return flatTreesOf(cache);
    case 'python-http': {
      const identify: Tree['identify'] = ([name = '']) => joinedKey(name, '+');
      return [
        { cache, folder: at('snapshot'), depth: 1, base, identify },
        { cache, folder: at('data'), depth: 1, base: { ...base, kind: 'failover' }, identify: orDisabled(identify) },
      ];
    }
    case 'node': {
      const identify: Tree['identify'] = (names) => {
        const [env, tenant, group, dataId] = names.map(formDecode);
        const config = configNamed(group, dataId);
        return config && { env, tenant: tenant === nodeBlankNamespace ? '' : tenant, ...config };
      };
      return [{ cache, folder: at('snapshot/config'), depth: 4, base, identify }];
    }
    case 'polaris':
      return [
        {
          cache,
          folder: cache.folder,
          depth: 1,
          base,
          identify: polarisNamed,
          skips: (name) => name.endsWith('.lock'),
        },
      ];
  }
}
