import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Changes, Topic } from '../core/changes.ts';
import { SIGNED_OUT_CLOSE_CODE, type LiveEvent } from './endpoints.ts';
import type { TokenKeeper } from './token-keeper.ts';

const EVENT_INTERVAL_MS = 100;
const SIGN_IN_DEADLINE_MS = 10_000;
const MAX_TOKEN_BYTES = 1024;

/** Sends the topics that changed: at once after a quiet spell, and then at most once per interval. */
export function streamChanges(changes: Changes, socket: WebSocket): void {
  const changed = new Set<Topic>();
  let timer: NodeJS.Timeout | undefined;
  const send = (event: LiveEvent): void => socket.send(JSON.stringify(event));

  function flush(): void {
    timer = changed.size > 0 ? setTimeout(flush, EVENT_INTERVAL_MS) : undefined;
    // A tab that has stopped reading costs one set of topics, not a growing buffer.
    if (changed.size === 0 || socket.bufferedAmount > 0) return;
    send({ topics: [...changed] });
    changed.clear();
  }

  const unsubscribe = changes.subscribe((topic) => {
    changed.add(topic);
    timer ??= setTimeout(flush, 0);
  });
  socket.on('close', () => {
    unsubscribe();
    clearTimeout(timer);
  });
  send({ topics: [] });
}

/**
 * A WebSocket, because an event stream per tab would use up the browser's six connections. A browser can set no
 * header on one, so the token is its first message.
 */
export function createEventHandler(
  changes: Changes,
  tokenKeeper: TokenKeeper,
): (request: IncomingMessage, socket: Duplex, head: Buffer) => void {
  const server = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_TOKEN_BYTES });
  return (request, connection, head) => {
    server.handleUpgrade(request, connection, head, (socket) => {
      const deadline = setTimeout(() => socket.terminate(), SIGN_IN_DEADLINE_MS);
      socket.on('error', () => socket.terminate());
      socket.on('close', () => clearTimeout(deadline));
      socket.once('message', (token: Buffer) => {
        clearTimeout(deadline);
        if (tokenKeeper.accepts(token.toString())) streamChanges(changes, socket);
        else socket.close(SIGNED_OUT_CLOSE_CODE);
      });
    });
  };
}
