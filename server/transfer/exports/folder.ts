import { lstatSync } from 'node:fs';
import { lstat, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { renameFile } from '../../runtime/busy-files.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { createFile, inBatches, stagingPath } from '../../runtime/user-files.ts';
import { diskFailure } from '../disk-failure.ts';

/** Writes every file under a temporary name before it replaces any, so that a full disk costs nothing. */
export async function writeFiles(root: string, files: ReadonlyMap<string, string | Uint8Array>): Promise<void> {
  const writes = await mapInSlices(files, ([path, content]) => {
    const destination = join(root, path);
    return { destination, content, staged: stagingPath(dirname(destination)) };
  });
  try {
    await mkdir(root, { recursive: true });
    // Sorted, so that a folder is checked before those below it.
    for (const folder of [...new Set([...files.keys()].map((path) => dirname(path)))].sort()) {
      if (folder === '.') continue;
      await mkdir(join(root, folder), { recursive: true });
      if ((await lstat(join(root, folder))).isSymbolicLink()) throw inTheWay(join(root, folder), 'link');
    }
    await inBatches(writes, async ({ destination, content, staged }) => {
      const old = lstatSync(destination, { throwIfNoEntry: false });
      if (old && !old.isFile()) throw inTheWay(destination, old.isDirectory() ? 'folder' : 'link');
      // Flushed only where the rename would otherwise put an old file at risk.
      await createFile(staged, content, { mode: old && old.mode & 0o777, flush: old !== undefined });
    });
    await inBatches(writes, ({ staged, destination }) => renameFile(staged, destination));
  } catch (error) {
    await inBatches(writes, ({ staged }) => rm(staged, { force: true }).catch(() => undefined));
    throw diskFailure(root, error, 'written');
  }
}

function inTheWay(path: string, what: 'link' | 'folder'): ConfdeskError {
  return new ConfdeskError('denied', say(`transfer.${what}-in-the-way`, { path }), { path });
}
