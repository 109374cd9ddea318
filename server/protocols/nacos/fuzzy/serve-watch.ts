import type { Core } from '../../../core/index.ts';
import { PatternWatches } from '../../../core/patterns/pattern-watches.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import type { Connection } from '../grpc/connection.ts';
import { failed, type Fields, type GrpcRequest } from '../grpc/handler.ts';
import { dialects, type Dialect } from './dialects.ts';
import { FuzzyWatcher } from './fuzzy-watcher.ts';
import { parseWatchRequest } from './watch-request.ts';

/** SDKs pass these two on to the app's watcher. */
const limitCodes = { patterns: 50310, names: 50311 };

/** One server's fuzzy watches of configs, or of services. */
class FuzzyWatchers {
  private readonly watches: PatternWatches;
  /** By the pattern's text. */
  private readonly byConnection = new Map<Connection, Map<string, FuzzyWatcher>>();

  constructor(
    core: Core,
    private readonly dialect: Dialect,
  ) {
    this.watches = new PatternWatches(dialect.catalog(core));
    // Pushes may have been resumed.
    core.switches.onChange(() => {
      for (const watchers of this.byConnection.values()) for (const watcher of watchers.values()) watcher.wake();
    });
  }

  /** SDKs repeat a watch after a reconnect and every few minutes, with all that they hold. It then starts afresh. */
  serve({ core, connection, client, body, grant, exchange }: GrpcRequest): Fields {
    const request = parseWatchRequest(this.dialect, body, grant);
    const pattern = request.text;
    const watchers = this.watchersOf(connection);
    watchers.get(pattern)?.end();
    watchers.delete(pattern);
    if (request.cancels) {
      exchange.note = say('clients.fuzzy-cancelled', { pattern });
      return {};
    }
    try {
      const watcher = new FuzzyWatcher(this.dialect, this.watches, connection, client, request);
      watchers.set(pattern, watcher);
      const [count, remote] = [watcher.watch.matched.size, core.serving.upstreamName];
      exchange.note =
        remote === undefined
          ? say('clients.fuzzy-watching', { pattern, count })
          : say('clients.fuzzy-watching-followed', { pattern, count, remote });
      return {};
    } catch (error) {
      if (!(error instanceof ConfdeskError) || !error.facts.over) throw error;
      Object.assign(exchange, { outcome: 'refused', note: error.reason });
      return failed(error.facts.over === 'names' ? limitCodes.names : limitCodes.patterns, error.message);
    }
  }

  private watchersOf(connection: Connection): Map<string, FuzzyWatcher> {
    const known = this.byConnection.get(connection);
    if (known) return known;
    const watchers = new Map<string, FuzzyWatcher>();
    this.byConnection.set(connection, watchers);
    connection.onClose(() => {
      for (const watcher of watchers.values()) watcher.end();
      this.byConnection.delete(connection);
    });
    return watchers;
  }
}

const servers = { Config: new WeakMap<Core, FuzzyWatchers>(), Naming: new WeakMap<Core, FuzzyWatchers>() };

export function serveWatch(kind: keyof typeof dialects, request: GrpcRequest): Fields {
  const { core, connection } = request;
  // It may have closed while this module was loading.
  if (connection.closed) return failed(500, 'The connection has closed.');
  const watchers = servers[kind].get(core) ?? new FuzzyWatchers(core, dialects[kind]);
  servers[kind].set(core, watchers);
  return watchers.serve(request);
}
