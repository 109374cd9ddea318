import { basename } from 'node:path';
import { defaultServerAddr, shortenEnv, type Era } from '../../client/layouts/index.ts';
import { keyId, namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import { inSlices } from '../../runtime/slices.ts';
import { configKeyOf, type Cache, type SdkFile } from './model.ts';
import { NamingFolder } from './naming-folder.ts';
import { placeAt, placeId, type Place } from './places.ts';
import { readText } from './scan/contents.ts';
import type { Scan } from './scan/scanner.ts';

/** The files of one config, in all places. */
export interface ConfigFiles {
  readonly key: ConfigKey;
  readonly files: SdkFile[];
}

/** The namespace as the name of Java's folder spells it, which is how the app does. */
function tenantAsIn(env: string, tenant: string): string {
  const at = env.includes(`-${tenant}`) ? -1 : env.toLowerCase().indexOf(`-${tenant.toLowerCase()}`);
  return at < 0 ? tenant : env.slice(at + 1, at + 1 + tenant.length);
}

/** One scan, indexed. It knows nothing of what a server holds. */
export class Inventory {
  /** Data keys are not among them, unless they belong to no file. */
  readonly files: SdkFile[] = [];
  readonly configs = new Map<string, ConfigFiles>();
  readonly places = new Map<string, Place>();
  readonly namingFolders = new Map<string, NamingFolder>();
  readonly caches: readonly Cache[];
  /** When an SDK last wrote a snapshot in each place; 0 where only its folders are left. */
  readonly lastUsed = new Map<Place, number>();
  private readonly byPath = new Map<string, SdkFile>();
  private readonly byFoldedKey = new Map<string, SdkFile[]>();
  private readonly placeByFile = new Map<object, Place>();
  private readonly dataKeys = new Map<SdkFile, SdkFile>();
  private readonly namingFiles = new Map<string, SdkFile[]>();
  private knownServers: string[] = [];

  static async of(scan: Scan, servers: readonly string[]): Promise<Inventory> {
    const inventory = new Inventory(scan);
    await inventory.addPlaces(scan, servers);
    const isKey = (file: SdkFile): boolean => file.isDataKey === true && file.config !== undefined;
    await inSlices(
      scan.files.filter((file) => !isKey(file)),
      (file) => inventory.add(file),
    );
    await inSlices(scan.files.filter(isKey), (file) => inventory.addDataKey(file));
    await inventory.addNamingFolders(scan);
    return inventory;
  }

  private constructor(scan: Scan) {
    this.caches = [...new Set(scan.trees.map(({ cache }) => cache))];
  }

  at(path: string): SdkFile | undefined {
    return this.byPath.get(path);
  }

  /** All that an SDK would open for this key, so also those spelled in another case where the disk ignores it. */
  filesOf(key: ConfigKey): readonly SdkFile[] {
    const exact = this.configs.get(keyId(key))?.files ?? [];
    const inAnyCase = this.byFoldedKey.get(keyId(key).toLowerCase());
    return inAnyCase ? [...new Set([...exact, ...inAnyCase])] : exact;
  }

  /** Empty beside a plain config in some SDKs, so it means encryption only if it has a size. */
  dataKeyOf(file: SdkFile): SdkFile | undefined {
    return this.dataKeys.get(file);
  }

  dataKeyText(file: SdkFile): string {
    const dataKey = this.dataKeyOf(file);
    return dataKey?.size ? readText(dataKey).trim() : '';
  }

  placeOf(file: Pick<SdkFile, 'cache' | 'sdk' | 'env' | 'tenant'>): Place {
    const known = this.placeByFile.get(file);
    if (known) return known;
    const { cache, sdk, env, tenant } = file;
    const located = { sdk, env, tenant: cache.ignoresCase ? tenantAsIn(env, tenant) : tenant };
    const id = placeId(cache, located);
    const place = this.places.get(id) ?? placeAt(cache, located, this.knownServers);
    this.places.set(id, place);
    this.placeByFile.set(file, place);
    return place;
  }

  private async addPlaces({ trees }: Scan, servers: readonly string[]): Promise<void> {
    const configTrees = trees.filter(({ base, identify }) => base.env !== '' && identify && !base.isDataKey);
    const known = new Set(
      [...servers, defaultServerAddr].flatMap((each) => [each, each.replace('127.0.0.1', 'localhost')]),
    );
    // Server addresses from full folder names are used to identify the folders whose names were shortened.
    await inSlices(configTrees, ({ cache, base }) => {
      const { serverAddr } = placeAt(cache, base, []);
      if (serverAddr !== undefined) known.add(serverAddr);
    });
    this.knownServers = [...known];
    await inSlices(configTrees, ({ cache, base }) => {
      const place = this.placeOf({ ...base, cache });
      if (base.kind === 'snapshot') this.lastUsed.set(place, 0);
    });
  }

  private async addNamingFolders({ trees }: Scan): Promise<void> {
    const erasByCache = new Map(this.caches.map(({ folder }) => [folder, new Set<Era>()]));
    for (const { cache, eras } of this.lastUsed.keys()) for (const era of eras) erasByCache.get(cache.folder)?.add(era);
    await inSlices(trees, ({ cache, base: { kind, namingFolder: folder, tenant } }) => {
      if (kind !== 'naming-cache' || folder === undefined) return;
      const files = this.namingFiles.get(folder) ?? [];
      if (files.length === 0 && cache.sdk !== 'java') return;
      const usedEras = [...(erasByCache.get(cache.folder) ?? [])];
      this.namingFolders.set(folder, new NamingFolder(folder, cache.sdk, namespaceOf(tenant), files, usedEras));
    });
  }

  private add(file: SdkFile): void {
    // Finder leaves these everywhere. They matter only among naming files, where they end a scan.
    if (basename(file.path) === '.DS_Store' && file.namingFolder === undefined) return;
    this.files.push(file);
    this.byPath.set(file.path, file);
    if (file.namingFolder !== undefined) {
      const siblings = this.namingFiles.get(file.namingFolder) ?? [];
      this.namingFiles.set(file.namingFolder, siblings);
      siblings.push(file);
    }
    const key = configKeyOf(file);
    if (!key) return;
    const id = keyId(key);
    const config = this.configs.get(id);
    if (config) config.files.push(file);
    else this.configs.set(id, { key, files: [file] });
    const folded = id.toLowerCase();
    if (file.cache.ignoresCase) this.byFoldedKey.set(folded, [...(this.byFoldedKey.get(folded) ?? []), file]);
    const place = this.placeOf(file);
    if (file.kind === 'snapshot') this.lastUsed.set(place, Math.max(this.lastUsed.get(place) ?? 0, file.modifiedAt));
  }

  private addDataKey(dataKey: SdkFile): void {
    const key = configKeyOf(dataKey);
    const owners = (key ? this.filesOf(key) : []).filter(
      ({ cache, kind, tenant, env }) =>
        cache.folder === dataKey.cache.folder &&
        kind === dataKey.kind &&
        tenant === dataKey.tenant &&
        (env === dataKey.env || shortenEnv(env) === dataKey.env),
    );
    for (const owner of owners) this.dataKeys.set(owner, dataKey);
    if (owners.length === 0 && dataKey.size > 0)
      this.add({ ...dataKey, config: undefined, defect: { code: 'orphan-key' } });
  }
}
