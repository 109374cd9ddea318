import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { isLoopback, type Peer } from '../core/access/access.ts';
import { Grant } from '../core/access/grant.ts';
import type { Client } from '../core/clients/client.ts';
import type { Core } from '../core/index.ts';
import { ConfdeskError } from '../errors.ts';
import { parseForm } from '../wire/form.ts';
import { admitReply, hasBody, readBody } from '../wire/http-body.ts';
import { busy, uncountedBytes } from '../wire/in-flight.ts';
import { addressOf } from '../wire/listen.ts';
import { limitUnfinishedHeads } from '../wire/unfinished-heads.ts';
import { refuseBrowser } from './browser-guard.ts';
import { toFailure, type Failure } from './failures.ts';
import { text, type ClientCall, type ClientRoute, type HttpCall, type Reply, type Route } from './http-route.ts';
import { admit, readLogin } from './http-visitors.ts';
import { Params } from './params.ts';
import { serveCall } from './serve-call.ts';

/** The Python 1.0.0 SDK publishes in the query string. Node reserves none of this in advance. */
const maxHeadBytes = 2 * 1024 * 1024;
/** A head is read before its credentials are known. */
const maxSharedHeadBytes = 128 * 1024;
/** Percent-encoding can triple a 10 MiB config. */
const maxFormBytes = 32 * 1024 * 1024;
/**
 * Longer than SDKs keep an idle socket, so that none is closed just as it is reused. A local socket closes with its
 * program, so it needs no timer, which Node would set anew at every request.
 */
const sharedKeepAliveMs = 120_000;
const noBody = Buffer.alloc(0);

export interface HttpProtocol {
  readonly routes: readonly Route[];
  identify(request: IncomingMessage, peer: Peer, grant: Grant): Client;
  answerFailure(failure: Failure, path: string): Reply;
}

/** What every protocol's HTTP port does around its routes: guard, parse, authorise, trace, inject faults. */
export function createHttpPort(core: Core, protocol: HttpProtocol, shared = false): Server {
  const port = new HttpPort(core, protocol, shared);
  const maxHeaderSize = shared ? maxSharedHeadBytes : maxHeadBytes;
  const options = { maxHeaderSize, keepAliveTimeout: shared ? sharedKeepAliveMs : 0, requireHostHeader: false };
  const server = createServer(options, (request, response) => {
    port.serve(request, response).catch((error: unknown) => {
      core.log('A reply could not be sent.', error);
      response.destroy();
    });
  });
  return limitUnfinishedHeads(server);
}

interface Endpoint {
  readonly operation: string;
  /** Those with a marker first. */
  readonly routes: Route[];
}

class HttpPort {
  private readonly endpoints = new Map<string, Map<string, Endpoint>>();

  constructor(
    private readonly core: Core,
    private readonly protocol: HttpProtocol,
    private readonly shared: boolean,
  ) {
    for (const route of protocol.routes) {
      const methods = this.endpoints.get(route.path) ?? new Map<string, Endpoint>();
      const endpoint = methods.get(route.method) ?? { operation: `${route.method} ${route.path}`, routes: [] };
      if (route.when) endpoint.routes.unshift(route);
      else endpoint.routes.push(route);
      this.endpoints.set(route.path, methods.set(route.method, endpoint));
    }
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { core } = this;
    const { url = '', method = '' } = request;
    const queryStart = url.indexOf('?');
    const path = queryStart < 0 ? url : url.slice(0, queryStart);
    const methods = this.endpoints.get(path) ?? this.endpoints.get(path.replace(/\/+/g, '/').replace(/\/$/, ''));
    const endpoint = methods?.get(method);
    const peer = { address: addressOf(request.socket) };
    const isVisitor = this.shared || !isLoopback(peer.address);
    let grant = isVisitor ? Grant.none : Grant.local;
    const refuse = (reply: Reply, reason: string, host?: string): void => {
      // Whoever has not logged in leaves no trace, and keeps no connection.
      if (grant === Grant.none) response.shouldKeepAlive = false;
      else core.trace.refuse({ operation: `${method} ${path.slice(0, 200)}`, address: peer.address, reason, host });
      send(response, reply);
    };

    const refusal = refuseBrowser(core.access, request.headers, endpoint?.routes[0]?.changesState === true, isVisitor);
    if (refusal) {
      refuse(text(refusal.reason, 403), refusal.reason, refusal.host);
      return;
    }
    try {
      const fields = new Map<string, string>();
      if (queryStart >= 0) parseForm(Buffer.from(url.slice(queryStart + 1), 'latin1'), fields);
      let route = endpoint && pickRoute(endpoint, fields);
      let body: Buffer = noBody;
      if (isVisitor) {
        const readForm = async (maxBytes = maxFormBytes): Promise<void> =>
          parseForm(await readBody(request, maxBytes), fields);
        const hasForm = endpoint && !route?.rawBody && hasBody(request);
        const visit = { request, address: peer.address, fields, readForm: hasForm ? readForm : undefined };
        if (route?.shared === 'login') await readLogin(visit);
        else grant = await admit(core.access.gate, visit);
        route = endpoint && pickRoute(endpoint, fields);
        if (route && route.shared !== 'login') grant.require(route.shared);
      } else if (endpoint && hasBody(request)) {
        if (route?.rawBody) {
          body = await readBody(request, route.rawBody.maxBytes);
        } else {
          parseForm(await readBody(request, maxFormBytes), fields);
          route = pickRoute(endpoint, fields);
        }
      }
      if (!endpoint || !route) {
        const reason = methods
          ? `${method} is not served at this path with these parameters.`
          : 'Nothing is served at this path.';
        // A browser asks for its icon after any address typed into it.
        if (path === '/favicon.ico') send(response, text(reason, 404));
        else refuse(text(reason, methods ? 405 : 404), reason);
        return;
      }
      const params = new Params((name) => fields.get(name));
      const call: HttpCall = { core, request, response, peer, grant, params, body };
      const reply = route.open ? route.handle(call) : this.serveClient(route, endpoint.operation, call);
      send(response, reply instanceof Promise ? await reply : reply);
    } catch (error) {
      const failure = toFailure(error, core.log);
      // Reading on through an oversized body would only delay the answer.
      if (error instanceof ConfdeskError && !request.complete) response.shouldKeepAlive = false;
      refuse(withRetryAfter(this.protocol.answerFailure(failure, path), failure), failure.message);
    }
  }

  private serveClient(route: ClientRoute, operation: string, httpCall: HttpCall): Reply | Promise<Reply> {
    const { core, request, response, peer, grant, params, body } = httpCall;
    const client = this.protocol.identify(request, peer, grant);
    const exchange = core.trace.begin(client, route.kind ?? 'other', operation);
    const call: ClientCall = { core, request, response, peer, grant, params, body, client, exchange };

    return serveCall<Reply>(call, {
      run() {
        if (route.point) core.rateLimits.take(route.point);
        return route.handle(call);
      },
      answerFailure: (failure) => this.protocol.answerFailure(failure, route.path),
      statusOf: (reply) => reply.status,
      reset() {
        request.socket.resetAndDestroy();
        return text('');
      },
    });
  }
}

function pickRoute({ routes }: Endpoint, fields: ReadonlyMap<string, string>): Route | undefined {
  return routes.find(({ when }) => !when || fields.get(when[0]) === when[1]);
}

/** The gate's throttle. Rate limits stay 503, as in Nacos. */
function withRetryAfter(reply: Reply, { facts: { retryAfterSeconds } }: Failure): Reply {
  if (retryAfterSeconds === undefined) return reply;
  return { ...reply, status: 429, headers: ['Retry-After', String(retryAfterSeconds)] };
}

function send(response: ServerResponse, { status, contentType, body, headers = [] }: Reply): void {
  const bytes = Buffer.byteLength(body);
  if (!admitReply(response, bytes)) {
    send(response, text(busy().message, 503));
    return;
  }
  response.writeHead(status, [
    'Content-Type',
    contentType,
    'Content-Length',
    String(bytes),
    // Without it, a page could load a config as a script or a style sheet and read it that way.
    'X-Content-Type-Options',
    'nosniff',
    ...headers,
  ]);
  // While it waits for a slow reader, a string is kept both as it is and as bytes.
  response.end(bytes > uncountedBytes && typeof body === 'string' ? Buffer.from(body) : body);
}
