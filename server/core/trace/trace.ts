import type { Message } from '../../model/messages/message.ts';
import type { Client } from '../clients/client.ts';
import type { Clients } from '../clients/clients.ts';
import type { Changes } from '../changes.ts';
import type { Exchange } from './exchange.ts';

/** Shared by all clients present, so that many clients keep a shorter log each. */
const exchangeBudget = 40_000;
const exchangesPerClient = { min: 4, max: 200 };
const maxRefusals = 100;

/** How many of a listen request's keys an exchange keeps. */
export const tracedKeys = 50;

export interface Refusal {
  readonly at: number;
  readonly operation: string;
  readonly address: string;
  readonly clientId?: string;
  /** A string quotes the reply that was sent. */
  readonly reason: string | Message;
  /** The host name that would have to be allowed. */
  readonly host?: string;
  /** It came from a web browser, and so from no app. */
  readonly isBrowser?: boolean;
}

/** A bounded record of what each client asked and was told. */
export class Trace {
  /** Since the start. */
  readonly totals: Record<Exchange['kind'], number> = { read: 0, listen: 0, publish: 0, remove: 0, push: 0, other: 0 };
  /** Oldest first. */
  readonly refusals: Refusal[] = [];
  private lastId = 0;

  constructor(
    private readonly clients: Clients,
    private readonly changes: Changes,
    private readonly now: () => number,
  ) {}

  /** The caller fills in what it learns, and then calls `finish`. */
  begin(client: Client, kind: Exchange['kind'], operation: string): Exchange {
    // Every field is set here so that all exchanges share one shape, which keeps the hot path fast.
    const exchange: Exchange = {
      id: ++this.lastId,
      at: this.now(),
      kind,
      operation,
      outcome: 'pending',
      status: undefined,
      durationMs: undefined,
      key: undefined,
      tag: undefined,
      md5: undefined,
      gray: undefined,
      listened: undefined,
      listenedCount: undefined,
      changed: undefined,
      heldUntil: undefined,
      note: undefined,
    };
    this.totals[kind]++;
    client.exchanges.push(exchange);
    this.trim(client);
    return exchange;
  }

  /** An outcome that the handler has set stays. */
  finish(client: Client, exchange: Exchange, status: number | undefined): void {
    exchange.status = status;
    exchange.durationMs = this.now() - exchange.at;
    if (exchange.outcome === 'pending') exchange.outcome = 'ok';
    if (exchange.outcome === 'refused') {
      const { operation, note = '' } = exchange;
      this.refuse({ operation, address: client.identity.address, clientId: client.id, reason: note });
    }
    this.changes.mark('clients');
  }

  refuse(refusal: Omit<Refusal, 'at'>): void {
    // Cloned, because a substring of the request's path would keep the whole request text in memory.
    if (this.refusals.push({ ...structuredClone(refusal), at: this.now() }) > maxRefusals) this.refusals.shift();
    this.changes.mark('clients');
  }

  /** Shortens the logs that were written while there were fewer clients. */
  sweep(): void {
    for (const client of this.clients.list()) this.trim(client);
  }

  private trim({ exchanges }: Client): void {
    const share = Math.floor(exchangeBudget / this.clients.count);
    const limit = Math.max(exchangesPerClient.min, Math.min(exchangesPerClient.max, share));
    while (exchanges.length > limit) exchanges.shift();
  }
}
