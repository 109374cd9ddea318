/**
 * sql.js holds the data but only in memory, so a journal makes it durable. A write is visible and
 * acknowledged only after its record is flushed; a checkpoint saves the database and drops the journal that
 * it covers. A crash at any step replays to the same state. docs/storage.md describes the files.
 */
import { resolve } from 'node:path';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { announce, type Commit, type LocalBackups, type Storage, type StorageStatus } from '../storage.ts';
import type { Transaction } from '../transaction.ts';
import type { Backup, BackupReason } from './backups.ts';
import { DataFiles } from './data-files.ts';
import { diskFailure, realDisk, type Disk } from './disk.ts';
import { lockFolder, type Lock } from './lock.ts';
import { FolderLost, Ownership } from './ownership.ts';
import { saveAsDataFolder } from './rescue.ts';
import { State, type StateOptions } from './state.ts';
import { Upkeep } from './upkeep.ts';
import { WriteQueue } from './write-queue.ts';

/** An export blocks the server for as long as it takes to copy the database. */
const defaultMaxDatabaseBytes = 512 * 1024 * 1024;

export interface StoreOptions extends StateOptions {
  /** Without one, the store lives in memory. */
  readonly dataDir?: string;
  readonly log: Log;
  readonly now?: () => number;
  readonly maxDatabaseBytes?: number;
  /** Replaces the real disk, and with it the lock. */
  readonly disk?: Disk;
}

export class Store implements Storage {
  readonly now: () => number;
  readonly maxDatabaseBytes: number;
  private readonly queue: WriteQueue;
  private readonly upkeep: Upkeep;
  private readonly commitListeners: ((commit: Commit) => void)[] = [];
  private closing: Promise<void> | undefined;
  /** Told when the store turns read-only. */
  onReadOnly: (() => void) | undefined;

  private constructor(
    readonly state: State,
    readonly files: DataFiles | undefined,
    private readonly lock: Lock | undefined,
    private readonly options: StoreOptions,
  ) {
    this.now = options.now ?? Date.now;
    this.maxDatabaseBytes = options.maxDatabaseBytes ?? defaultMaxDatabaseBytes;
    this.queue = new WriteQueue({
      state,
      journal: files,
      maxDatabaseBytes: this.maxDatabaseBytes,
      onCommits: (commits) => this.afterCommits(commits),
      onReadOnly: (reason) => {
        options.log(reason.message, reason.cause);
        this.onReadOnly?.();
      },
    });
    this.upkeep = new Upkeep({ state, files, queue: this.queue, now: this.now, log: options.log });
  }

  static async open(options: StoreOptions): Promise<Store> {
    if (options.dataDir === undefined) {
      return new Store(await State.load(undefined, options), undefined, undefined, options);
    }
    const folder = resolve(options.dataDir);
    const disk = options.disk ?? realDisk;
    let lock: Lock | undefined;
    try {
      await disk.makeFolder(folder);
      if (!options.disk) lock = await lockFolder(folder);
      const ownership = lock && new Ownership(folder, lock);
      const { files, state } = await DataFiles.open(disk, folder, ownership, options.log, options);
      return new Store(state, files, lock, options);
    } catch (error) {
      await lock?.release();
      throw diskFailure(folder, error);
    }
  }

  /** Why the store is read-only, if it is. */
  get readOnlyReason(): Message | undefined {
    return this.queue.readOnlyError?.reason;
  }

  /** Whether it is read-only because its folder was deleted, moved or replaced. */
  get folderLost(): boolean {
    return this.queue.readOnlyError instanceof FolderLost;
  }

  get localBackups(): LocalBackups {
    return this;
  }

  status(): StorageStatus {
    const { files, state, maxDatabaseBytes, readOnlyReason, folderLost } = this;
    return { dataDir: files?.folder, databaseBytes: state.databaseBytes, maxDatabaseBytes, readOnlyReason, folderLost };
  }

  /** Once the folder is lost, saves every acknowledged write as a new data folder. */
  async rescue(folder: string): Promise<void> {
    if (!this.folderLost) throw new ConfdeskError('invalid', say('storage.folder-not-lost'));
    await saveAsDataFolder(this.state, folder);
  }

  /** `work` must be synchronous. The promise resolves when its effects are on disk and visible. */
  write<Result>(work: (transaction: Transaction) => Result): Promise<Result> {
    return this.queue.write(work);
  }

  /** For long work, which may pause. Reads go on meanwhile. Other writes wait for it, so it must not await one. */
  writeInSlices<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.queue.writeInSlices(work);
  }

  /** As `writeInSlices`, but the transaction is dropped. */
  dryRun<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.queue.dryRun(work);
  }

  /** Listeners run before the write is acknowledged. */
  onCommit(listener: (commit: Commit) => void): void {
    this.commitListeners.push(listener);
  }

  async checkpoint({ backup }: { backup: boolean }): Promise<void> {
    await this.upkeep.checkpoint(backup ? 'routine' : undefined);
  }

  /** `undefined` for a store in memory. */
  backUp(reason: BackupReason): Promise<Backup | undefined> {
    return this.upkeep.checkpoint(reason);
  }

  /** For long work that a person waits for, which upkeep would otherwise slow to half speed. It must take no backup. */
  aheadOfUpkeep<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.upkeep.giveWayTo(work());
  }

  cleanHistory(): Promise<void> {
    return this.upkeep.cleanHistory();
  }

  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  private afterCommits(commits: readonly Commit[]): void {
    announce(commits, this.commitListeners, this.options.log);
    this.upkeep.afterWrites();
  }

  private async shutDown(): Promise<void> {
    this.upkeep.stop();
    await this.queue.close();
    await this.upkeep.finish();
    this.state.close();
    try {
      await this.files?.journal.close();
    } finally {
      await this.lock?.release();
    }
  }
}
