import type { Client } from '../../../core/clients/client.ts';
import type { Watch, Watcher } from '../../../core/watch/hub.ts';
import { echoKey } from '../keys.ts';
import type { Connection } from './connection.ts';

const ackTimeoutMs = 3000;
const retryStepMs = 2000;
/** Go never acknowledges a key that it has stopped listening to, so giving up must not close the connection. */
const maxAttempts = 12;

interface Attempt {
  readonly md5: string;
  readonly number: number;
  retryTimer?: NodeJS.Timeout;
}

const watchers = new WeakMap<Connection, ConfigWatcher>();

export function configWatcherOf(connection: Connection): Watcher {
  let watcher = watchers.get(connection);
  if (!watcher) {
    if (!connection.client) throw new Error('A connection can listen only after its setup.');
    watchers.set(connection, (watcher = new ConfigWatcher(connection, connection.client)));
  }
  return watcher;
}

/** A connection's listened keys. It pushes each change until the client acknowledges it or catches up. */
class ConfigWatcher implements Watcher {
  readonly watches = new Map<string, Watch>();
  private readonly unacknowledged = new Map<Watch, Attempt>();

  constructor(
    private readonly connection: Connection,
    readonly client: Client,
  ) {
    connection.onClose(() => {
      connection.core.hub.release(this);
      for (const { retryTimer } of this.unacknowledged.values()) clearTimeout(retryTimer);
      this.unacknowledged.clear();
    });
  }

  wake(watch: Watch): void {
    const { core } = this.connection;
    const earlier = this.unacknowledged.get(watch);
    clearTimeout(earlier?.retryTimer);
    const attempt: Attempt = {
      md5: watch.currentMd5,
      number: earlier?.md5 === watch.currentMd5 ? earlier.number + 1 : 1,
    };
    this.unacknowledged.set(watch, attempt);

    const exchange = core.trace.begin(this.client, 'push', 'ConfigChangeNotifyRequest');
    exchange.key = watch.holding.key;
    const finish = (problem: string | undefined): void => {
      if (problem !== undefined) Object.assign(exchange, { outcome: 'failed', note: problem });
      core.trace.finish(this.client, exchange, problem === undefined ? 200 : undefined);
      if (this.unacknowledged.get(watch) !== attempt) return;
      if (problem === undefined || attempt.number === maxAttempts) this.unacknowledged.delete(watch);
      else attempt.retryTimer = setTimeout(() => core.hub.retry(watch), retryStepMs * (attempt.number - 1));
    };

    if (core.faults.affects(this.client, 'drop-pushes')) {
      finish('An injected fault dropped this push.');
      return;
    }
    core.hub.notified(watch);
    void this.connection
      .push(exchange.operation, 'config', { ...echoKey(watch) }, ackTimeoutMs)
      .then((ack) => finish(ack ? undefined : 'The client did not acknowledge it.'));
  }
}
