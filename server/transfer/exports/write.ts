/** From configs to a zip that Nacos imports, or to a folder of the same shape. */
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expectAsSeen, fingerprintJson } from '../../core/plans/plan.ts';
import { keyOf, nameId } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import {
  checkFileCount,
  checkTotalBytes,
  outcomeOfConflict,
  type ConflictPolicy,
  type PortableConfig,
  type PortableNamespace,
} from '../../model/transfer.ts';
import { inSlices, mapInSlices } from '../../runtime/slices.ts';
import { FolderPaths, zipName } from '../file-names.ts';
import { metadataName, oldMetadataName, writeMetadata } from '../metadata.ts';
import { lossesInOldFormat, oldZipPath, writeOldMetadata } from '../old-format.ts';
import { listFolder } from '../sources/folder.ts';
import { layOut } from '../sources/layout.ts';
import { layOutExport, type ExportPart } from './all-namespaces.ts';
import { writeFiles } from './folder.ts';
import { writeZip } from './zip.ts';

/** `v1` is the format of Nacos before 1.4.2, which has no types or descriptions. */
export type ZipFormat = 'v1' | 'v2';

export interface ExportRow {
  readonly namespace: string;
  readonly group: string;
  readonly dataId: string;
  readonly path: string;
  readonly outcome: 'create' | 'update' | 'unchanged' | 'skip' | 'conflict';
}

export interface ExportOptions {
  readonly policy: ConflictPolicy;
  readonly format?: ZipFormat;
  readonly dryRun?: boolean;
  /** From a blocked export. The export is refused unless the files that it would replace are still those. */
  readonly seen?: string;
  /** Makes it an export of all these, each in a folder of its own. */
  readonly namespaces?: readonly PortableNamespace[];
}

export interface ExportResult {
  readonly rows: readonly ExportRow[];
  /** The first file in the way. Nothing was written. */
  readonly blockedBy?: string;
  /** A fingerprint of the files in the way. */
  readonly seen?: string;
  /** What the format cannot hold. */
  readonly notes: readonly Message[];
}

function zipPath(config: PortableConfig, format: ZipFormat = 'v2'): string {
  return format === 'v1' ? oldZipPath(config) : `${zipName(config.group)}/${zipName(config.dataId)}`;
}

export function lossesIn(configs: readonly PortableConfig[], format: ZipFormat | undefined): Message[] {
  return format === 'v1' ? lossesInOldFormat(configs) : [];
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

export async function zipConfigs(
  configs: readonly PortableConfig[],
  format: ZipFormat = 'v2',
  namespaces?: readonly PortableNamespace[],
): Promise<Buffer> {
  if (namespaces && format === 'v1') throw new ConfdeskError('invalid', say('transfer.old-format.one-namespace'));
  checkSize(configs);
  const { parts, index } = await layOutExport(configs, namespaces);
  const files = new Map(index);
  for (const { prefix, configs: own } of parts) {
    const expected = files.size + own.length;
    await inSlices(own, (config) => files.set(prefix + zipPath(config, format), config.content));
    if (files.size < expected) throw new ConfdeskError('invalid', say('transfer.same-name-twice'));
    const metadata = format === 'v2' ? await writeMetadata(own) : writeOldMetadata(own);
    if (metadata !== '') files.set(prefix + (format === 'v2' ? metadataName : oldMetadataName), metadata);
  }
  checkFileCount(files.size);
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
  const zip = await zipConfigs(configs, options.format, options.namespaces);
  const seen = await checkReplaced(path, outcome === 'create' ? [] : [path], options);
  if (!options.dryRun && (outcome === 'create' || outcome === 'update')) {
    await writeFiles(dirname(path), new Map([[basename(path), zip]]));
  }
  const { parts } = await layOutExport(configs, options.namespaces);
  const rows = parts.flatMap(({ prefix, configs: own }) =>
    own.map((config): ExportRow => ({ ...keyOf(config), path: prefix + zipPath(config, options.format), outcome })),
  );
  return { rows, blockedBy: outcome === 'conflict' ? path : undefined, seen, notes: lossesIn(configs, options.format) };
}

async function exportFolder(root: string, configs: PortableConfig[], options: ExportOptions): Promise<ExportResult> {
  checkSize(configs);
  const { parts, index } = await layOutExport(configs, options.namespaces, root);
  const files = new Map(index);
  let rows: ExportRow[] = [];
  for (const part of parts) rows = rows.concat(await planFolder(root, part, options.policy, files));
  const conflict = rows.find(({ outcome }) => outcome === 'conflict');
  const replaced = rows.filter(({ outcome }) => outcome === 'conflict' || outcome === 'update');
  const seen = await checkReplaced(
    root,
    replaced.map(({ path }) => join(root, path)),
    options,
  );
  if (conflict) return { rows, blockedBy: join(root, conflict.path), seen, notes: [] };
  if (!options.dryRun) await writeFiles(root, files);
  return { rows, notes: [] };
}

/** Returns the fingerprint of the files that an export would replace, and refuses if the user agreed to others. */
async function checkReplaced(name: string, paths: readonly string[], { seen }: ExportOptions): Promise<string> {
  const stamps = await mapInSlices(paths, (path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [path, stats?.size, stats?.mtimeMs];
  });
  const fingerprint = fingerprintJson(stamps);
  if (seen !== undefined) expectAsSeen(name, seen, fingerprint);
  return fingerprint;
}

/** Adds to `files` what has to be written for one namespace. */
async function planFolder(
  root: string,
  { prefix, configs }: ExportPart,
  policy: ConflictPolicy,
  files: Map<string, string>,
): Promise<ExportRow[]> {
  const folder = join(root, prefix);
  const found = existsSync(folder) ? await listFolder(folder, 2) : [];
  const { placed, described } = await layOut(found, { namespace: '', fixedTop: true });
  const paths = new FolderPaths(placed);
  const onDisk = new Map(found.map((file) => [file.path, file]));
  // What an earlier export said about other files stays.
  const metadata = new Map(described.map((item) => [nameId(item), item]));

  const rows = await mapInSlices(configs, (config): ExportRow => {
    const path = paths.pathOf(config);
    const old = onDisk.get(path)?.read();
    const same = typeof old === 'object' && Buffer.from(config.content).equals(old);
    const outcome = old === undefined ? 'create' : same ? 'unchanged' : outcomeOfConflict[policy];
    if (outcome === 'create' || outcome === 'update') files.set(prefix + path, config.content);
    if (outcome !== 'skip') metadata.set(nameId(config), config);
    return { ...keyOf(config), path: prefix + path, outcome };
  });
  files.set(prefix + metadataName, await writeMetadata(metadata.values()));
  return rows;
}
