/** The port that teammates' browsers open. It serves one page and one stream, and has no way into the console's API. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Changes } from '../core/changes.ts';
import type { Log } from '../model/errors.ts';
import { bearerOf, keepPrivate } from './guard.ts';
import { createPageHandler } from './pages.ts';
import { TokenKeeper } from './token-keeper.ts';

const updateIntervalMs = 100;
const keepAliveMs = 15_000;
const requestDeadlineMs = 10_000;
const maxConnections = 1000;
const maxConnectionsPerAddress = 100;

export interface ViewerOptions {
  readonly rendererDir: string;
  /** The link's fragment, which the page sends as its bearer token. */
  readonly secret: string;
  readonly changes: Changes;
  readonly log: Log;
  /** All that a viewer is ever sent. It is read again when the topic `demo` changes. */
  readonly view: () => Promise<unknown>;
}

export function createViewerServer(options: ViewerOptions): Server {
  const tokenKeeper = new TokenKeeper(options.secret, Date.now);
  const audience = new Audience(options);
  let pages: ReturnType<typeof createPageHandler> | undefined;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    keepPrivate(response);
    // Chat apps add a query string to the links that they open.
    const [path = ''] = (request.url ?? '').split('?');
    if (request.method === 'GET' && path === '/live') {
      if (tokenKeeper.accepts(bearerOf(request))) audience.join(response);
      else response.writeHead(401, { Connection: 'close' }).end();
    } else if (path === '/' || /^\/assets\/\w[\w.-]*$/.test(path)) {
      (await (pages ??= createPageHandler(options.rendererDir, 'viewer/index.html')))(request, response);
    } else {
      response.writeHead(404, { Connection: 'close' }).end();
    }
  }

  const timeouts = { headersTimeout: requestDeadlineMs, requestTimeout: requestDeadlineMs };
  const server = createServer(timeouts, (request, response) => {
    // No browser sends a request before the last one is answered, and each would hold a file open.
    if (!response.socket) request.socket.destroy();
    else
      route(request, response).catch((error: unknown) => {
        options.log('A viewer could not be answered.', error);
        response.destroy();
      });
  });
  return limitConnections(server);
}

/** Anyone on the network can connect, with or without the link. */
function limitConnections(server: Server): Server {
  const open = new Set<Socket>();
  server.maxConnections = maxConnections;
  server.timeout = 3 * keepAliveMs;
  return server.on('connection', (socket: Socket) => {
    const others = [...open].filter(({ remoteAddress }) => remoteAddress === socket.remoteAddress);
    if (others.length >= maxConnectionsPerAddress) socket.destroy();
    else open.add(socket.on('close', () => open.delete(socket)));
  });
}

/** Sends the view as one line of JSON whenever it differs. A slow viewer skips lines instead of queueing them. */
class Audience {
  private readonly lastSent = new Map<ServerResponse, string | undefined>();
  private stale = false;
  private updating = false;

  constructor(private readonly options: ViewerOptions) {}

  join(response: ServerResponse): void {
    if (response.destroyed) return;
    response.writeHead(200, { 'Content-Type': 'application/x-ndjson; charset=utf-8' }).flushHeaders();
    const keepAlive = setInterval(() => response.writableNeedDrain || response.write('\n'), keepAliveMs);
    const unsubscribe = this.options.changes.subscribe((topic) => {
      if (topic === 'demo') this.update();
    });
    response.on('drain', () => this.update());
    response.on('close', () => {
      clearInterval(keepAlive);
      unsubscribe();
      this.lastSent.delete(response);
    });
    this.lastSent.set(response, undefined);
    this.update();
  }

  private update(): void {
    this.stale = true;
    if (this.updating) return;
    this.updating = true;
    this.sendWhileStale().catch((error: unknown) => this.options.log('The demo could not be sent to viewers.', error));
  }

  private async sendWhileStale(): Promise<void> {
    try {
      // The change that was marked may be only half made.
      await sleep(0);
      while (this.stale && this.lastSent.size > 0) {
        this.stale = false;
        const line = `${JSON.stringify(await this.options.view())}\n`;
        for (const [response, sent] of this.lastSent) {
          if (sent === line || response.writableNeedDrain) continue;
          this.lastSent.set(response, line);
          response.write(line);
        }
        await sleep(updateIntervalMs);
      }
    } finally {
      this.updating = false;
    }
  }
}
