import { isDeepStrictEqual } from 'node:util';
import { ConfdeskError } from '../../model/errors.ts';
import { matchesRule, type LabelRule } from '../../model/label-rule.ts';
import { say } from '../../model/messages/message.ts';
import type { Changes } from '../changes.ts';
import type { Client, Holding } from '../clients/client.ts';
import { checkRule } from '../configs/validation.ts';
import { Delays } from './delays.ts';

/** Each request is tested against all of them. */
const maxFaults = 100;

export type FaultEffect =
  | { readonly kind: 'delay'; readonly ms: number }
  | { readonly kind: 'status'; readonly status: 403 | 409 | 500 }
  | { readonly kind: 'drop-pushes' }
  /** Cuts the connection at each request. */
  | { readonly kind: 'reset' }
  /** Cuts gRPC connections and lets none in, while HTTP goes on. */
  | { readonly kind: 'block-grpc' };

export interface Fault {
  readonly id: number;
  readonly effect: FaultEffect;
  /** An empty rule picks every client. */
  readonly target: LabelRule;
}

/** What the active faults do to one request. */
export interface Interference {
  readonly delayMs: number;
  readonly status: 403 | 409 | 500 | undefined;
  readonly reset: boolean;
}

/** Failures injected on purpose. They live in memory only, so a restart always ends them. */
export class Faults {
  private faults: readonly Fault[] = [];
  private lastId = 0;
  private readonly cutClients = new Set<Client>();

  readonly delays: Delays;

  constructor(
    private readonly changes: Changes,
    now: () => number,
    private readonly onEnd: () => void,
  ) {
    this.delays = new Delays(now);
  }

  list(): readonly Fault[] {
    return this.faults;
  }

  /** Adding one that is already active changes nothing, so that ending it once is enough. */
  add(effect: FaultEffect, target: LabelRule = []): Fault {
    checkRule(target);
    const twin = this.faults.find((fault) => isDeepStrictEqual([fault.effect, fault.target], [effect, target]));
    if (twin) return twin;
    if (this.faults.length >= maxFaults)
      throw new ConfdeskError('too-large', say('clients.too-many-faults', { max: maxFaults }));
    const fault = { id: ++this.lastId, effect, target };
    this.faults = [...this.faults, fault];
    this.changes.mark('faults');
    return fault;
  }

  remove(id: number): void {
    this.keep(this.faults.filter((fault) => fault.id !== id));
  }

  clear(): void {
    this.keep([]);
  }

  /** Those that pick this client. */
  on(client: Client): Fault[] {
    return this.faults.filter(({ target }) => matchesRule(target, client.labels));
  }

  affects(client: Client, kind: FaultEffect['kind']): boolean {
    return this.faults.some(({ effect, target }) => effect.kind === kind && matchesRule(target, client.labels));
  }

  /** Whether the caller must close this client's gRPC connection, which is then recorded as the fault's doing. */
  blocks(client: Client): boolean {
    const blocked = this.affects(client, 'block-grpc');
    if (blocked) this.cut(client);
    return blocked;
  }

  /** Call it just before a fault closes this client's connection. */
  cut(client: Client): void {
    client.departure = 'fault';
    if (client.holdings.size > 0) this.cutClients.add(client);
  }

  /** What clients listened to when a fault cut them off, as long as that fault keeps them from coming back. */
  cutOffFrom(id: string): Holding[] {
    return [...this.cutClients].flatMap(({ holdings }) => {
      const holding = holdings.get(id);
      return holding?.listeningEnd === 'fault' ? holding : [];
    });
  }

  interference(client: Client): Interference | undefined {
    if (this.faults.length === 0) return undefined;
    const effects = this.on(client).map(({ effect }) => effect);
    return {
      delayMs: effects.reduce((sum, effect) => sum + (effect.kind === 'delay' ? effect.ms : 0), 0),
      status: effects.findLast((effect) => effect.kind === 'status')?.status,
      reset: effects.some((effect) => effect.kind === 'reset'),
    };
  }

  private keep(faults: readonly Fault[]): void {
    this.faults = faults;
    for (const client of this.cutClients) {
      if (!this.affects(client, 'block-grpc') && !this.affects(client, 'reset')) this.cutClients.delete(client);
    }
    this.delays.shorten((client) => this.interference(client)?.delayMs ?? 0);
    this.onEnd();
    this.changes.mark('faults');
  }
}
