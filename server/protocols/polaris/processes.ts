import type { Client } from '../../core/clients/client.ts';
import type { Clients } from '../../core/clients/clients.ts';

/** SDKs start to watch this long after their first fetch. */
const firstWatchAfterMs = 5000;
/** In a crowd that was told of one change, all fit alike, and looking at each for each would take quadratic time. */
const enoughGoodFits = 20;
const goodFitMs = 5000;

/** The clients that sent labels from one address with one SDK, among which a call without labels has its sender. */
export class Processes {
  /** The one whose watch was credited last comes last. */
  private readonly members = new Set<Client>();
  private pruneAtSize = 0;

  constructor(private readonly clients: Clients) {}

  add(client: Client): void {
    if (this.members.size >= this.pruneAtSize) {
      for (const member of this.members) this.dropIfForgotten(member);
      this.pruneAtSize = 2 * this.members.size;
    }
    this.members.add(client);
  }

  theOnlyOnePresent(): Client | undefined {
    let found: Client | undefined;
    for (const client of this.members) {
      if (client.leftAt !== undefined) continue;
      if (found) return undefined;
      found = client;
    }
    return found;
  }

  /** A process has one watch at a time, for the files that it fetched, and renews it at once. */
  likeliestToWatch(watched: readonly string[], now: number): Client | undefined {
    let best: { client: Client; shared: number; offByMs: number } | undefined;
    let goodFits = 0;
    for (const client of this.members) {
      if (client.attachments > 0 || this.dropIfForgotten(client)) continue;
      const held = watched.flatMap((id) => client.holdings.get(id) ?? []);
      if (held.length === 0) continue;
      const hasWatched = held.some(({ reportedMd5 }) => reportedMd5 !== undefined);
      const offByMs = Math.abs(now - (hasWatched ? client.lastSeenAt : client.firstSeenAt + firstWatchAfterMs));
      if (!best || (held.length - best.shared || best.offByMs - offByMs) > 0) {
        best = { client, shared: held.length, offByMs };
      }
      if (held.length === watched.length && offByMs <= goodFitMs && ++goodFits === enoughGoodFits) break;
    }
    if (best && this.members.delete(best.client)) this.members.add(best.client);
    return best?.client;
  }

  private dropIfForgotten(client: Client): boolean {
    return this.clients.get(client.id) !== client && this.members.delete(client);
  }
}
