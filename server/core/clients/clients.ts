import { isDeepStrictEqual } from 'node:util';
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import type { Changes } from '../changes.ts';
import { Client, Holding, type ClientIdentity, type ListeningEnd } from './client.ts';

/** How long a client without a connection or a held poll still counts as present. */
const silenceMs = 45_000;
/** An app that failed to start is gone at once, but its lookups are what the user needs to see. */
const departedKeptMs = 30 * 60_000;
const maxDeparted = 200;
const maxClients = 20_000;
export const maxUnlistenedHoldings = 2000;
/** Keys of polls that have ended, which count as listened to until the next poll is overdue. */
export const maxLapsingHoldings = 20_000;
/** Across all clients. It is above the hub's limit on watches, whose holdings cannot be forgotten. */
const defaultHoldingLimits = { total: 600_000, countedEvery: 20_000 };
export type HoldingLimits = Readonly<typeof defaultHoldingLimits>;

const nobody: ReadonlySet<Holding> = new Set();

export function simulatedClientId(simulatedId: string): string {
  return `sim:${simulatedId}`;
}

/** Who is connected, and who listens to what. */
export class Clients {
  private readonly present = new Map<string, Client>();
  private readonly departed = new Map<string, Client>();
  private readonly listeners = new Map<string, Set<Holding>>();
  private arrivals = 0;
  private makeRoomAt = maxClients;
  private uncountedHoldings = 0;

  constructor(
    private readonly changes: Changes,
    private readonly now: () => number,
    private readonly limits: HoldingLimits = defaultHoldingLimits,
  ) {}

  get count(): number {
    return this.present.size;
  }

  get(id: string): Client | undefined {
    return this.present.get(id) ?? this.departed.get(id);
  }

  /** Present clients first, then those that left recently. */
  list(): Client[] {
    return [...this.present.values(), ...this.departed.values()];
  }

  listenersOf(key: ConfigKey): ReadonlySet<Holding> {
    return this.listeners.get(keyId(key)) ?? nobody;
  }

  /** Finds or admits the client behind a request. `describe` runs only for one that is not present. */
  arrive(id: string, describe: () => ClientIdentity): Client {
    let client = this.present.get(id);
    if (!client) {
      if (this.present.size >= this.makeRoomAt) this.makeRoom();
      // Cloned, because a substring of a header would keep the whole request text in memory.
      const identity = structuredClone(describe());
      client = this.departed.get(id);
      if (!client || !isDeepStrictEqual(client.identity, identity)) {
        client = new Client(id, identity, this.now(), ++this.arrivals);
      }
      this.departed.delete(id);
      client.leftAt = client.departure = undefined;
      client.arrivedAt = this.now();
      this.present.set(id, client);
    }
    this.seen(client);
    return client;
  }

  seen(client: Client): void {
    client.lastSeenAt = this.now();
    this.changes.mark('clients');
  }

  /** Keeps the client present while a connection or poll is open. Pair it with `detach`. */
  attach(client: Client): void {
    client.attachments++;
  }

  /** `hungUp` says that the client closed it, and so is gone unless it has another open. */
  detach(client: Client, hungUp: boolean): void {
    this.seen(client);
    if (--client.attachments === 0 && hungUp) this.depart(client, 'left');
  }

  rename(client: Client, nickname: string): void {
    client.nickname = nickname;
    this.changes.mark('clients');
  }

  /** Drops the record of a client that has nothing open. */
  forget(id: string): void {
    const client = this.present.get(id);
    if (client?.attachments === 0) this.depart(client, 'left');
    this.departed.delete(id);
    this.changes.mark('clients');
  }

  holding(client: Client, key: ConfigKey, id: string): Holding {
    let holding = client.holdings.get(id);
    if (holding) return holding;
    if (client.holdings.size >= client.sweepAtHoldings) this.sweepHoldings(client, this.now());
    if (++this.uncountedHoldings >= this.limits.countedEvery) this.trimHoldings();
    client.holdings.set(id, (holding = new Holding(client, keyOf(key), id)));
    return holding;
  }

  startListening(holding: Holding): void {
    if (holding.listening) return;
    holding.listening = true;
    holding.listeningSince = this.now();
    holding.listeningEnd = undefined;
    // Changes made while it did not listen were not recorded, so nothing from before explains a lag.
    holding.changedOrder = holding.client.nextOrder();
    holding.notice = undefined;
    this.listeners.set(holding.keyId, (this.listeners.get(holding.keyId) ?? new Set<Holding>()).add(holding));
    this.changes.mark('clients');
  }

  stopListening(holding: Holding, end: ListeningEnd): void {
    if (!holding.listening) return;
    holding.listening = false;
    holding.listeningEnd = end;
    holding.pollsAway = 0;
    const others = this.listeners.get(holding.keyId);
    if (others?.delete(holding) && others.size === 0) this.listeners.delete(holding.keyId);
    this.changes.mark('clients');
  }

  /** Notices silent clients and abandoned keys, and bounds what is remembered. */
  sweep(): void {
    const now = this.now();
    for (const client of this.present.values()) {
      if (client.attachments + client.delayed === 0 && now - client.lastSeenAt > silenceMs)
        this.depart(client, 'silent');
      else this.sweepHoldings(client, now);
    }
    for (const client of this.departed.values()) {
      if (now - (client.leftAt ?? 0) > departedKeptMs) this.forget(client.id);
    }
  }

  /** The newest stay: an app's latest lookups are those that the user is asking about. */
  private sweepHoldings(client: Client, now: number): void {
    let lapsing = 0;
    let unlistened = 0;
    for (const holding of [...client.holdings.values()].reverse()) {
      if (now - holding.awaySince > departedKeptMs) holding.pollsAway = 0;
      if (holding.watchers > 0) continue;
      // Its next poll may be among the delayed requests.
      if (client.delayed > 0) holding.unwatchedAt = now;
      if (holding.listening && (now - holding.unwatchedAt > silenceMs || ++lapsing > maxLapsingHoldings)) {
        this.stopListening(holding, 'silent');
      }
      if (!holding.listening && ++unlistened > maxUnlistenedHoldings) client.holdings.delete(holding.keyId);
    }
    client.sweepAtHoldings = 2 * Math.max(client.holdings.size, maxUnlistenedHoldings);
  }

  /** Evicts the oldest keys of the clients that hold the most, so that a flood from others does not evict an app's. */
  private trimHoldings(): void {
    this.uncountedHoldings = 0;
    const clients = this.list();
    let excess = clients.reduce((sum, { holdings }) => sum + holdings.size, 0) - this.limits.total;
    if (excess <= 0) return;
    for (const { holdings } of clients.sort((a, b) => b.holdings.size - a.holdings.size)) {
      for (const holding of holdings.values()) {
        if (holding.watchers > 0) continue;
        this.stopListening(holding, 'silent');
        holdings.delete(holding.keyId);
        if (--excess === 0) return;
      }
    }
  }

  private makeRoom(): void {
    for (const client of this.present.values()) {
      if (client.attachments === 0) this.depart(client, 'silent');
    }
    // If every client is connected none can be evicted, and searching at each arrival would take quadratic time.
    this.makeRoomAt = Math.max(maxClients, this.present.size + 1000);
  }

  private depart(client: Client, how: 'left' | 'silent'): void {
    if (this.present.get(client.id) !== client) return;
    this.present.delete(client.id);
    client.leftAt = this.now();
    client.departure ??= how;
    for (const holding of client.holdings.values()) this.stopListening(holding, client.departure);
    this.sweepHoldings(client, client.leftAt);
    this.departed.set(client.id, client);
    for (const oldest of this.departed.keys()) {
      if (this.departed.size <= maxDeparted) break;
      this.departed.delete(oldest);
    }
    this.changes.mark('clients');
  }
}
