/** Reads the dumps, zips and data folders that were found, and passes over those that are not Nacos's. */
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { defaultNamespace } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { hasOwnNamespaces, transferLimits, type ImportContents, type SourceKind } from '../../model/transfer.ts';
import { diskFailure } from '../../transfer/disk-failure.ts';
import { metadataName, namespacesName, oldMetadataName } from '../../transfer/metadata.ts';
import { openSource, sourceOfFile, type Source } from '../../transfer/sources/source.ts';
import { isDump } from '../../transfer/sources/sql-dump.ts';

export interface Archive extends ImportContents {
  readonly path: string;
  /** If not, its configs belong wherever the apps look for them. */
  readonly hasNamespaces: boolean;
}

/** The first to hold a config wins: the one that says most about it, then the least buried, then the latest by name. */
const kindOrder: readonly SourceKind[] = ['sql-dump', 'all-namespaces', 'export', 'files', 'nacos-data'];

export async function readArchives(root: string, paths: readonly string[], encoding?: string): Promise<Archive[]> {
  const read: (Archive & { rank: number })[] = [];
  for (const path of paths) {
    try {
      const source = await openIfNacos(root, path);
      if (!source) continue;
      const contents = await source.read({ namespace: defaultNamespace, encoding });
      // A script that only creates the tables has neither.
      if (contents.items.length + contents.namespaces.length === 0) continue;
      const { kind } = source;
      read.push({ ...contents, path, hasNamespaces: hasOwnNamespaces(kind), rank: kindOrder.indexOf(kind) });
    } catch (cause) {
      const error = diskFailure(path, cause, 'read');
      if (!(error instanceof ConfdeskError)) throw error;
      read.push({ path, items: [], namespaces: [], notes: [error.reason], hasNamespaces: true, rank: Infinity });
    }
  }
  const depthOf = ({ path }: Archive): number => path.split('/').length;
  return read.sort(
    (a, b) => a.rank - b.rank || depthOf(a) - depthOf(b) || b.path.localeCompare(a.path, 'en', { numeric: true }),
  );
}

async function openIfNacos(root: string, path: string): Promise<Source | undefined> {
  const full = join(root, path);
  const stats = await stat(full);
  if (stats.isDirectory()) {
    const source = await openSource(full);
    return source.kind === 'files' ? undefined : source;
  }
  const isZip = /\.zip$/i.test(path);
  const saysSo = (isZip ? /nacos.*config/i : /nacos|config/i).test(path);
  if (stats.size > (isZip ? transferLimits.fileBytes : transferLimits.dumpBytes)) {
    return saysSo ? openSource(full) : undefined;
  }
  const bytes = await readFile(full);
  // A zip lists its files' names unpacked.
  const isExport = (): boolean => [metadataName, oldMetadataName, namespacesName].some((name) => bytes.includes(name));
  const holdsConfigs = isZip ? saysSo || isExport() : isDump(bytes);
  return holdsConfigs ? sourceOfFile(path.slice(path.lastIndexOf('/') + 1), bytes) : undefined;
}
