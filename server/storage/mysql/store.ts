/** The database is the truth, and each node serves from its own copy. docs/mysql.md describes the tables. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Aggregate } from '../../model/aggregate.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { Turns } from '../../runtime/turns.ts';
import { isFleeting, isShared } from '../collections.ts';
import { announce, type Commit, type Storage, type StorageStatus, type StoredState } from '../storage.ts';
import { Transaction } from '../transaction.ts';
import { parseDatabaseUrl } from './address.ts';
import { checkEffects, type Write } from './batch.ts';
import { Committer } from './committer.ts';
import { CopyFile } from './copy-file.ts';
import { Copy } from './copy.ts';
import { readNamespaces } from './documents.ts';
import { Feed } from './feed.ts';
import { History } from './history.ts';
import { readUnmerged } from './leftover-parts.ts';
import { Link } from './link.ts';
import { LocalDocuments } from './local-documents.ts';
import { keyFromId } from './rows.ts';
import { Scanner } from './scanner.ts';

const maxWaitingWrites = 50_000;
const maxBatchWrites = 500;

export interface MysqlOptions {
  readonly url: string;
  /** Keeps what belongs to this machine. Its opener closes it. */
  readonly local: Storage;
  readonly log: Log;
  /** Also starts from the last copy if the database refuses the login. */
  readonly startsAnyway?: boolean;
  /** Never starts from the last copy. */
  readonly needsDatabase?: boolean;
  /** Where the copy is kept between runs. */
  readonly copyDir?: string;
  /** The pause between two looks for changes that a Nacos or a person made. */
  readonly scanMs?: number;
}

export class MysqlStore implements Storage {
  readonly state: StoredState;
  readonly now: () => number;
  readonly localBackups = undefined;
  onReadOnly: (() => void) | undefined;
  private readonly copy = new Copy();
  private readonly history = new History(this.copy);
  private readonly feed: Feed;
  private readonly link: Link;
  private readonly committer: Committer;
  private readonly scanner: Scanner;
  private readonly file: CopyFile | undefined;
  private readonly listeners: ((commit: Commit) => void)[] = [];
  private readonly waiting: Write[] = [];
  private readonly gathering = new Turns();
  private scanTimer: NodeJS.Timeout | undefined;
  private closing: Promise<void> | undefined;

  private constructor(private readonly options: MysqlOptions) {
    const { copy, history } = this;
    const address = parseDatabaseUrl(options.url);
    const local = new LocalDocuments(options.local, address.label);
    const now = (this.now = options.local.now);
    const feed = (this.feed = new Feed(copy, address.label));
    const link = (this.link = new Link(address, feed, options.log));
    const documents = { in: (name: string) => (isShared(name) ? copy.documents(name) : local.in(name)) };
    // Notes outlive their configs, so no version is ever forgotten.
    const state = (this.state = {
      configs: copy.configs,
      versionFloor: 0,
      documents,
      contents: copy.texts,
      revisions: history,
    });
    this.committer = new Committer({ state, copy, feed, link, local, now, onErased: () => history.forgetAll() });
    this.scanner = new Scanner(copy, (keyIds) =>
      this.write((transaction) => keyIds.forEach((id) => transaction.config(keyFromId(id)))),
    );
    this.file =
      options.copyDir === undefined ? undefined : new CopyFile(options.copyDir, address.label, copy, options.log);
    link.onChange = options.local.onReadOnly = () => this.onReadOnly?.();
  }

  static async open(options: MysqlOptions): Promise<MysqlStore> {
    const store = new MysqlStore(options);
    const { link, file, copy } = store;
    try {
      await link.connect();
      file?.saveSoon();
    } catch (error) {
      const failure = link.explain(error);
      const mayWait = failure.code === 'unreachable' && (!failure.facts.misconfigured || options.startsAnyway);
      if (!mayWait || options.needsDatabase || copy.generation > 0 || !(await file?.load())) {
        link.close();
        throw failure;
      }
      link.turnAway(failure);
    }
    copy.onCommits = (commits) => store.afterCommits(commits);
    link.startPolling();
    store.scanLater();
    return store;
  }

  /** Whether a Nacos made its tables, and so may still be running on them. */
  get isNacosDatabase(): boolean {
    return this.feed.schema?.isMadeByNacos ?? false;
  }

  status(): StorageStatus {
    const { dataDir, readOnlyReason } = this.options.local.status();
    const { failure, address } = this.link;
    const sizes = { databaseBytes: 0, maxDatabaseBytes: 0 };
    return {
      dataDir,
      ...sizes,
      readOnlyReason: failure?.reason ?? readOnlyReason,
      folderLost: false,
      database: address.label,
    };
  }

  write<Result>(work: (transaction: Transaction) => Result): Promise<Result> {
    return this.accept(work, false) as Promise<Result>;
  }

  writeInSlices<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.accept(work, true) as Promise<Result>;
  }

  dryRun<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.link.turns.take(async () => {
      const transaction = new Transaction(this.state, new Map(), this.copy.newConfigId);
      const result = await work(transaction);
      checkEffects(this.feed.schema, transaction.effects);
      return result;
    });
  }

  loadHistory(key: ConfigKey): Promise<void> {
    return this.link.read((session, schema) => this.history.load(session, schema, key));
  }

  /** The aggregate configs that `config_info` lacks. */
  unmergedAggregates(): Promise<(ConfigKey & Aggregate)[]> {
    return this.link.read((session, schema) => readUnmerged(session, schema, this.copy));
  }

  onCommit(listener: (commit: Commit) => void): void {
    this.listeners.push(listener);
  }

  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  private accept(work: Write['work'], inSlices: boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.closing) throw new ConfdeskError('stopped', say('general.stopping'));
      if (this.waiting.length >= maxWaitingWrites)
        throw new ConfdeskError('throttled', say('storage.too-many-waiting'));
      if (this.waiting.push({ work, inSlices, acceptedAt: performance.now(), resolve, reject }) === 1) this.flushSoon();
    });
  }

  /**
   * Group commit: the writes that arrive during one transaction share the next. Long work has one to itself.
   * They are gathered once the transaction before has ended, or has only the database to wait for.
   */
  private flushSoon(): void {
    void this.gathering.take(async () => {
      await nextTurn();
      const long = this.waiting.findIndex(({ inSlices }) => inSlices);
      const writes = this.waiting.splice(0, Math.min(maxBatchWrites, long < 0 ? Infinity : Math.max(1, long)));
      if (this.waiting.length > 0) this.flushSoon();
      const prepared = await this.committer.prepare(writes);
      await new Promise<void>((gatherNext) => {
        void this.link.turns.take(() => this.committer.commit(writes, prepared, gatherNext)).then(gatherNext);
      });
    });
  }

  private afterCommits(commits: readonly Commit[]): void {
    announce(commits, this.listeners, this.options.log);
    if (commits.some(({ effect }) => effect.op !== 'document' || !isFleeting(effect.collection))) this.file?.saveSoon();
  }

  private scanLater(): void {
    if (this.closing) return;
    // A failed look is repeated. If the database is away, the link says so.
    const scan = (): void =>
      void this.scan()
        .catch(() => undefined)
        .finally(() => this.scanLater());
    this.scanTimer = setTimeout(scan, this.options.scanMs ?? 5000).unref();
  }

  private async scan(): Promise<void> {
    const { link, feed, copy } = this;
    if (link.failure || !feed.schema) return;
    await link.read(async (session) => copy.absorbNamespaces((await readNamespaces(session)).values));
    await this.scanner.step(await link.background.session(), feed.schema);
  }

  private async shutDown(): Promise<void> {
    clearTimeout(this.scanTimer);
    do await this.gathering.settled();
    while (this.waiting.length > 0);
    await this.gathering.settled();
    await this.link.turns.settled();
    this.link.close();
    await this.file?.flush();
  }
}
