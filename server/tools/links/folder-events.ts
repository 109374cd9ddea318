import { watch, type FSWatcher } from 'node:fs';

const maxWatchers = 256;

/** Only makes a change known sooner: network and container mounts send no events, so folders are polled as well. */
export class FolderEvents {
  private watchers: FSWatcher[] = [];

  constructor(private readonly onEvent: () => void) {}

  /** Starts afresh, since a folder that was deleted and made again is silent to its old watcher. */
  follow(folders: readonly string[]): void {
    const old = this.watchers;
    this.watchers = folders.slice(0, maxWatchers).flatMap((folder) => {
      try {
        return watch(folder, { persistent: false }, this.onEvent).on('error', () => undefined);
      } catch {
        return [];
      }
    });
    for (const watcher of old) watcher.close();
  }

  close(): void {
    this.follow([]);
  }
}
