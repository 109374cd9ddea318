/** The only code that changes SDK files: each change is one rename, and none can land outside a root. */
import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { ConfdeskError, reasonFor, systemCode } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { createFile, stagingPath } from '../../../runtime/user-files.ts';
import { readBytes } from '../scan/contents.ts';

/** All that it takes to put a path back as it was. */
export type PathState =
  | { readonly is: 'absent' }
  | { readonly is: 'folder' }
  | { readonly is: 'link'; readonly target: string }
  | { readonly is: 'file'; readonly base64: string; readonly modifiedAt?: number; readonly mode?: number };

export const absent: PathState = { is: 'absent' };
export const fileOf = (text: string): PathState => ({ is: 'file', base64: Buffer.from(text).toString('base64') });

/** Equal for equal contents, whatever their times. */
export function fingerprint(state: PathState): string {
  return state.is === 'file' ? state.base64 : JSON.stringify(state);
}

export function orMissing(error: unknown): undefined {
  if (['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) return undefined;
  throw error;
}

export function diskError(path: string, cause: unknown): unknown {
  if (systemCode(cause) === undefined) return cause;
  const code = systemCode(cause) === 'ENOSPC' ? 'disk-full' : 'disk-failed';
  return new ConfdeskError(code, say('files.cannot-change', { path, reason: reasonFor(cause) }), { path }, { cause });
}

export function stateOf(path: string): PathState {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return absent;
    if (stats.isSymbolicLink()) return { is: 'link', target: readlinkSync(path) };
    if (!stats.isDirectory()) {
      return {
        is: 'file',
        base64: readBytes(path).toString('base64'),
        modifiedAt: stats.mtimeMs,
        mode: stats.mode & 0o777,
      };
    }
    if (readdirSync(path).length === 0) return { is: 'folder' };
    throw new ConfdeskError('conflict', say('files.folder-in-the-way', { path }), { path });
  } catch (error) {
    throw diskError(path, error);
  }
}

/** Where a folder really is or, if it does not exist yet, would be. */
async function realFolder(folder: string): Promise<string> {
  const real = await fs.realpath(folder).catch(orMissing);
  if (real !== undefined || dirname(folder) === folder) return real ?? folder;
  if ((await fs.lstat(folder).catch(orMissing))?.isSymbolicLink()) {
    throw new ConfdeskError('denied', say('files.broken-link', { folder }), { path: folder });
  }
  return join(await realFolder(dirname(folder)), basename(folder));
}

/** Only the folders are resolved: a link at the path itself is replaced, never written through. */
export async function checkInside(roots: readonly string[], files: readonly { path: string }[]): Promise<void> {
  const realRoots = await Promise.all(roots.map((root) => realFolder(root).catch(() => root)));
  const folders = [...new Set(files.map(({ path }) => dirname(path)))];
  for (const folder of new Set([...folders, ...folders.map(stagingFolder)])) {
    const real = await realFolder(folder).catch((error: unknown) => {
      throw diskError(folder, error);
    });
    const ways = realRoots.map((root) => relative(root, real));
    if (ways.some((way) => way.split(sep)[0] !== '..' && !isAbsolute(way))) continue;
    const message = say('files.link-leads-outside', { folder, real });
    throw new ConfdeskError('denied', message, { path: folder });
  }
}

/** A temporary file among naming files would end an SDK's reading of them, so it is staged above `naming`. */
function stagingFolder(folder: string): string {
  const naming = /^(.*)[\\/]naming[\\/][^\\/]+([\\/]failover)?$/.exec(folder);
  return naming?.[1] === undefined ? folder : join(naming[1], 'naming');
}

export async function putState(path: string, state: PathState): Promise<void> {
  const staged = stagingPath(stagingFolder(dirname(path)));
  try {
    const current = lstatSync(path, { throwIfNoEntry: false });
    if (current?.isDirectory()) await fs.rmdir(path);
    else if (current && (state.is === 'absent' || state.is === 'folder')) await fs.unlink(path);
    if (state.is === 'absent') return;

    await fs.mkdir(state.is === 'folder' ? path : dirname(path), { recursive: true });
    if (state.is === 'folder') return;
    if (state.is === 'link') await fs.symlink(state.target, staged);
    else {
      const mode = state.mode ?? (current?.isFile() ? current.mode & 0o777 : undefined);
      await createFile(staged, Buffer.from(state.base64, 'base64'), { mode, flush: true });
      if (state.modifiedAt !== undefined) await fs.utimes(staged, new Date(), state.modifiedAt / 1000);
    }
    await fs.rename(staged, path);
  } catch (error) {
    await fs.rm(staged, { force: true }).catch(() => undefined);
    throw diskError(path, error);
  }
}
