import type { Client } from '../../../core/clients/client.ts';
import type { PatternWatch, PatternWatcher, PatternWatches } from '../../../core/patterns/pattern-watches.ts';
import { nameOf, type Name, type Pattern } from '../../../core/patterns/pattern.ts';
import type { ConfdeskError } from '../../../model/errors.ts';
import { say, type Message } from '../../../model/messages/message.ts';
import type { Connection } from '../grpc/connection.ts';
import type { Fields } from '../grpc/handler.ts';
import { tracePush, unacknowledged } from '../../wire-log.ts';
import type { Dialect } from './dialects.ts';
import type { WatchRequest } from './watch-request.ts';

const ackTimeoutMs = 3000;
const retryStepMs = 1000;
const maxRetryMs = 10_000;
const batchSize = 200;

interface Push {
  readonly type: string;
  readonly fields: Fields;
  readonly note: Message;
  /** Part of the answer to a new watch, which stop-push does not hold back. */
  readonly isAnswer?: boolean;
}

/** One pattern of one connection. It sends a push at a time, each until it is acknowledged, so they keep their order. */
export class FuzzyWatcher implements PatternWatcher {
  readonly pattern: Pattern;
  readonly watch: PatternWatch;
  private readonly text: string;
  private readonly spelling: string;
  private readonly queue: Push[] = [];
  private busy = false;
  private ended = false;
  private failures = 0;
  private retryTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly dialect: Dialect,
    private readonly watches: PatternWatches,
    private readonly connection: Connection,
    readonly client: Client,
    { text, spelling, pattern, held, isFirst }: WatchRequest,
  ) {
    this.text = text;
    this.spelling = spelling;
    this.pattern = pattern;
    this.watch = watches.add(this, held);
    if (isFirst) this.queueFirstList();
    this.wake();
  }

  accepts(name: Name): boolean {
    return this.dialect.accepts(name);
  }

  wake(): void {
    if (this.busy || this.queue.length + this.watch.untold.size === 0) return;
    this.busy = true;
    setImmediate(() => void this.sendAll());
  }

  /** Java asks again within three minutes, and is then refused. */
  overflowed({ reason }: ConfdeskError): void {
    const { trace } = this.connection.core;
    const exchange = trace.begin(this.client, 'push', this.dialect.noticeType);
    trace.finish(this.client, Object.assign(exchange, { outcome: 'failed', note: reason }), undefined);
    this.end();
  }

  end(): void {
    this.ended = true;
    clearTimeout(this.retryTimer);
    this.watches.remove(this.watch);
  }

  /** Deletions are left to single notices, because Java 3.0 ignores them in a list of services. */
  private queueFirstList(): void {
    const { matched, untold } = this.watch;
    const ids = [...untold].filter((id) => matched.has(id));
    for (const id of ids) untold.delete(id);
    const add = (fields: Fields, note: Message): void => {
      this.queue.push({
        type: this.dialect.listType,
        fields: { groupKeyPattern: this.text, ...fields },
        note,
        isAnswer: true,
      });
    };
    const totalBatch = Math.ceil(ids.length / batchSize);
    for (let currentBatch = 1; currentBatch <= totalBatch; currentBatch++) {
      const contexts = ids.splice(0, batchSize).map((id) => this.dialect.listEntry(this.spell(id)));
      const note = say('clients.fuzzy-listed', { pattern: this.text, count: contexts.length });
      add({ syncType: 'FUZZY_WATCH_INIT_NOTIFY', contexts, totalBatch, currentBatch }, note);
    }
    add(
      { syncType: 'FINISH_FUZZY_WATCH_INIT_NOTIFY', contexts: [] },
      say('clients.fuzzy-list-complete', { pattern: this.text }),
    );
  }

  /** Undefined if nothing is to be sent now. A notice is made at the last moment, so that it tells the latest state. */
  private nextPush(): Push | undefined {
    const [queued] = this.queue;
    if (this.ended || (!queued?.isAnswer && this.connection.core.hub.holdsBack(this.client))) return undefined;
    const [id] = this.watch.untold;
    if (queued || id === undefined) return queued;
    this.watch.untold.delete(id);
    const [name, exists] = [this.spell(id), this.watch.matched.has(id)];
    const note = say(exists ? 'clients.fuzzy-added' : 'clients.fuzzy-deleted', { name });
    this.queue.push({ type: this.dialect.noticeType, fields: this.dialect.notice(name, exists), note });
    return this.queue[0];
  }

  private async sendAll(): Promise<void> {
    for (let push = this.nextPush(); push; push = this.nextPush()) {
      if (!(await this.send(push))) {
        const waitMs = Math.min(maxRetryMs, retryStepMs * ++this.failures);
        if (!this.ended) this.retryTimer = setTimeout(() => void this.sendAll(), waitMs);
        return;
      }
      this.failures = 0;
      this.queue.shift();
    }
    this.busy = false;
  }

  /** Resolves with whether the client acknowledged it. */
  private send({ type, fields, note }: Push): Promise<boolean> {
    const { connection, client, dialect } = this;
    return tracePush(connection.core, client, type, note, async () =>
      (await connection.push(type, dialect.module, fields, ackTimeoutMs)) ? undefined : unacknowledged,
    );
  }

  private spell(id: string): string {
    return this.dialect.spell({ ...nameOf(id), namespace: this.spelling });
  }
}
