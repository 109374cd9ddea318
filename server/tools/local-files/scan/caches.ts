/** Finds SDK cache folders by looking in the few places where they can be, never by walking a root. */
import { existsSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { cacheFolder, envSuffix, eras } from '../../../client/layouts/index.ts';
import type { Cache } from '../model.ts';
import { throwIfShortage } from '../shortage.ts';

/** Empty for a folder that is missing or unreadable; the scan reports the latter when it gets there. */
function entriesOf(folder: string): Dirent[] {
  try {
    return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  } catch (error) {
    throwIfShortage(folder, error);
    return [];
  }
}

export const subfoldersOf = (folder: string): string[] =>
  entriesOf(folder).flatMap((entry) => (entry.isFile() ? [] : entry.name));

const holds = (folder: string, pattern: RegExp): boolean => entriesOf(folder).some(({ name }) => pattern.test(name));

/** Someone who names `nacos/config` or one of its folders means the Java cache around it. */
export function widenRoot(root: string): string {
  const folder = root.endsWith(envSuffix) ? dirname(root) : root;
  return basename(folder) === 'config' && holds(folder, /_nacos$/) ? dirname(folder) : root;
}

/** Go and Python share a layout, but only Python keeps an empty data key for each plain config. */
function flatSdk(folder: string): 'go' | 'python' {
  const keys = join(folder, 'config/encrypted-data-key');
  const isEmpty = ({ name }: Dirent): boolean => statSync(join(keys, name), { throwIfNoEntry: false })?.size === 0;
  const someKeys = entriesOf(keys).filter((entry) => entry.isFile());
  if (someKeys.slice(0, 20).some(isEmpty)) return 'python';
  const hasSnapshots = holds(join(folder, 'config'), /@@(?!.*_failover)/);
  return !hasSnapshots && folder.endsWith(join('nacos', 'cache')) ? 'python' : 'go';
}

function identifyCache(folder: string): Cache | undefined {
  const at = (...names: string[]): string => join(folder, ...names);
  const inNaming = (pattern: RegExp): boolean =>
    ['', ...subfoldersOf(at('naming'))].some((namespace) => holds(at('naming', namespace), pattern));
  const java = { folder, sdk: 'java', layout: 'java' } as const;

  const configNames = entriesOf(at('config')).map(({ name }) => name);
  if (configNames.some((name) => name.endsWith(envSuffix))) return java;
  if (configNames.some((name) => name.includes('@@'))) return { folder, sdk: flatSdk(folder), layout: 'flat' };
  if (inNaming(/%40%40|^failover/)) return java;
  if (inNaming(/@@/)) return { folder, sdk: flatSdk(folder), layout: 'flat' };
  if (holds(at('snapshot'), /\+.*\+/) || holds(at('data'), /\+.*\+/))
    return { folder, sdk: 'python', layout: 'python-http' };
  if (subfoldersOf(at('snapshot')).includes('config')) return { folder, sdk: 'node', layout: 'node' };
  if (holds(folder, /#.+#.+\.(json|yaml)$/)) return { folder, sdk: 'polaris-go', layout: 'polaris' };
  return basename(folder) === 'nacos' && holds(folder, /./) ? java : undefined;
}

/** Asks the disk, since NTFS and APFS can be set either way. It only reads: do two spellings lead to one folder? */
function ignoresCase(cache: string): boolean {
  return ['config', 'data', 'snapshot'].some((name) => {
    const [lower, upper] = [name, name.toUpperCase()].map((each) => join(cache, each)) as [string, string];
    const inodeOf = (path: string): bigint => statSync(path, { bigint: true }).ino;
    return existsSync(lower) && existsSync(upper) && inodeOf(lower) === inodeOf(upper);
  });
}

/** Each root is a home-like folder or a cache itself. A cache that two paths lead to counts once. */
export function findCaches(roots: readonly string[]): Cache[] {
  const folders = new Set(roots.flatMap((root) => [root, ...eras.map((era) => cacheFolder(root, era))]));
  const byRealPath = new Map<string, Cache>();
  for (const folder of folders) {
    const cache = identifyCache(folder);
    if (cache && !byRealPath.has(realpathSync(folder)))
      byRealPath.set(realpathSync(folder), { ...cache, ignoresCase: ignoresCase(folder) });
  }
  return [...byRealPath.values()];
}
