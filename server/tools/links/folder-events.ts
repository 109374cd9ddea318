import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { isSystemFolder } from '../../model/system-files.ts';

const maxWatchers = 256;

/**
 * Windows refuses to rename a folder while a folder inside it is watched, so there one watcher covers the whole tree.
 * On Linux that would cost a watcher for every folder at any depth.
 */
export function watchesFor(
  root: string,
  subfolders: readonly string[],
  platform: NodeJS.Platform,
): { folder: string; recursive: boolean }[] {
  if (platform === 'win32') return [{ folder: root, recursive: true }];
  const folders = [root, ...subfolders.map((name) => join(root, name))];
  return folders.slice(0, maxWatchers).map((folder) => ({ folder, recursive: false }));
}

/** Only makes a change known sooner: network and container mounts send no events, so folders are polled as well. */
export class FolderEvents {
  private watchers: FSWatcher[] = [];

  constructor(
    private readonly onEvent: () => void,
    private readonly platform = process.platform,
  ) {}

  /** Starts afresh, since a folder that was deleted and made again is silent to its old watcher. */
  follow(root: string, subfolders: readonly string[]): void {
    const watchers = watchesFor(root, subfolders, this.platform).flatMap(({ folder, recursive }) => {
      try {
        const watcher = watch(folder, { persistent: false, recursive }, (_, path) => this.heard(path ?? ''));
        return watcher.on('error', () => undefined);
      } catch {
        return [];
      }
    });
    this.close();
    this.watchers = watchers;
  }

  close(): void {
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private heard(path: string): void {
    const steps = path.split(/[\\/]/);
    if (steps.length <= 2 && !steps.slice(0, -1).some(isSystemFolder)) this.onEvent();
  }
}
