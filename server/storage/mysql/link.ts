import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { Turns } from '../../runtime/turns.ts';
import type { DatabaseAddress } from './address.ts';
import { databaseFailure } from './failures.ts';
import type { Begun, Feed } from './feed.ts';
import type { Schema } from './schema.ts';
import { answerMs, Line, type Session } from './session.ts';

/** Half of this is the usual delay from one node to another. */
const pollMs = 65;
const retryMs = 500;

type Use<Result> = (session: Session, begun: Begun) => Promise<Result>;

/** A node's connections. It polls for other nodes' writes, and so is the first to know when the database goes or returns. */
export class Link {
  /** Whatever changes the copy takes a turn. */
  readonly turns = new Turns();
  /** Why the database cannot be used. */
  failure: ConfdeskError | undefined;
  onChange: (() => void) | undefined;
  private readonly main: Line;
  private readonly watch: Line;
  /** For long reads that need not hold up writes. */
  readonly background: Line;
  private timer: NodeJS.Timeout | undefined;
  private isCatchingUp = false;
  private isClosed = false;

  constructor(
    readonly address: DatabaseAddress,
    private readonly feed: Feed,
    private readonly log: Log,
  ) {
    [this.main, this.watch, this.background] = [new Line(address), new Line(address), new Line(address)];
  }

  /** Reads the tables and brings the copy up to date. */
  async connect(): Promise<void> {
    await this.turns.take(async () => {
      await this.feed.prepare(await this.main.session());
      await this.inTransaction(false, [], (session) => session.run(['COMMIT']));
    });
  }

  startPolling(): void {
    if (!this.isClosed) this.timer = setTimeout(() => void this.poll(), this.failure ? retryMs : pollMs).unref();
  }

  /** For the holder of a turn. `use` finds the copy up to date, and commits. */
  transaction<Result>(lock: boolean, queries: readonly string[], use: Use<Result>): Promise<Result> {
    return this.failure ? Promise.reject(this.failure) : this.inTransaction(lock, queries, use);
  }

  /** Takes a turn, and reads one state of the database, which the copy then has too. */
  read<Result>(use: (session: Session, schema: Schema) => Promise<Result>): Promise<Result> {
    const whole: Use<Result> = async (session, { schema }) => {
      const result = await use(session, schema);
      await session.run(['COMMIT']);
      return result;
    };
    return this.turns.take(() =>
      this.transaction(false, [], whole).catch((error: unknown) => {
        throw this.explain(error);
      }),
    );
  }

  /** On a connection of its own, even while the database counts as away. */
  async apart<Result>(use: (session: Session) => Promise<Result>): Promise<Result> {
    const session = await new Line(this.address).session();
    return use(session).finally(() => session.end());
  }

  explain(error: unknown): ConfdeskError {
    // A fault of ours has neither a code nor a lost connection behind it.
    if (error instanceof TypeError || error instanceof RangeError || error instanceof SyntaxError) {
      this.log('The database gave something that could not be used.', error);
    }
    return databaseFailure(this.address, error);
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.fail(new ConfdeskError('stopped', say('general.stopping')));
  }

  private async inTransaction<Result>(lock: boolean, queries: readonly string[], use: Use<Result>): Promise<Result> {
    const session = await this.main.session();
    try {
      return await use(session, await this.feed.begin(session, lock, queries));
    } catch (error) {
      await session.run(['ROLLBACK']).catch(() => session.end());
      throw error;
    }
  }

  private async poll(): Promise<void> {
    try {
      const session = await this.watch.session();
      if (this.failure) {
        await session.run(['DO 0'], answerMs);
        this.catchUp(() => this.recover());
      } else if (await this.feed.isBehind(session)) this.catchUp(() => this.read(() => Promise.resolve()));
    } catch (error) {
      if (!this.isClosed) this.turnAway(this.explain(error));
    }
    if (this.isClosed) this.close();
    else this.startPolling();
  }

  private async recover(): Promise<void> {
    if (!this.isClosed) await this.connect();
    if (this.isClosed) {
      this.main.end();
      return;
    }
    this.failure = undefined;
    this.log(`The database ${this.address.label} is back.`);
    this.onChange?.();
  }

  /** Polling goes on meanwhile, to notice a link that is cut. */
  private catchUp(read: () => Promise<void>): void {
    if (this.isCatchingUp) return;
    this.isCatchingUp = true;
    void read()
      .catch((error: unknown) => {
        if (!this.isClosed) this.turnAway(this.explain(error));
      })
      .finally(() => (this.isCatchingUp = false));
  }

  turnAway(failure: ConfdeskError): void {
    const isNews = failure.message !== this.failure?.message;
    if (!this.failure)
      this.log(`${failure.message} This node serves its last copy, and refuses writes until it is back.`);
    this.fail(failure);
    if (isNews) this.onChange?.();
  }

  private fail(failure: ConfdeskError): void {
    this.failure = failure;
    for (const line of [this.main, this.watch, this.background]) line.end(failure);
  }
}
