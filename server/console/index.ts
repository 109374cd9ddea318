import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { reasonFor } from '../model/errors.ts';
import { wordsOf } from '../model/messages/message.ts';
import { listen } from '../net/listen.ts';
import type { ConsoleContext } from './context.ts';
import { endpoints } from './endpoints.ts';
import { bearerOf, isApiRequest, keepPrivate, refusalOf } from './guard.ts';
import { TokenKeeper } from './token-keeper.ts';
import type { FailureData } from './trpc.ts';

const HOST = '127.0.0.1';

export interface ConsoleOptions {
  readonly context: ConsoleContext;
  /** 0 takes a free one. */
  readonly port: number;
  readonly token: string;
}

export interface RunningConsole {
  readonly port: number;
  /** Without a final slash. */
  readonly url: string;
  /** A link that signs one browser in, once, within 15 minutes. */
  readonly createLink: () => string;
  readonly close: () => Promise<void>;
}

function lazily<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  // A failure may pass, as a lack of file descriptors does, so the next request tries again.
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

function answer(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(text);
}

/** In the shape of a failed call, so that the console and the command line can say why. */
function answerFailure(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  const reason = reasonFor(error);
  const data: FailureData = { failure: { code: 'internal', reason, facts: {} } };
  const message = wordsOf(reason);
  if (response.headersSent) response.destroy();
  else
    answer(response, 500, isApiRequest(request) ? JSON.stringify({ error: { code: -32603, message, data } }) : message);
}

/** Only access control loads now. The rest waits for a first request, which a headless server may never get. */
export async function startConsole({ context, port, token }: ConsoleOptions): Promise<RunningConsole> {
  const { core, rendererDir } = context;
  const tokenKeeper = new TokenKeeper(token, core.now);
  const calls = lazily(async () => (await import('./calls.ts')).createCallHandler({ ...context, createLink }));
  const routers = lazily(async () => (await import('./router.ts')).loadRouter());
  const events = lazily(async () => (await import('./events.ts')).createEventHandler(core.changes, tokenKeeper));
  const pages = lazily(async () => (await import('./pages.ts')).createPageHandler(rendererDir));

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    keepPrivate(response);
    const refusal = refusalOf(request, core.access);
    if (refusal) answer(response, 403, refusal);
    else if (!isApiRequest(request)) await servePage(request, response);
    else if (request.url === endpoints.session && request.method === 'POST') signIn(request, response);
    else if (!tokenKeeper.accepts(bearerOf(request))) answer(response, 401, 'The console needs its bearer token.');
    else if (request.url?.startsWith(`${endpoints.calls}/`)) await (await calls())(request, response);
    else answer(response, 404, 'The console has no such API.');
  }

  async function servePage(request: IncomingMessage, response: ServerResponse): Promise<void> {
    (await pages())(request, response);
    // The API loads while the browser starts on its scripts. A failure is reported to the call that needs it.
    if (request.url?.endsWith('.js'))
      response.once('close', () => void Promise.allSettled([events(), calls(), routers()]));
  }

  function signIn(request: IncomingMessage, response: ServerResponse): void {
    const granted = tokenKeeper.redeem(bearerOf(request));
    answer(response, granted ? 200 : 401, granted ?? 'This link was used or has expired.');
  }

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    if (request.url === endpoints.events && !refusalOf(request, core.access)) (await events())(request, socket, head);
    else socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
  }

  const logFailure = (error: unknown): void => core.log('The console could not answer a request.', error);
  const server = createServer((request, response) => {
    route(request, response).catch((error: unknown) => {
      logFailure(error);
      answerFailure(request, response, error);
    });
  });
  // An idle timer that a long job has delayed would close a connection on which the next call has already come.
  server.keepAliveTimeout = 0;
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    upgrade(request, socket, head).catch((error: unknown) => {
      logFailure(error);
      socket.destroy();
    });
  });

  const listening = await listen(server, HOST, port);
  const url = `http://${HOST}:${listening.port}`;
  function createLink(): string {
    // In the fragment, which no server, log or referrer gets.
    return `${url}/#code=${tokenKeeper.createCode()}`;
  }
  return { port: listening.port, url, createLink, close: () => listening.close() };
}
