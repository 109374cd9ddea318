/** Finds by name the files of a repository that may hold Nacos configs. It follows no link. */
import { join } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { isSystemFile, isSystemFolder } from '../../model/system-files.ts';
import { metadataName, namespacesName, oldMetadataName } from '../../transfer/metadata.ts';
import { looksLikeConfig } from '../../transfer/sources/layout.ts';
import { entriesOf } from '../explain/project/disk.ts';

const maxFolders = 50_000;
/** An entry with one of these names makes its folder an export or a Nacos server's data folder. */
const archiveMarks = new Set([metadataName, oldMetadataName, namespacesName, 'config-data', 'tenant-config-data']);
const code = /(^|\/)src\/(test|main\/(java|kotlin|webapp|resources\/static))$/;
const builtBy: Partial<Record<string, RegExp>> = { target: /^pom\.xml$/, build: /^build\.gradle(\.kts)?$/ };

export const isGroupFolder = (name: string): boolean => name.endsWith('_GROUP');
/** A folder that is named for holding Nacos's configs. */
export const isNacosFolder = (name: string): boolean =>
  /^nacos([-_.]?(configs?|配置))?$/i.test(name) || isGroupFolder(name);

/** Paths are relative to the repository, with slashes. */
export interface Found {
  /** SQL scripts, zips, unpacked exports and Nacos's data folders. Most scripts and zips will hold no configs. */
  readonly archives: string[];
  /** Files that stand for a config if one has their name. */
  readonly files: string[];
}

export function findShipped(root: string): Found {
  const found: Found = { archives: [], files: [] };
  const queue = [{ folder: '', isModuleConfig: false }];
  for (const { folder, isModuleConfig } of queue) {
    const entries = entriesOf(join(root, folder));
    const has = (pattern: RegExp | undefined): boolean => entries.some(({ name }) => pattern?.test(name));
    if (entries.some(({ name }) => archiveMarks.has(name))) {
      found.archives.push(folder || '.');
      continue;
    }
    for (const entry of entries) {
      const { name } = entry;
      const path = folder === '' ? name : `${folder}/${name}`;
      if (entry.isDirectory()) {
        if (isSystemFolder(name) || code.test(path) || (Object.hasOwn(builtBy, name) && has(builtBy[name]))) continue;
        queue.push({ folder: path, isModuleConfig: name === 'config' && has(/^src$/) });
      } else if (entry.isFile() && !isSystemFile(name)) {
        // Spring reads these from a module's `config` folder by itself.
        const isSprings = isModuleConfig && /^(application|bootstrap)[-.]/.test(name);
        if (/\.(sql|zip)$/i.test(name)) found.archives.push(path);
        else if (looksLikeConfig(name) && !isSprings && isKeptForConfigs(folder)) found.files.push(path);
      }
    }
    if (queue.length > maxFolders) {
      throw new ConfdeskError('too-large', say('explain.too-many-folders', { root }), { field: 'folder' });
    }
  }
  found.files.sort();
  return found;
}

function isKeptForConfigs(folder: string): boolean {
  const names = folder.split('/');
  if (names.includes('src')) return names.slice(names.indexOf('src')).some(isNacosFolder);
  // A Nacos server keeps its own settings in `conf`.
  return names.at(-1) !== 'conf' && names.some((name) => /nacos|config|配置/i.test(name) || isGroupFolder(name));
}
