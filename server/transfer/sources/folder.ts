/** Lists and reads a user's folder. It follows no link below the folder itself. */
import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { lstat, readdir, readFile } from 'node:fs/promises';
import { sep } from 'node:path';
import { isSystemFolder } from '../../model/system-files.ts';
import { checkFileCount, transferLimits, type Reason } from '../../model/transfer.ts';
import { inSlices } from '../../runtime/slices.ts';
import { diskFailure } from '../disk-failure.ts';
import { maxMetadataBytes, metadataName } from '../metadata.ts';
import type { SourceFile } from './source-file.ts';

/** Room for a few wrapping folders above `group/dataId`. */
const defaultDepth = 8;

export interface FolderFile extends SourceFile {
  /** Changes whenever the file does. */
  readonly stamp: string;
  /** Whether the file has changed since it was listed. */
  hasChanged?(): boolean;
}

const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'gone';

/** Lists without reading, in the order of the paths. */
export async function listFolder(
  root: string,
  maxDepth = defaultDepth,
  isSkipped: (name: string, parent: string) => boolean = isSystemFolder,
): Promise<FolderFile[]> {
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
        if (isSkipped(name.toString(), folder.toString())) return;
        if (depth < maxDepth) subfolders.push(Buffer.concat([rawPath, Buffer.from('/')]));
        // One entry stands for all that is too deep, so that the user learns why it has no effect.
        else checkFileCount(files.push({ path: `${rawPath.toString()}/…`, read: () => 'too-deep', stamp: 'folder' }));
      } else if (stats) {
        const path = rawPath.toString();
        const stamp = stampOf(stats);
        const hasChanged = (): boolean => stampOf(lstatSync(full, { throwIfNoEntry: false })) !== stamp;
        const read = (): Uint8Array | Reason => readPlainFile(full, name.toString() === metadataName);
        const readLarge = (maxBytes: number): Promise<Uint8Array | Reason> => readLargeIfPlain(full, maxBytes);
        const isLink = stats.isSymbolicLink();
        checkFileCount(
          files.push({
            path,
            rawPath: isUtf8(rawPath) ? undefined : rawPath,
            isLink,
            read,
            readLarge,
            stamp,
            hasChanged,
          }),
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

async function readLargeIfPlain(location: Buffer, maxBytes: number): Promise<Uint8Array | Reason> {
  try {
    const stats = await lstat(location);
    if (!stats.isFile()) return 'link';
    return stats.size > maxBytes ? 'too-large' : await readFile(location);
  } catch {
    return 'unreadable';
  }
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
