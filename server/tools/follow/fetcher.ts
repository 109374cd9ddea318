/** Decides when the team's server is asked for something, and how long an app is kept waiting for the answer. */
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message, type MessageValue } from '../../model/messages/message.ts';
import type { Connection } from './connection.ts';
import type { Feed } from './feed.ts';

/** SDKs give up after 3 s, and must hear from us before that to use their snapshot in good order. */
const patienceMs = { unrecorded: 2000, recorded: 1000 };
const retryMs = { refused: 30_000, other: 2000 };
const maxBackgroundFetches = 16;

export abstract class Fetched {
  /** What is held is the team's present answer, and a change would be heard of. */
  live = false;
  /** Why the server, though reachable, gave no answer for this one. */
  failure: ConfdeskError | undefined;
  retryAt = 0;
  /** An app has already waited in vain for the answer that is under way. */
  overdue = false;
  fetching: Promise<void> | undefined;
  /** It changed while it was being fetched. */
  again = false;
  waiting: { readonly ready: Promise<void>; end(): void } | undefined;

  abstract readonly isRecorded: boolean;
  /** For messages. */
  abstract readonly label: MessageValue;
  /** Asks, and takes the answer in. */
  abstract fetch(feed: Feed): Promise<void>;
}

export class Fetcher {
  private readonly queue = new Set<Fetched>();
  private readonly awaited = new Set<Fetched>();
  private running = 0;
  /** A wait ran out and nothing has been answered since, so no app waits for what is recorded. */
  private stalled = false;

  constructor(
    private readonly remote: string,
    private readonly connection: Connection,
    private readonly onSettled: () => void,
  ) {}

  /** Fetches it when there is room. */
  enqueue(item: Fetched): void {
    if (item.fetching) item.again = true;
    else this.queue.add(item);
    this.drain();
  }

  /** Fetches it now. Never rejects: afterwards the item is live, or it is not. */
  fetch(item: Fetched): Promise<void> {
    const { feed } = this.connection;
    if (!feed) return Promise.resolve();
    this.queue.delete(item);
    return (item.fetching ??= this.run(item, feed));
  }

  /** Returns a promise if an app should wait for the team's answer. Once that resolves, the next call returns none. */
  pending(item: Fetched): Promise<void> | undefined {
    if (item.live || item.overdue || item.failure || (item.isRecorded && this.stalled)) return undefined;
    if (this.connection.state !== 'live' && this.connection.state !== 'connecting') return undefined;
    void this.fetch(item);
    if (item.waiting) return item.waiting.ready;
    let resolve: () => void;
    const ready = new Promise<void>((settle) => (resolve = settle));
    const end = (): void => {
      clearTimeout(timer);
      item.waiting = undefined;
      this.awaited.delete(item);
      resolve();
    };
    const timer = setTimeout(
      () => {
        item.overdue = this.stalled = true;
        end();
      },
      patienceMs[item.isRecorded ? 'recorded' : 'unrecorded'],
    );
    item.waiting = { ready, end };
    this.awaited.add(item);
    return ready;
  }

  confirm(item: Fetched): void {
    Object.assign(item, { live: true, failure: undefined, overdue: false });
    this.stalled = false;
    item.waiting?.end();
  }

  fail(item: Fetched, feed: Feed, failure: unknown): void {
    item.live = false;
    if (this.connection.failed(feed, failure)) return;
    const refused = failure instanceof ConfdeskError && failure.code === 'denied';
    const values = { remote: this.remote, subject: item.label, why: reasonFor(failure) };
    item.failure = new ConfdeskError(
      refused ? 'denied' : 'unreachable',
      say(refused ? 'follow.refused' : 'follow.failed', values),
    );
    item.retryAt = performance.now() + retryMs[refused ? 'refused' : 'other'];
    item.waiting?.end();
  }

  /** The error for an item that has no recording. It is never `not-found`, on which SDKs delete their snapshot. */
  unknown(item: Fetched): ConfdeskError {
    const why: Message = this.connection.problem ?? say('follow.no-answer-yet', { remote: this.remote });
    return item.failure ?? new ConfdeskError('unreachable', say('follow.not-recorded', { subject: item.label, why }));
  }

  /** Call it once every item has been marked as not live. */
  connectionChanged(): void {
    this.queue.clear();
    const { state } = this.connection;
    for (const item of this.awaited) {
      if (state === 'live') void this.fetch(item);
      else if (state !== 'connecting') item.waiting?.end();
    }
  }

  retry(items: Iterable<Fetched>): void {
    for (const item of items) if (!item.live && !item.fetching && item.retryAt <= performance.now()) this.enqueue(item);
  }

  close(): void {
    for (const item of this.awaited) item.waiting?.end();
  }

  private drain(): void {
    for (const item of this.queue) {
      if (this.running >= maxBackgroundFetches || !this.connection.feed) return;
      void this.fetch(item);
    }
  }

  private async run(item: Fetched, feed: Feed): Promise<void> {
    this.running++;
    item.again = false;
    try {
      await item.fetch(feed);
      if (feed === this.connection.feed) this.confirm(item);
    } catch (failure) {
      this.fail(item, feed, failure);
    }
    this.running--;
    item.fetching = undefined;
    if (item.again as boolean) this.queue.add(item);
    this.drain();
    this.onSettled();
  }
}
