import type { Grant, Need } from '../../../core/access/grant.ts';
import type { Client } from '../../../core/clients/client.ts';
import type { RatePoint } from '../../../core/faults/rate-limits.ts';
import type { Core } from '../../../core/index.ts';
import type { Exchange } from '../../../core/trace/exchange.ts';
import type { Params } from '../../../net/params.ts';
import type { SharedFields } from '../../../wire/nacos-payload.ts';
import type { Listen } from '../../listens.ts';
import type { Connection } from './connection.ts';

export interface GrpcRequest {
  readonly core: Core;
  readonly connection: Connection;
  readonly client: Client;
  readonly grant: Grant;
  readonly exchange: Exchange;
  /** Names are in lower case. */
  readonly headers: ReadonlyMap<string, string>;
  readonly body: Params;
}

/**
 * The key for a response's pre-encoded fields, such as a config's content. All clients' replies share those bytes,
 * so a large config is serialised and held in memory once, however many read it.
 */
export const alsoShared = Symbol('alsoShared');

/** A response's own fields. Never `null`, which Python and Rust refuse. */
export type Fields = Readonly<Record<string, unknown>> & { readonly [alsoShared]?: SharedFields };

export interface Handler<Input = unknown> {
  readonly request: string;
  readonly response: string;
  readonly kind: Exchange['kind'];
  readonly point?: RatePoint;
  /** Opens it to accounts on other machines; `parse` must then take every namespace through the grant. */
  readonly shared?: Need;
  /** Announced to clients in the handshake. */
  readonly ability?: string;
  /** Fields that strict SDKs need even in a failed response. */
  readonly failureFields?: Fields;
  /** The parameter check: reads the body, or throws. It changes nothing. */
  parse(body: Params, grant: Grant): Input;
  /** For a listen request: what it reports, which is recorded even if a fault stops it. */
  listens?(input: Input): Listen[];
  handle(input: Input, request: GrpcRequest): Fields | Promise<Fields>;
}

/** Ties `handle` to what `parse` returns. */
export function defineHandler<Input>(handler: Handler<Input>): Handler {
  return handler;
}

/** SDKs disagree on which of the three decides, so all are always sent. */
export const succeeded = { resultCode: 200, errorCode: 0, success: true } as const;

export function failed(errorCode: number, message: string): Fields {
  return { resultCode: 500, errorCode, success: false, message };
}
