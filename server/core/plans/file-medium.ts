/** A user's own files as the targets of a plan. Each write is one rename, and none can land outside a root. */
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  statSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { ConfdeskError, reasonFor, systemCode } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { renameFile } from '../../runtime/busy-files.ts';
import { md5Of } from '../../runtime/md5.ts';
import { createFile, stagingPath } from '../../runtime/user-files.ts';
import { maxContentBytes } from '../configs/validation.ts';
import { fingerprintOf, type Medium, type Plan, type Step } from './plan.ts';

/** All that it takes to put a path back as it was. */
export type PathState =
  | { readonly is: 'folder' }
  | { readonly is: 'link'; readonly target: string }
  | {
      readonly is: 'file';
      readonly base64: string;
      readonly modifiedAt?: number;
      readonly mode?: number;
      /** Written even over equal content, with a later time: for readers that watch only the time. */
      readonly touch?: boolean;
    };

/** The target is an absolute path. */
export type FileStep = Step<string, PathState>;
export type FilePlan = Plan<string, PathState>;

export const fileOf = (text: string): PathState => ({ is: 'file', base64: Buffer.from(text).toString('base64') });

export const touched = (state: PathState | undefined): PathState | undefined =>
  state?.is === 'file' ? { ...state, touch: true } : state;

export const untouched = (state: PathState | undefined): PathState | undefined =>
  state?.is === 'file' ? { ...state, touch: undefined } : state;

export const fileTargets: Pick<Medium<string, PathState>, 'name' | 'fingerprint'> = {
  name: (path) => path,
  /** A file's is the MD5 of its bytes, whatever its time. */
  fingerprint: (state) =>
    state.is === 'file'
      ? md5Of(Buffer.from(state.base64, 'base64')) + (state.touch ? ' touched' : '')
      : JSON.stringify(state),
};

/** For a page to hold and send back. Empty if nothing is there. */
export const fingerprintAt = (path: string): string => fingerprintOf(fileTargets, stateOf(path));

export interface FileBounds {
  readonly roots: readonly string[];
  /** Where a file for this folder waits to be renamed into place. The folder itself if absent. */
  readonly stagingFolder?: (folder: string) => string;
}

/** For the steps of `plan` and their inverses. */
export function fileMedium(bounds: FileBounds, plan: FilePlan): Medium<string, PathState> {
  return {
    ...fileTargets,
    kind: 'files',
    atomic: false,
    async open(use) {
      await checkInside(bounds, plan);
      return use({ read: stateOf, write: (step) => write(step, bounds) });
    },
  };
}

/** Refuses what would block or flood a read: pipes, devices and huge files. */
export function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new ConfdeskError('invalid', say('files.not-a-file', { path }), { path });
    if (stats.size > maxContentBytes) throw new ConfdeskError('too-large', say('files.too-large', { path }), { path });
    return readFileSync(path);
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    if (code === 'ENOENT') throw new ConfdeskError('not-found', say('files.no-file', { path }), { path });
    throw new ConfdeskError(
      'disk-failed',
      say('files.cannot-read', { path, reason: reasonFor(error) }),
      { path },
      { cause: error },
    );
  }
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

export function stateOf(path: string): PathState | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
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
export async function checkInside(
  { roots, stagingFolder }: FileBounds,
  plan: readonly { target: string }[],
): Promise<void> {
  const realRoots = await Promise.all(roots.map((root) => realFolder(root).catch(() => root)));
  const folders = [...new Set(plan.map(({ target }) => dirname(target)))];
  for (const folder of new Set([...folders, ...(stagingFolder ? folders.map(stagingFolder) : [])])) {
    const real = await realFolder(folder).catch((error: unknown) => {
      throw diskError(folder, error);
    });
    const ways = realRoots.map((root) => relative(root, real));
    if (ways.some((way) => way.split(sep)[0] !== '..' && !isAbsolute(way))) continue;
    const message = say('files.link-leads-outside', { folder, real });
    throw new ConfdeskError('denied', message, { path: folder });
  }
}

/** At least a whole second later than before, because Java 8 reads modification times in seconds. */
function laterThan(modifiedAt = 0): number {
  return Math.max(Date.now() + 1, Math.floor(modifiedAt / 1000 + 1) * 1000);
}

/** Plans have thousands of steps, and most calls take less time than their trip to another thread would. */
async function write(
  { target: path, wanted }: FileStep,
  { stagingFolder }: FileBounds,
): Promise<PathState | undefined> {
  const staged = stagingPath(stagingFolder?.(dirname(path)) ?? dirname(path));
  try {
    const current = lstatSync(path, { throwIfNoEntry: false });
    if (current?.isDirectory()) rmdirSync(path);
    else if (current && (!wanted || wanted.is === 'folder')) unlinkSync(path);
    if (!wanted) return undefined;

    mkdirSync(wanted.is === 'folder' ? path : dirname(path), { recursive: true });
    if (wanted.is === 'folder') return wanted;
    if (wanted.is === 'link') await fs.symlink(wanted.target, staged);
    else {
      const mode = wanted.mode ?? (current?.isFile() ? current.mode & 0o777 : undefined);
      // Removed files are put back by the thousand, and put no other file at risk.
      const flush = current !== undefined || wanted.modifiedAt === undefined;
      await createFile(staged, Buffer.from(wanted.base64, 'base64'), { mode, flush });
      const modifiedAt = wanted.touch ? laterThan(current?.mtimeMs) : wanted.modifiedAt;
      if (modifiedAt !== undefined) utimesSync(staged, new Date(), modifiedAt / 1000);
    }
    await renameFile(staged, path);
    return untouched(wanted);
  } catch (error) {
    await fs.rm(staged, { force: true }).catch(() => undefined);
    throw diskError(path, error);
  }
}
