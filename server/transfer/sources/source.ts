/** Works out what a path or an upload is, and gives the reader for it. */
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { isSystemFile, isSystemFolder } from '../../model/system-files.ts';
import {
  checkDumpBytes,
  checkTotalBytes,
  nacosDataPath,
  transferLimits,
  type ImportContents,
  type LeftOut,
  type SourceKind,
} from '../../model/transfer.ts';
import { diskFailure } from '../disk-failure.ts';
import { metadataName, namespacesName, oldMetadataName } from '../metadata.ts';
import { isLitter } from '../old-format.ts';
import { readAllNamespaces } from './all-namespaces.ts';
import { listFolder } from './folder.ts';
import { looksLikeConfig } from './layout.ts';
import { readNacosData } from './nacos-data.ts';
import { readContents } from './read.ts';
import type { Read, SourceFile } from './source-file.ts';
import { isDump, readDump } from './sql-dump.ts';
import { readZip } from './zip.ts';

export interface Source {
  readonly kind: SourceKind;
  /** Each reading sees the files as the first did. */
  readonly read: Read;
}

const isZipName = (path: string): boolean => /\.zip$/i.test(path);
const isSqlName = (path: string): boolean => /\.sql$/i.test(path);
const nameOf = ({ path }: SourceFile): string => path.slice(path.lastIndexOf('/') + 1);

/** A folder, a zip, a dump or one config file. */
export async function openSource(path: string): Promise<Source> {
  const name = basename(path);
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) return await sourceOfFiles(name, await listSourceFolder(path));
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) return await sourceOfFiles(name, [{ path: name, read: () => 'link' }]);
    (isZipName(name) ? checkTotalBytes : checkDumpBytes)(stats.size);
    return await sourceOfFile(name, await readFile(path));
  } catch (error) {
    throw diskFailure(path, error, 'read');
  }
}

/** Where a server named the folders, one that begins with a dot is a group like any other. */
function listSourceFolder(root: string): Promise<SourceFile[]> {
  const isOfServer = (parent: string): boolean =>
    nacosDataPath.test(`${basename(root)}/${parent}group/dataId`) || existsSync(join(root, parent, oldMetadataName));
  return listFolder(root, undefined, (name, parent) => isSystemFolder(name) && (isLitter(name) || !isOfServer(parent)));
}

export async function sourceOfFile(name: string, bytes: Buffer): Promise<Source> {
  if (isZipName(name) || bytes.toString('latin1', 0, 4) === 'PK\x03\x04') {
    return sourceOfFiles(name, await readZip(bytes), false);
  }
  // A dump may have lost its extension, but a file that is named like a config is one.
  if (isSqlName(name) || (!looksLikeConfig(name) && isDump(bytes))) {
    return { kind: 'sql-dump', read: (options) => readDump(name, bytes, options) };
  }
  return { kind: 'files', read: (options) => readContents([{ path: name, read: () => bytes }], options) };
}

/** `name` is that of the folder or zip that holds the files. */
export async function sourceOfFiles(name: string, found: readonly SourceFile[], opensZips = true): Promise<Source> {
  const files = found.map(readOnce);
  const visible = files.filter(({ path }) => !path.split('/').slice(0, -1).some(isSystemFolder));
  const index = visible.find((file) => nameOf(file) === namespacesName);
  if (index) return { kind: 'all-namespaces', read: (options) => readAllNamespaces(index, files, options) };
  // Nacos's old format has no metadata unless a config names an app.
  const verbatim = name.startsWith('nacos_config_export') || undefined;
  if (verbatim ?? visible.some((file) => [metadataName, oldMetadataName].includes(nameOf(file)))) {
    const isZipOnly = verbatim && visible.length === 1 && isZipName(visible[0]?.path ?? '');
    if (!isZipOnly) return { kind: 'export', read: (options) => readContents(files, { verbatim, ...options }) };
  }
  if (visible.some(({ path }) => nacosDataPath.test(`${name}/${path}`))) {
    return { kind: 'nacos-data', read: (options) => readNacosData(name, files, options) };
  }
  return sourceAmongLoose(
    files,
    visible.filter((file) => !isSystemFile(nameOf(file))),
    opensZips,
  );
}

/** One zip or dump, with no config beside it, is what its folder means. Beside configs it is left out, never stored. */
async function sourceAmongLoose(files: SourceFile[], visible: SourceFile[], opensZips: boolean): Promise<Source> {
  const archives = new Set<SourceFile>();
  for (const file of visible) {
    const isOnlyScript = visible.length === 1 && !file.path.includes('/');
    if (isZipName(file.path) || (isSqlName(file.path) && (isOnlyScript || (await holdsDump(file))))) archives.add(file);
  }
  const mayBeConfig = (file: SourceFile): boolean =>
    looksLikeConfig(nameOf(file)) || (file.path.includes('/') && !/\.(sql|zip|md)$/i.test(file.path));
  const [only, second] = visible.some(mayBeConfig) ? [] : archives;
  if (only && second) {
    throw new ConfdeskError('invalid', say('transfer.several-archives', { first: only.path, other: second.path }));
  }
  if (only && (opensZips || !isZipName(only.path))) {
    const { kind, read } = await sourceOfFile(nameOf(only), await bytesOf(only));
    return {
      kind,
      read: withLeftOut(
        read,
        visible.filter((file) => file !== only),
        'beside-archive',
      ),
    };
  }
  const loose = files.filter((file) => !archives.has(file));
  return { kind: 'files', read: withLeftOut((options) => readContents(loose, options), [...archives], 'archive') };
}

async function holdsDump(file: SourceFile): Promise<boolean> {
  const bytes = await (file.readLarge?.(transferLimits.dumpBytes) ?? file.read());
  return typeof bytes === 'string' ? bytes === 'too-large' : isDump(asBuffer(bytes));
}

async function bytesOf(file: SourceFile): Promise<Buffer> {
  const bytes = await (file.readLarge?.(transferLimits.dumpBytes) ?? file.read());
  if (bytes === 'too-large') (isZipName(file.path) ? checkTotalBytes : checkDumpBytes)(Infinity);
  if (typeof bytes !== 'string') return asBuffer(bytes);
  throw new ConfdeskError(
    'invalid',
    say('transfer.blocked', { path: file.path, why: say(`transfer.reason.${bytes}`) }),
  );
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

function withLeftOut(read: Read, files: readonly SourceFile[], reason: LeftOut['reason']): Read {
  const leftOut = files.map(({ path }): LeftOut => ({ path, outcome: 'ignored', reason }));
  return async (options): Promise<ImportContents> => {
    const contents = await read(options);
    return { ...contents, items: [...contents.items, ...leftOut] };
  };
}

function readOnce(file: SourceFile): SourceFile {
  let bytes: ReturnType<SourceFile['read']> | undefined;
  return { ...file, read: () => (bytes ??= file.read()) };
}
