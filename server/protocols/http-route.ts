import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Peer } from '../core/access/access.ts';
import type { Grant, Need } from '../core/access/grant.ts';
import type { Client } from '../core/clients/client.ts';
import type { RatePoint } from '../core/faults/rate-limits.ts';
import type { Core } from '../core/index.ts';
import type { Exchange } from '../core/trace/exchange.ts';
import type { Params } from '../net/params.ts';
import type { Listen } from './listens.ts';

export interface HttpCall {
  readonly core: Core;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly peer: Peer;
  readonly grant: Grant;
  /** The query string and the form body together. */
  readonly params: Params;
  /** Only for routes with `rawBody`. */
  readonly body: Buffer;
}

export interface ClientCall extends HttpCall {
  readonly client: Client;
  readonly exchange: Exchange;
}

export interface Reply {
  readonly status: number;
  readonly contentType: string;
  readonly body: string | Uint8Array;
  /** Names and values in turn. */
  readonly headers?: readonly string[];
}

interface RouteBase {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  /** A query or form parameter that picks this route among those of the same path. */
  readonly when?: readonly [name: string, value: string];
  /** The body is not a form, whatever its content type says. */
  readonly rawBody?: { readonly maxBytes: number };
  /** Set on a GET that changes state, which an image on a web page could otherwise trigger. */
  readonly changesState?: boolean;
  /** Set on a GET that holds no data, so that a link on any web page may lead to it. */
  readonly takesLinks?: boolean;
  /**
   * Opens the route to accounts on other machines; the handler must then take every namespace through the call's
   * grant. A `login` route gets its callers unchecked.
   */
  readonly shared?: Need | 'login';
}

/** Authorised, traced under its client, and subject to faults. */
export interface ClientRoute extends RouteBase {
  readonly open?: false;
  readonly kind?: Exchange['kind'];
  readonly point?: RatePoint;
  /** For a listen route: what the request reports, which is recorded even if a fault stops it. */
  listens?(call: ClientCall): Listen[];
  handle(call: ClientCall): Reply | Promise<Reply>;
}

/** Login and health: the caller is not listed as a client. */
export interface OpenRoute extends RouteBase {
  readonly open: true;
  handle(call: HttpCall): Reply | Promise<Reply>;
}

export type Route = ClientRoute | OpenRoute;

export function shared(need: Need, routes: readonly Route[]): Route[] {
  return routes.map((route) => ({ ...route, shared: need }));
}

export const plainText = 'text/plain;charset=UTF-8';
export const jsonText = 'application/json;charset=UTF-8';

export function text(body: string, status = 200): Reply {
  return { status, contentType: plainText, body };
}

export function json(value: unknown, status = 200): Reply {
  return { status, contentType: jsonText, body: JSON.stringify(value) };
}

export function header({ request }: Pick<HttpCall, 'request'>, lowerCaseName: string): string | undefined {
  const value = request.headers[lowerCaseName];
  return typeof value === 'string' && value !== '' ? value : undefined;
}
