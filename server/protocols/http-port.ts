import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { isLoopback, type Peer } from '../core/access/access.ts';
import { Grant } from '../core/access/grant.ts';
import type { Client } from '../core/clients/client.ts';
import type { Core } from '../core/index.ts';
import { ConfdeskError } from '../model/errors.ts';
import type { Message } from '../model/messages/message.ts';
import { parseForm, parseQuery } from '../net/form.ts';
import { hasBody, readBody } from '../net/http-body.ts';
import { addressOf } from '../net/listen.ts';
import { Params } from '../net/params.ts';
import { limitUnfinishedHeads } from '../net/unfinished-heads.ts';
import { refuseHost, refusePage, type BrowserRefusal } from './browser-guard.ts';
import { toFailure, type Failure } from './failures.ts';
import { Endpoints, type Endpoint } from './http-endpoints.ts';
import { sendReply } from './http-reply.ts';
import { text, type ClientCall, type ClientRoute, type Reply, type Route } from './http-route.ts';
import { admit, readLogin } from './http-visitors.ts';
import type { Listen } from './listens.ts';
import { serveCall, type CallSteps } from './serve-call.ts';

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
  /** The paths of routes that a request's path may also stand for. Asked only if no route has that path itself. */
  aliasesOf?(path: string): string[];
  identify(request: IncomingMessage, peer: Peer, grant: Grant): Client;
  answerFailure(failure: Failure, path: string): Reply;
}

/** What every protocol's HTTP port does around its routes: guard, parse, authorise, trace, inject faults. */
export function createHttpPort(core: Core, protocol: HttpProtocol, shared = false): Server {
  const port = {
    core,
    protocol,
    shared,
    endpoints: new Endpoints(protocol.routes, (path) => protocol.aliasesOf?.(path) ?? []),
  };
  const maxHeaderSize = shared ? maxSharedHeadBytes : maxHeadBytes;
  const options = { maxHeaderSize, keepAliveTimeout: shared ? sharedKeepAliveMs : 0, requireHostHeader: false };
  const server = createServer(options, (request, response) => new Arrival(port, request, response).serve());
  return limitUnfinishedHeads(server);
}

interface Port {
  readonly core: Core;
  readonly protocol: HttpProtocol;
  readonly shared: boolean;
  readonly endpoints: Endpoints;
}

/** One request on its way to a route. A read is served in one synchronous step, which spares it its promises. */
class Arrival {
  private readonly path: string;
  private readonly query: string;
  private readonly methods: ReadonlyMap<string, Endpoint> | undefined;
  private readonly endpoint: Endpoint | undefined;
  private readonly peer: Peer;
  private readonly isVisitor: boolean;
  private readonly fields = new Map<string, string>();
  private grant: Grant;
  private body: Buffer = noBody;

  constructor(
    private readonly port: Port,
    private readonly request: IncomingMessage,
    private readonly response: ServerResponse,
  ) {
    const { url = '', method = '' } = request;
    const queryStart = url.indexOf('?');
    this.path = queryStart < 0 ? url : url.slice(0, queryStart);
    this.query = url.slice(this.path.length + 1);
    this.methods = port.endpoints.at(this.path);
    this.endpoint = this.methods?.get(method);
    this.peer = { address: addressOf(request.socket) };
    this.isVisitor = port.shared || !isLoopback(this.peer.address);
    this.grant = this.isVisitor ? Grant.none : Grant.local;
  }

  serve(): void {
    try {
      const reply = this.answer();
      if (reply instanceof Promise) {
        reply.then((settled) => sendReply(this.response, settled)).catch((error: unknown) => this.fail(error));
      } else {
        sendReply(this.response, reply);
      }
    } catch (error) {
      this.fail(error);
    }
  }

  private answer(): Reply | Promise<Reply> {
    const { request, endpoint, isVisitor } = this;
    const refusal = this.refuseBrowser(refusePage(request.headers, endpoint)) ?? this.checkHost();
    if (refusal) return refusal;
    parseQuery(this.query, this.fields);
    if (isVisitor) return this.admitVisitor().then(() => this.checkHost() ?? this.route());
    if (!endpoint || !hasBody(request)) return this.route();
    const rawBody = endpoint.pick(this.fields)?.rawBody;
    if (!rawBody) return this.readForm().then(() => this.route());
    return readBody(request, rawBody.maxBytes).then((body) => {
      this.body = body;
      return this.route();
    });
  }

  private checkHost(): Reply | undefined {
    if (!this.grant.isLocal && !this.grant.isForNetwork) return undefined;
    return this.refuseBrowser(refuseHost(this.port.core.access, this.request.headers, this.endpoint));
  }

  private refuseBrowser(refusal: BrowserRefusal | undefined): Reply | undefined {
    return refusal && this.refuse(text(refusal.reason, 403), refusal.reason, refusal.host);
  }

  private async readForm(maxBytes = maxFormBytes): Promise<void> {
    const { request, fields } = this;
    const body = await readBody(request, maxBytes);
    if (!/^multipart\/form-data/i.test(request.headers['content-type'] ?? '')) parseForm(body, fields);
    else await (await import('../net/upload.ts')).parseMultipartForm(request.headers, body, fields);
  }

  private async admitVisitor(): Promise<void> {
    const { request, endpoint, fields } = this;
    const byQuery = endpoint?.pick(fields);
    const readForm = (maxBytes?: number): Promise<void> => this.readForm(maxBytes);
    const hasForm = endpoint && !byQuery?.rawBody && hasBody(request);
    const visit = { request, address: this.peer.address, fields, readForm: hasForm ? readForm : undefined };
    if (byQuery?.shared === 'login') await readLogin(visit);
    else this.grant = await admit(this.port.core.access.gate, visit);
  }

  private route(): Reply | Promise<Reply> {
    const { request, response, endpoint, fields, peer, grant, body } = this;
    const route = endpoint?.pick(fields);
    if (!endpoint || !route) return this.refuseUnknown();
    if (route.shared !== 'login') grant.require(route.shared);
    const params = new Params((name) => fields.get(name));
    const { core, protocol } = this.port;
    if (route.open) return route.handle({ core, request, response, peer, grant, params, body });
    const client = protocol.identify(request, peer, grant);
    client.account = grant.username;
    const exchange = core.trace.begin(client, route.kind ?? 'other', endpoint.operation);
    const call: ClientCall = { core, request, response, peer, grant, params, body, client, exchange };
    return serveCall(call, new RouteSteps(protocol, route, call));
  }

  private refuseUnknown(): Reply {
    const reason = this.methods
      ? `${this.request.method ?? ''} is not served at this path with these parameters.`
      : 'Nothing is served at this path.';
    // A browser asks for its icon after any address typed into it.
    if (this.path === '/favicon.ico') return text(reason, 404);
    return this.refuse(text(reason, this.methods ? 405 : 404), reason);
  }

  private fail(error: unknown): void {
    const { core, protocol } = this.port;
    try {
      const failure = toFailure(error, core.log);
      // Reading on through an oversized body would only delay the answer.
      if (error instanceof ConfdeskError && !this.request.complete) this.response.shouldKeepAlive = false;
      const reply = withRetryAfter(protocol.answerFailure(failure, this.path), failure);
      sendReply(this.response, this.refuse(reply, failure.reason));
    } catch (unsent) {
      core.log('A reply could not be sent.', unsent);
      this.response.destroy();
    }
  }

  private refuse(reply: Reply, reason: string | Message, host?: string): Reply {
    const operation = `${this.request.method ?? ''} ${this.path.slice(0, 200)}`;
    const isBrowser = this.request.headers['user-agent']?.startsWith('Mozilla/');
    // A peer that has not logged in is kept out of the trace, and its connection is closed.
    if (this.grant === Grant.none) this.response.shouldKeepAlive = false;
    else this.port.core.trace.refuse({ operation, address: this.peer.address, reason, host, isBrowser });
    return reply;
  }
}

/** A class, because a held poll keeps it, and closures would take more memory. */
class RouteSteps implements CallSteps<Reply> {
  constructor(
    private readonly protocol: HttpProtocol,
    private readonly route: ClientRoute,
    private readonly call: ClientCall,
  ) {}

  run(): Reply | Promise<Reply> {
    if (this.route.point) this.call.core.rateLimits.take(this.route.point);
    return this.route.handle(this.call);
  }

  listens(): Listen[] | undefined {
    return this.route.listens?.(this.call);
  }

  answerFailure(failure: Failure): Reply {
    return this.protocol.answerFailure(failure, this.route.path);
  }

  statusOf(reply: Reply): number {
    return reply.status;
  }

  reset(): Reply {
    this.call.request.socket.resetAndDestroy();
    return text('');
  }
}

/** The gate's throttle. Rate limits stay 503, as in Nacos. */
function withRetryAfter(reply: Reply, { facts: { retryAfterSeconds } }: Failure): Reply {
  if (retryAfterSeconds === undefined) return reply;
  return { ...reply, status: 429, headers: ['Retry-After', String(retryAfterSeconds)] };
}
