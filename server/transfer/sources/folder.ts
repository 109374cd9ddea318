/** The only code here that touches a user's folder. It follows no link below the folder itself. */
import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { ConfdeskError, describeFailure, systemCode } from '../../model/errors.ts';
import { checkFileCount, transferLimits, type Reason } from '../../model/transfer.ts';
import { inSlices, mapInSlices } from '../../runtime/slices.ts';
import { isSystemFolder } from '../../runtime/system-files.ts';
import { createFile, inBatches, stagingPath } from '../../runtime/user-files.ts';
import { maxMetadataBytes, metadataName } from './metadata.ts';
import type { SourceFile } from './source-file.ts';

/** Room for a few wrapping folders above `group/dataId`. */
const defaultDepth = 8;

export function diskFailure(path: string, cause: unknown, verb: 'read' | 'written'): unknown {
  const code = systemCode(cause);
  if (code === undefined) return cause;
  if (code === 'ENOENT' && verb === 'read') return new ConfdeskError('not-found', `${path} does not exist.`, { path });
  const message = `${path} cannot be ${verb} (${describeFailure(cause)}).`;
  return new ConfdeskError(code === 'ENOSPC' ? 'disk-full' : 'disk-failed', message, { path }, { cause });
}

export interface FolderFile extends SourceFile {
  /** Changes whenever the file does. */
  readonly stamp: string;
  /** Whether the stamp no longer holds. */
  hasChanged?(): boolean;
}

const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'gone';

/** Lists without reading, in the order of the paths. */
export async function listFolder(root: string, maxDepth = defaultDepth): Promise<FolderFile[]> {
  const top = Buffer.from(root + sep);
  const files: FolderFile[] = [];
  // Names as bytes, since one that is not UTF-8 could not be opened again as a string.
  async function visit(folder: Buffer, depth: number): Promise<void> {
    const location = Buffer.concat([top, folder]);
    const subfolders: Buffer[] = [];
    await inSlices(await readdir(location, { encoding: 'buffer' }), (name) => {
      const rawPath = Buffer.concat([folder, name]);
      const full = Buffer.concat([top, rawPath]);
      const stats = lstatSync(full, { throwIfNoEntry: false });
      if (stats?.isDirectory()) {
        if (isSystemFolder(name.toString())) return;
        if (depth < maxDepth) subfolders.push(Buffer.concat([rawPath, Buffer.from('/')]));
        // One entry stands for all that is too deep, so that the user learns why it has no effect.
        else checkFileCount(files.push({ path: `${rawPath.toString()}/…`, read: () => 'too-deep', stamp: 'folder' }));
      } else if (stats) {
        const path = rawPath.toString();
        const stamp = stampOf(stats);
        const hasChanged = (): boolean => stampOf(lstatSync(full, { throwIfNoEntry: false })) !== stamp;
        const read = (): Uint8Array | Reason => readPlainFile(full, name.toString() === metadataName);
        const isLink = stats.isSymbolicLink();
        checkFileCount(
          files.push({ path, rawPath: isUtf8(rawPath) ? undefined : rawPath, isLink, read, stamp, hasChanged }),
        );
      }
    });
    for (const subfolder of subfolders) await visit(subfolder, depth + 1);
  }
  await visit(Buffer.alloc(0), 1).catch((error: unknown) => {
    throw diskFailure(root, error, 'read');
  });
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function readPlainFile(location: Buffer, isMetadata: boolean): Uint8Array | Reason {
  try {
    const stats = lstatSync(location);
    if (!stats.isFile()) return 'link';
    return stats.size > (isMetadata ? maxMetadataBytes : transferLimits.fileBytes)
      ? 'too-large'
      : readFileSync(location);
  } catch {
    return 'unreadable';
  }
}

/** Writes every file under a temporary name before it replaces any, so that a full disk costs nothing. */
export async function writeFiles(root: string, files: ReadonlyMap<string, string | Uint8Array>): Promise<void> {
  const writes = await mapInSlices(files, ([path, content]) => {
    const target = join(root, path);
    return { target, content, staged: stagingPath(dirname(target)) };
  });
  try {
    await mkdir(root, { recursive: true });
    for (const folder of new Set([...files.keys()].map((path) => dirname(path)))) {
      if (folder === '.') continue;
      await mkdir(join(root, folder), { recursive: true });
      if ((await lstat(join(root, folder))).isSymbolicLink()) throw inTheWay(join(root, folder), 'a link');
    }
    await inBatches(writes, async ({ target, content, staged }) => {
      const old = lstatSync(target, { throwIfNoEntry: false });
      if (old && !old.isFile()) throw inTheWay(target, old.isDirectory() ? 'a folder' : 'a link');
      // Flushed only where the rename would otherwise put an old file at risk.
      await createFile(staged, content, { mode: old && old.mode & 0o777, flush: old !== undefined });
    });
    await inBatches(writes, ({ staged, target }) => rename(staged, target));
  } catch (error) {
    await inBatches(writes, ({ staged }) => rm(staged, { force: true }).catch(() => undefined));
    throw diskFailure(root, error, 'written');
  }
}

function inTheWay(path: string, what: string): ConfdeskError {
  return new ConfdeskError('denied', `${path} is ${what}, so nothing was written.`, { path });
}
