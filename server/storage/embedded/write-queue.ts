import { setImmediate as nextTurn } from 'node:timers/promises';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { Turns } from '../../runtime/turns.ts';
import type { Commit } from '../storage.ts';
import { Transaction, type Overlay } from '../transaction.ts';
import type { Journal } from './journal.ts';
import { databaseFailure } from './sql.ts';
import type { State } from './state.ts';

const mebibyte = 1024 * 1024;
/** A record becomes one JSON string, and V8 limits those to 512 MiB. */
const maxWriteBytes = 128 * mebibyte;
/** On a disk that has stalled, further writes are refused instead of piling up in memory. */
export const maxWaiting = { writes: 50_000, bytes: 128 * mebibyte } as const;

interface Write {
  readonly transaction: Transaction;
  readonly acceptedAt: number;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

export interface WriteQueueOptions {
  readonly state: State;
  readonly journal: Pick<Journal, 'append'> | undefined;
  readonly maxDatabaseBytes: number;
  /** Called in the same synchronous step as the change, once the whole record is applied. Must not throw. */
  readonly onCommits: (commits: readonly Commit[]) => void;
  readonly onReadOnly: (reason: ConfdeskError) => void;
}

/** Group commit: the writes that arrive during one flush share the next. */
export class WriteQueue {
  /** Why writes are refused, once they are. */
  private refusal: ConfdeskError | undefined;
  private waiting: Write[] = [];
  private readonly pending: Overlay = new Map();
  private pendingBytes = 0;
  private databaseBytes: number;
  private lastConfigId: number;
  private readonly flushes = new Turns();
  private readonly preparing = new Turns();
  /** Counts a sliced write that is being prepared, and the writes queued behind it. */
  private preparingCount = 0;
  private flushScheduled = false;
  private readonly newConfigId = (): number => ++this.lastConfigId;

  constructor(private readonly options: WriteQueueOptions) {
    this.databaseBytes = options.state.databaseBytes;
    this.lastConfigId = options.state.highestConfigId;
  }

  get readOnlyError(): ConfdeskError | undefined {
    return this.refusal?.code === 'read-only' ? this.refusal : undefined;
  }

  write<Result>(work: (transaction: Transaction) => Result): Promise<Result> {
    if (this.preparingCount === 0) return this.prepareNow(work);
    return this.inTurn(() => Promise.resolve({ saved: this.prepareNow(work) }));
  }

  writeInSlices<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      // Earlier writes are flushed first, so that none that `work` has read can fail while it pauses.
      await this.flushed();
      const transaction = this.begin();
      const result = await work(transaction);
      return { saved: new Promise((resolve, reject) => this.accept(transaction, () => resolve(result), reject)) };
    });
  }

  dryRun<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      await this.flushed();
      return { saved: Promise.resolve(await work(this.begin())) };
    });
  }

  /** Runs a task while no flush is under way. */
  betweenFlushes<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.flushes.take(task);
  }

  /** Refuses new writes and finishes those accepted. */
  async close(): Promise<void> {
    this.refusal ??= new ConfdeskError('stopped', say('general.stopping'));
    await this.preparing.settled();
    await this.flushed();
  }

  turnReadOnly(reason: ConfdeskError): void {
    if (this.readOnlyError) return;
    this.refusal = reason;
    this.options.onReadOnly(reason);
  }

  private prepareNow<Result>(work: (transaction: Transaction) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const transaction = this.begin();
      const result = work(transaction);
      this.accept(transaction, () => resolve(result), reject);
    });
  }

  /** Prepares writes one at a time. The next starts as soon as this one is accepted, without waiting for its flush. */
  private async inTurn<Result>(work: () => Promise<{ saved: Promise<Result> }>): Promise<Result> {
    if (this.preparingCount >= maxWaiting.writes) throw tooManyWaiting();
    this.preparingCount++;
    const { saved } = await this.preparing.take(work).finally(() => this.preparingCount--);
    return saved;
  }

  private begin(): Transaction {
    if (this.refusal) throw this.refusal;
    if (this.waiting.length >= maxWaiting.writes || this.pendingBytes > maxWaiting.bytes) throw tooManyWaiting();
    return new Transaction(this.options.state, this.pending, this.newConfigId);
  }

  private accept(transaction: Transaction, resolve: () => void, reject: (error: unknown) => void): void {
    if (this.refusal) throw this.refusal;
    this.checkRoom(transaction.addedBytes);
    for (const [slot, effect] of transaction.overlay) this.pending.set(slot, effect);
    this.pendingBytes += transaction.addedBytes;
    // Even a write without effects queues: its result may depend on pending writes, which can still fail.
    this.waiting.push({ transaction, acceptedAt: performance.now(), resolve, reject });
    this.scheduleFlush();
  }

  private async flushed(): Promise<void> {
    while (this.flushScheduled) await this.flushes.settled();
    await this.flushes.settled();
  }

  private checkRoom(addedBytes: number): void {
    checkWriteSize(addedBytes);
    const { state, maxDatabaseBytes } = this.options;
    const fits = (): boolean => this.databaseBytes + this.pendingBytes + addedBytes <= maxDatabaseBytes;
    if (addedBytes === 0 || fits()) return;
    // The running total is only an upper bound, so measure before refusing.
    this.databaseBytes = state.databaseBytes;
    if (fits()) return;
    state.saveAll();
    this.databaseBytes = state.databaseBytes;
    if (fits()) return;
    throw new ConfdeskError('database-full', say('storage.database-full', { mebibytes: maxDatabaseBytes / mebibyte }), {
      maxBytes: maxDatabaseBytes,
    });
  }

  private scheduleFlush(): void {
    if (this.flushScheduled) return;
    this.flushScheduled = true;
    void this.betweenFlushes(async () => {
      await nextTurn();
      const batch = this.takeBatch();
      this.flushScheduled = false;
      if (this.waiting.length > 0) this.scheduleFlush();
      await this.flush(batch);
    });
  }

  private takeBatch(): Write[] {
    let bytes = 0;
    const overflow = this.waiting.findIndex((write) => (bytes += write.transaction.addedBytes) > maxWriteBytes);
    return this.waiting.splice(0, overflow < 0 ? Infinity : overflow);
  }

  private async flush(batch: readonly Write[]): Promise<void> {
    const { state, journal } = this.options;
    const effects = batch.flatMap((write) => write.transaction.effects);
    try {
      if (effects.length > 0) {
        if (this.readOnlyError) throw this.readOnlyError;
        await journal?.append({ sequence: state.sequence + 1, effects });
        this.options.onCommits(this.apply(batch));
      }
    } catch (error) {
      if (error instanceof ConfdeskError && error.code === 'read-only') this.turnReadOnly(error);
      // The waiting writes were prepared on top of the failed ones.
      for (const write of [...batch, ...this.waiting.splice(0)]) write.reject(error);
      this.pending.clear();
      this.pendingBytes = 0;
      return;
    }
    for (const write of batch) write.resolve();
  }

  private apply(batch: readonly Write[]): Commit[] {
    const { state } = this.options;
    const commits: Commit[] = [];
    try {
      for (const { transaction, acceptedAt } of batch) {
        for (const effect of transaction.effects) commits.push({ effect, previous: state.apply(effect), acceptedAt });
        for (const [slot, effect] of transaction.overlay) {
          if (this.pending.get(slot) === effect) this.pending.delete(slot);
        }
        this.pendingBytes -= transaction.addedBytes;
        // An upper bound, with room for indexes and partly filled pages.
        this.databaseBytes += 2 * transaction.addedBytes + 2048 * transaction.effects.length;
      }
    } catch (cause) {
      throw databaseFailure(cause);
    }
    state.sequence++;
    return commits;
  }
}

/** Long work may call this as it goes, to be refused before it has gathered more than one write can hold. */
export function checkWriteSize(addedBytes: number): void {
  if (addedBytes <= maxWriteBytes) return;
  throw new ConfdeskError('too-large', say('storage.write-too-large', { mebibytes: maxWriteBytes / mebibyte }), {
    maxBytes: maxWriteBytes,
  });
}

function tooManyWaiting(): ConfdeskError {
  return new ConfdeskError('throttled', say('storage.too-many-waiting'));
}
