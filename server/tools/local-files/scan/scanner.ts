/**
 * Lists SDK files without changing them. It uses blocking calls, which are several times quicker than the thread
 * pool for small files, in slices short enough that clients keep being answered. A file is read again only when its
 * size, times or inode changed.
 */
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { dirname, sep } from 'node:path';
import { maxContentBytes } from '../../../core/configs/validation.ts';
import { systemCode } from '../../../model/errors.ts';
import type { Reason } from '../../../model/messages/file-reasons.ts';
import { inSlices } from '../../../runtime/slices.ts';
import type { Contents, Identity, SdkFile } from '../model.ts';
import { findCaches } from './caches.ts';
import { describeContents, unreadable } from './contents.ts';
import { treesOf, type Tree } from './trees.ts';

export interface Scan {
  readonly files: readonly SdkFile[];
  /** Those that exist. An SDK's folders outlast its files, and still tell that it ran. */
  readonly trees: readonly Tree[];
  /** Time spent working, without the pauses between slices. */
  readonly busyMs: number;
  readonly changed: boolean;
}

interface Seen {
  readonly stamp: string;
  readonly file: SdkFile;
}

/** Follows a link, as SDKs do, unless it is broken or leads to a folder above itself. */
function statOf(path: string): { stats?: Stats; defect?: Reason } {
  let stats: Stats | undefined;
  try {
    stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isSymbolicLink()) return { stats };
    const target = statSync(path);
    const loops = (realpathSync(dirname(path)) + sep).startsWith(realpathSync(path).replace(/[\\/]?$/, sep));
    return loops ? { stats, defect: { code: 'link-loop' } } : { stats: target };
  } catch (error) {
    return { stats, defect: systemCode(error) === 'ENOENT' ? { code: 'broken-link' } : unreadable(path, error) };
  }
}

function contentsOf(path: string, stats: Stats, identity: Identity): Contents {
  if (stats.isDirectory()) return { defect: { code: 'folder' } };
  if (!stats.isFile()) return { defect: { code: 'special' } };
  if (stats.size > maxContentBytes) return { defect: { code: 'huge' } };
  try {
    return describeContents(stats.size === 0 ? Buffer.alloc(0) : readFileSync(path), identity);
  } catch (error) {
    return { defect: unreadable(path, error) };
  }
}

class Pass {
  readonly seen = new Map<string, Seen>();
  readonly trees: Tree[] = [];
  changed = false;

  constructor(private readonly earlier: ReadonlyMap<string, Seen>) {}

  *walkRoots(roots: readonly string[]): Generator<undefined> {
    for (const cache of findCaches(roots)) {
      for (const tree of treesOf(cache)) {
        // Most of these folders do not exist, and checking first is much faster than catching a failed listing.
        if (statOf(tree.folder).stats) yield* this.walk(tree);
        yield;
      }
    }
  }

  private *walk(tree: Tree, folder = tree.folder, above: readonly string[] = []): Generator<undefined> {
    let names: string[];
    try {
      names = readdirSync(folder);
    } catch (error) {
      // What lies under an unreadable folder is unknown, so only that folder is listed.
      const { stats, defect } = statOf(folder);
      if (stats && systemCode(error) !== 'ENOTDIR')
        this.note(tree, folder, [], stats, defect ?? unreadable(folder, error));
      return;
    }
    if (above.length === 0) this.trees.push(tree);
    for (const name of names) {
      if (above.length === 0 && tree.skips?.(name)) continue;
      const [path, steps] = [folder + sep + name, [...above, name]];
      const { stats, defect } = statOf(path);
      if (stats?.isDirectory() && steps.length < tree.depth) yield* this.walk(tree, path, steps);
      else if (stats ?? defect) this.note(tree, path, steps, stats, defect);
      yield;
    }
  }

  private note(tree: Tree, path: string, names: readonly string[], stats?: Stats, defect?: Reason): void {
    const stamp = `${tree.cache.sdk} ${tree.cache.ignoresCase} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs} ${stats?.ino} ${defect?.code}`;
    const known = this.earlier.get(path);
    // A file that could not be read is tried again, since a lock on it can end without a change to it.
    const isRetry = known?.stamp === stamp && !defect && known.file.defect?.code === 'unreadable';
    if (known?.stamp === stamp && !isRetry) {
      this.seen.set(path, known);
      return;
    }
    const named = names.length === tree.depth ? tree.identify?.(names) : undefined;
    // Several times quicker than spreading, on Node 20.
    const identity = Object.assign({}, tree.base, named);
    const contents =
      !defect && named && stats ? contentsOf(path, stats, identity) : { defect: defect ?? { code: 'stray' as const } };
    const facts = { path, cache: tree.cache, size: stats?.size ?? 0, modifiedAt: Math.round(stats?.mtimeMs ?? 0) };
    this.seen.set(path, { stamp, file: Object.assign(identity, contents, facts) });
    this.changed ||= !isRetry || contents.defect?.code !== 'unreadable';
  }
}

export class Scanner {
  private seen: ReadonlyMap<string, Seen> = new Map();
  private treeFolders = '';

  async scan(roots: readonly string[]): Promise<Scan> {
    const pass = new Pass(this.seen);
    const busyMs = await inSlices(pass.walkRoots(roots));
    const treeFolders = pass.trees.map(({ folder }) => folder).join('\0');
    const changed = pass.changed || pass.seen.size !== this.seen.size || treeFolders !== this.treeFolders;
    this.seen = pass.seen;
    this.treeFolders = treeFolders;
    const files = Array.from(pass.seen.values(), ({ file }) => file);
    return { files, trees: pass.trees, busyMs, changed };
  }
}
