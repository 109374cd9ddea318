import type { Client } from '../../../core/clients/client.ts';
import type { Watch, Watcher } from '../../../core/watch/hub.ts';
import { say, type Message } from '../../../model/messages/message.ts';
import { echoKey } from '../keys.ts';
import type { Connection } from './connection.ts';

const ackTimeoutMs = 3000;
const retryStepMs = 2000;
/** Go never acknowledges a key that it has stopped listening to, so giving up must not close the connection. */
const maxAttempts = 12;
/**
 * An acknowledged push is repeated too, until the client reports the new MD5. Go and Python forget a push, for up to
 * five minutes, if it arrives during one of their own requests; and Python reports only when it is pushed again.
 */
const remindStepMs = 1000;
const maxAcknowledgedAttempts = 8;

interface Attempt {
  readonly md5: string;
  readonly number: number;
  retryTimer?: NodeJS.Timeout;
}

const watchers = new WeakMap<Connection, ConfigWatcher>();

export function configWatcherOf(connection: Connection): ConfigWatcher {
  let watcher = watchers.get(connection);
  if (!watcher) {
    if (!connection.client) throw new Error('A connection can listen only after its setup.');
    watchers.set(connection, (watcher = new ConfigWatcher(connection, connection.client)));
  }
  return watcher;
}

/** A connection's listened keys. It pushes each change until the client reports that it has caught up. */
class ConfigWatcher implements Watcher {
  readonly watches = new Map<string, Watch>();
  private readonly unsettled = new Map<Watch, Attempt>();

  constructor(
    private readonly connection: Connection,
    readonly client: Client,
  ) {
    connection.onClose(() => {
      connection.core.hub.release(this);
      for (const { retryTimer } of this.unsettled.values()) clearTimeout(retryTimer);
      this.unsettled.clear();
    });
  }

  /** The answer to a listen named the key as changed, which counts as an acknowledged push. */
  told(watch: Watch): void {
    if (this.unsettled.get(watch)?.md5 !== watch.currentMd5) this.remind(watch, this.nextAttempt(watch));
  }

  wake(watch: Watch): void {
    const { core } = this.connection;
    const attempt = this.nextAttempt(watch);
    const exchange = core.trace.begin(this.client, 'push', 'ConfigChangeNotifyRequest');
    exchange.key = watch.holding.key;
    const finish = (problem: Message | undefined): void => {
      if (problem !== undefined) Object.assign(exchange, { outcome: 'failed', note: problem });
      core.trace.finish(this.client, exchange, problem === undefined ? 200 : undefined);
      if (this.unsettled.get(watch) !== attempt) return;
      if (problem === undefined) this.remind(watch, attempt);
      else this.retryAfter(retryStepMs * (attempt.number - 1), maxAttempts, watch, attempt);
    };

    if (core.faults.affects(this.client, 'drop-pushes')) {
      core.hub.dropped(watch);
      finish(say('clients.push-dropped'));
      return;
    }
    core.hub.notified(watch);
    void this.connection
      .push(exchange.operation, 'config', { ...echoKey(watch) }, ackTimeoutMs)
      .then((ack) => finish(ack ? undefined : say('clients.push-unacknowledged')));
  }

  private nextAttempt(watch: Watch): Attempt {
    const earlier = this.unsettled.get(watch);
    clearTimeout(earlier?.retryTimer);
    const attempt = { md5: watch.currentMd5, number: earlier?.md5 === watch.currentMd5 ? earlier.number + 1 : 1 };
    this.unsettled.set(watch, attempt);
    return attempt;
  }

  private remind(watch: Watch, attempt: Attempt): void {
    // Reminders for several keys that arrive together make Go forget all but the first again, so they are spread out.
    const spread = attempt.number === 1 ? 0 : Math.random();
    this.retryAfter(remindStepMs * (attempt.number + spread), maxAcknowledgedAttempts, watch, attempt);
  }

  private retryAfter(waitMs: number, attemptLimit: number, watch: Watch, attempt: Attempt): void {
    attempt.retryTimer = setTimeout(() => {
      if (attempt.number >= attemptLimit || !this.connection.core.hub.retry(watch)) this.unsettled.delete(watch);
    }, waitMs);
  }
}
