/**
 * Follows the disk by scanning again, not by watching: that needs no watcher for each of thousands of folders, and
 * also works on the network and container mounts that send no events. It runs only while someone keeps asking.
 */
import type { Log } from '../../model/errors.ts';
import type { Inventory } from './inventory.ts';
import type { SdkFiles } from './sdk-files.ts';

const minPauseMs = 1000;
/** Keeps following to about a twentieth of one core, however many files there are. */
const pausePerBusyMs = 20;
/** Longer than the minute to which browsers slow the timers of a hidden tab. */
const interestMs = 150_000;
/** Up to this many files, each request triggers a new scan. With more, it is answered from the latest scan. */
const fewFiles = 500;

export class Follower {
  private latest: Promise<Inventory> | undefined;
  private fileCount = 0;
  private askedAt = 0;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly files: SdkFiles,
    private readonly log: Log,
  ) {}

  current(): Promise<Inventory> {
    this.askedAt = performance.now();
    return this.latest && this.fileCount > fewFiles ? this.latest : this.scan();
  }

  /** Call it after changing files, so that the next request is not answered from an older scan. */
  forget(): void {
    this.latest = undefined;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private async scan(): Promise<Inventory> {
    const scanning = this.files.scan();
    this.latest ??= scanning;
    try {
      const inventory = await scanning;
      this.latest = scanning;
      this.fileCount = inventory.files.length;
      return inventory;
    } catch (error) {
      this.forget();
      throw error;
    } finally {
      this.schedule();
    }
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.closed) return;
    const follow = (): void => {
      if (performance.now() - this.askedAt > interestMs) this.forget();
      else this.scan().catch((error: unknown) => this.log('SDK files could not be scanned.', error));
    };
    this.timer = setTimeout(follow, Math.min(Math.max(minPauseMs, this.files.scanMs * pausePerBusyMs), 10_000)).unref();
  }
}
