/** What the core needs of a store. `embedded/` and `mysql/` provide it, and the rules of changing data are in neither. */
import type { ConfigKey } from '../model/config-key.ts';
import type { ContentRef, StoredConfig, StoredRevision } from '../model/config.ts';
import type { Message } from '../model/messages/message.ts';
import type { Effect } from './effects.ts';
import type { Store } from './embedded/store.ts';
import type { Committed, Transaction } from './transaction.ts';

export interface Commit {
  readonly effect: Effect;
  readonly previous: StoredConfig | undefined;
  /** `performance.now()` when the write was accepted or, for another writer's change, when it was noticed. */
  readonly acceptedAt: number;
}

/** The committed data, which is read synchronously. */
export interface StoredState extends Committed {
  readonly contents: { text(content: ContentRef): string };
  readonly revisions: {
    /** Newest first. */
    of(configId: number, limit?: number, offset?: number): StoredRevision[];
    count(configId: number): number;
    get(id: number): StoredRevision | undefined;
  };
}

export interface StorageStatus {
  /** Absent for a server that keeps no files. */
  readonly dataDir: string | undefined;
  /** Both are 0 on MySQL, whose size is not ours to limit. */
  readonly databaseBytes: number;
  readonly maxDatabaseBytes: number;
  readonly readOnlyReason: Message | undefined;
  /** The data folder was deleted, moved or replaced, so the data is only in memory. */
  readonly folderLost: boolean;
  /** The MySQL database that holds the data, as `host:port/name`. */
  readonly database?: string;
}

export type LocalBackups = Pick<Store, 'files' | 'backUp' | 'rescue' | 'aheadOfUpkeep'>;

export interface Storage {
  readonly state: StoredState;
  readonly now: () => number;
  /** Absent where the data is in someone else's database. */
  readonly localBackups: LocalBackups | undefined;
  /** Told when `readOnlyReason` changes. */
  onReadOnly: (() => void) | undefined;
  status(): StorageStatus;
  /**
   * Resolves when the effects are durable and visible. `work` must be synchronous and change nothing but the
   * transaction, because a store with other writers runs it again if what it read was out of date.
   */
  write<Result>(work: (transaction: Transaction) => Result): Promise<Result>;
  /** For long work, which may pause and runs only once. Other writes wait for it, so it must not await one. */
  writeInSlices<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  /** As `writeInSlices`, but the transaction is dropped. */
  dryRun<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  /** For a store that does not hold all history: brings a config's into `state.revisions`. Never await it in a write. */
  loadHistory?(key: ConfigKey): Promise<void>;
  /** Listeners run before the write is acknowledged. They also hear of other writers' changes. */
  onCommit(listener: (commit: Commit) => void): void;
  close(): Promise<void>;
}

/** Tells every listener of every commit, even if one of them throws. */
export function announce(
  commits: readonly Commit[],
  listeners: readonly ((commit: Commit) => void)[],
  log: (message: string, error: unknown) => void,
): void {
  for (const commit of commits) {
    for (const listener of listeners) {
      try {
        listener(commit);
      } catch (error) {
        log('A saved change could not be announced.', error);
      }
    }
  }
}
