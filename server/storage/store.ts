/**
 * sql.js holds the data but only in memory, so a journal makes it durable. A write is visible and
 * acknowledged only after its record is flushed; a checkpoint saves the database and drops the journal that
 * it covers. A crash at any step replays to the same state. docs/storage.md describes the files.
 */
import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ConfdeskError, type Log } from '../errors.ts';
import { DataFiles } from './data-files.ts';
import { diskFailure, realDisk, type Disk } from './disk.ts';
import { lockFolder, type Unlock } from './lock.ts';
import type { Retention } from './revisions.ts';
import { State } from './state.ts';
import type { Transaction } from './transaction.ts';
import { WriteQueue, type Commit } from './write-queue.ts';

const mebibyte = 1024 * 1024;
const hourMs = 60 * 60 * 1000;

export const defaultRetention: Retention = {
  maxAgeMs: 30 * 24 * hourMs,
  budgetBytes: 32 * mebibyte,
  keptPerConfig: 20,
};
/** An export blocks the server for as long as it takes to copy the database. */
export const defaultMaxDatabaseBytes = 512 * mebibyte;

export interface StoreOptions {
  /** Without one, the store lives in memory. */
  readonly dataDir?: string;
  readonly log: Log;
  readonly now?: () => number;
  readonly retention?: Retention;
  readonly maxDatabaseBytes?: number;
  /** Replaces the real disk, and with it the lock. */
  readonly disk?: Disk;
}

export class Store {
  readonly now: () => number;
  readonly maxDatabaseBytes: number;
  private readonly queue: WriteQueue;
  private readonly retention: Retention;
  private readonly commitListeners: ((commit: Commit) => void)[] = [];
  private readonly upkeepTimer: NodeJS.Timeout;
  private checkpointing: Promise<void> | undefined;
  private cleaning: Promise<void> | undefined;
  private historyBytesAfterCleanUp = 0;
  private closing: Promise<void> | undefined;
  /** Told when the store turns read-only. */
  onReadOnly: (() => void) | undefined;

  private constructor(
    readonly state: State,
    readonly files: DataFiles | undefined,
    private readonly unlock: Unlock | undefined,
    private readonly options: StoreOptions,
  ) {
    this.now = options.now ?? Date.now;
    this.retention = options.retention ?? defaultRetention;
    this.maxDatabaseBytes = options.maxDatabaseBytes ?? defaultMaxDatabaseBytes;
    this.queue = new WriteQueue({
      state,
      journal: files?.journal,
      maxDatabaseBytes: this.maxDatabaseBytes,
      onCommits: (commits) => this.afterCommits(commits),
      onReadOnly: (reason) => {
        options.log(reason.message, reason.cause);
        this.onReadOnly?.();
      },
    });
    this.upkeepTimer = setInterval(() => this.inBackground(this.hourlyUpkeep()), hourMs).unref();
    // A server that never runs for an hour must still let old history go.
    this.inBackground(this.cleanHistory());
  }

  static async open(options: StoreOptions): Promise<Store> {
    if (options.dataDir === undefined) return new Store(await State.load(), undefined, undefined, options);
    const folder = resolve(options.dataDir);
    const disk = options.disk ?? realDisk;
    let unlock: Unlock | undefined;
    try {
      await disk.makeFolder(folder);
      if (!options.disk) unlock = await lockFolder(folder);
      const { files, state } = await DataFiles.open(disk, folder, options.log);
      return new Store(state, files, unlock, options);
    } catch (error) {
      await unlock?.();
      throw diskFailure(folder, error);
    }
  }

  /** Why the store is read-only, if it is. */
  get readOnlyReason(): string | undefined {
    return this.queue.refusal?.code === 'read-only' ? this.queue.refusal.message : undefined;
  }

  /** `plan` runs at once and must be synchronous. The promise resolves when its effects are on disk and visible. */
  write<Result>(plan: (transaction: Transaction) => Result): Promise<Result> {
    return this.queue.write(plan);
  }

  /** Listeners run before the write is acknowledged. */
  onCommit(listener: (commit: Commit) => void): void {
    this.commitListeners.push(listener);
  }

  async checkpoint({ backup }: { backup: boolean }): Promise<void> {
    const { files } = this;
    if (!files) return;
    while (this.checkpointing) await this.checkpointing;
    const saved = this.queue
      .between(() => {
        // Memory may then hold half a record, which must not replace the journal.
        if (this.readOnlyReason) throw new ConfdeskError('read-only', this.readOnlyReason);
        return files.takeCheckpoint(this.state, backup ? this.now() : undefined);
      })
      .then((save) => save());
    this.checkpointing = saved.catch(() => undefined).then(() => (this.checkpointing = undefined));
    await saved.catch((error: unknown) => {
      const failure = diskFailure(files.folder, error);
      if (failure.code === 'read-only' && !this.readOnlyReason) this.queue.turnReadOnly(failure);
      throw failure;
    });
  }

  cleanHistory(): Promise<void> {
    const clean = async (): Promise<void> => {
      const slices = this.state.cleanHistory(this.retention, this.now());
      do await nextTurn();
      while (!this.closing && !slices.next().done);
      this.historyBytesAfterCleanUp = this.state.revisions.bytes;
    };
    return (this.cleaning ??= clean().finally(() => (this.cleaning = undefined)));
  }

  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  private afterCommits(commits: readonly Commit[]): void {
    for (const commit of commits) {
      for (const listener of this.commitListeners) {
        try {
          listener(commit);
        } catch (error) {
          this.options.log('A saved change could not be announced.', error);
        }
      }
    }
    if (this.closing) return;
    const { budgetBytes } = this.retention;
    const cleanUpAbove = Math.max(budgetBytes, this.historyBytesAfterCleanUp) * 1.125;
    if (!this.cleaning && this.state.revisions.bytes > cleanUpAbove) this.inBackground(this.cleanHistory());
    if (!this.checkpointing && this.files?.checkpointDue) this.inBackground(this.checkpoint({ backup: false }));
  }

  private async hourlyUpkeep(): Promise<void> {
    await this.cleanHistory();
    if (!this.closing && this.files?.isBackedUp(this.state) === false) await this.checkpoint({ backup: true });
  }

  /** Upkeep may fail without loss: the journal still holds everything. */
  private inBackground(upkeep: Promise<void>): void {
    upkeep.catch((error: unknown) => this.options.log('Storage upkeep failed and will be tried again.', error));
  }

  private async shutDown(): Promise<void> {
    clearInterval(this.upkeepTimer);
    await this.queue.close();
    await Promise.allSettled([this.cleaning, this.checkpointing]);
    try {
      if (this.files?.isBackedUp(this.state) === false && !this.readOnlyReason) await this.checkpoint({ backup: true });
    } catch (error) {
      this.options.log('The last checkpoint failed; the journal still holds every change.', error);
    }
    this.state.close();
    try {
      await this.files?.journal.close();
    } finally {
      await this.unlock?.();
    }
  }
}
