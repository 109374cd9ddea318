/** From configs to a zip that Nacos imports, or to a folder of the same shape. */
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { nameId } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import {
  checkFileCount,
  checkTotalBytes,
  outcomeOfConflict,
  type ConflictPolicy,
  type PortableConfig,
} from '../../model/transfer.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { FolderPaths, zipName } from '../file-names.ts';
import { metadataName, oldMetadataName, writeMetadata, writeOldMetadata } from '../metadata.ts';
import { listFolder } from '../sources/folder.ts';
import { layOut } from '../sources/layout.ts';
import { writeFiles } from './folder.ts';
import { writeZip } from './zip.ts';

/** `v1` is the format of Nacos before 1.4.2, which has no types or descriptions. */
export type ZipFormat = 'v1' | 'v2';

export interface ExportRow {
  readonly group: string;
  readonly dataId: string;
  readonly path: string;
  readonly outcome: 'create' | 'update' | 'unchanged' | 'skip' | 'conflict';
}

export interface ExportOptions {
  readonly policy: ConflictPolicy;
  readonly format?: ZipFormat;
  readonly dryRun?: boolean;
}

export interface ExportResult {
  readonly rows: readonly ExportRow[];
  /** The first file in the way. Nothing was written. */
  readonly blockedBy?: string;
}

function zipPath({ group, dataId }: PortableConfig, format: ZipFormat = 'v2'): string {
  const path = `${zipName(group)}/${zipName(dataId)}`;
  // From a v1 zip, Nacos would import an encoded name literally. The `./` makes it skip the entry instead.
  return format === 'v1' && path !== `${group}/${dataId}` ? `./${path}` : path;
}

/** Refuses to make what an import would refuse. */
function checkSize(configs: readonly PortableConfig[]): void {
  checkFileCount(configs.length + 1);
  checkTotalBytes(configs.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0));
}

/** An empty export is refused, since it usually means a mistyped namespace or group. */
export function checkNotEmpty(configs: readonly PortableConfig[]): void {
  if (configs.length > 0) return;
  throw new ConfdeskError('not-found', say('transfer.nothing-to-export'));
}

export async function zipConfigs(configs: readonly PortableConfig[], format: ZipFormat = 'v2'): Promise<Buffer> {
  checkSize(configs);
  const files = new Map(await mapInSlices(configs, (config) => [zipPath(config, format), config.content] as const));
  if (files.size < configs.length) {
    throw new ConfdeskError('invalid', say('transfer.same-name-twice'));
  }
  const metadata = format === 'v2' ? await writeMetadata(configs) : writeOldMetadata(configs);
  if (metadata !== '') files.set(format === 'v2' ? metadataName : oldMetadataName, metadata);
  return writeZip(files);
}

/** A path that ends in `.zip` gets a zip, and any other a folder. No file is ever deleted. */
export function exportToPath(
  path: string,
  configs: readonly PortableConfig[],
  options: ExportOptions,
): Promise<ExportResult> {
  checkNotEmpty(configs);
  const sorted = configs.toSorted((a, b) => (nameId(a) < nameId(b) ? -1 : 1));
  return /\.zip$/i.test(path) ? exportZip(path, sorted, options) : exportFolder(path, sorted, options);
}

async function exportZip(path: string, configs: PortableConfig[], options: ExportOptions): Promise<ExportResult> {
  const outcome = existsSync(path) ? outcomeOfConflict[options.policy] : 'create';
  const zip = await zipConfigs(configs, options.format);
  if (!options.dryRun && (outcome === 'create' || outcome === 'update')) {
    await writeFiles(dirname(path), new Map([[basename(path), zip]]));
  }
  const rows = configs.map(
    (config) =>
      ({ group: config.group, dataId: config.dataId, path: zipPath(config, options.format), outcome }) as const,
  );
  return { rows, blockedBy: outcome === 'conflict' ? path : undefined };
}

async function exportFolder(root: string, configs: PortableConfig[], options: ExportOptions): Promise<ExportResult> {
  checkSize(configs);
  const found = existsSync(root) ? await listFolder(root, 2) : [];
  const { placed, described } = await layOut(found, { namespace: '', fixedTop: true });
  const paths = new FolderPaths(placed);
  const onDisk = new Map(found.map((file) => [file.path, file]));
  // What an earlier export said about other files stays.
  const metadata = new Map(described.map((item) => [nameId(item), item]));
  const files = new Map<string, string>();

  const rows = await mapInSlices(configs, (config): ExportRow => {
    const path = paths.pathOf(config);
    const old = onDisk.get(path)?.read();
    const same = typeof old === 'object' && Buffer.from(config.content).equals(old);
    const outcome = old === undefined ? 'create' : same ? 'unchanged' : outcomeOfConflict[options.policy];
    if (outcome === 'create' || outcome === 'update') files.set(path, config.content);
    if (outcome !== 'skip') metadata.set(nameId(config), config);
    return { group: config.group, dataId: config.dataId, path, outcome };
  });
  const conflict = rows.find(({ outcome }) => outcome === 'conflict');
  if (conflict) return { rows, blockedBy: join(root, conflict.path) };
  if (!options.dryRun) await writeFiles(root, files.set(metadataName, await writeMetadata(metadata.values())));
  return { rows };
}
