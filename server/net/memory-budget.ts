/**
 * Each message has a size limit, but many connections could each leave one half sent or unread. So large
 * messages share one budget while they are on their way. When it runs out, messages that have stalled are cut,
 * and if that is not enough the newcomer is told to try again. Without that pressure nothing is cut, so an app
 * that is paused at a breakpoint keeps its connection.
 */
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

export const maxInFlightBytes = 256 * 1024 * 1024;
/** A client that is this far behind has stopped reading, and catches up by reconnecting. */
export const maxUnreadStreamBytes = 32 * 1024 * 1024;
/** Smaller messages are not counted, and so are served whatever the large ones do. */
export const uncountedBytes = 16 * 1024;
/** What keeping a chunk costs beyond its bytes; it matters when they arrive one by one. */
export const chunkOverheadBytes = 256;
/** A reply's progress cannot be seen, so this is longer than the 3 s that SDKs wait for one. */
export const stalledAfterMs = 5000;

/** All ports share the budget, as they share the process's memory. Ordered by last progress, oldest first. */
const reservations = new Set<Reservation>();
/** How many reservations hold each buffer, so that one sent to several clients is counted once. */
const holderCounts = new Map<object, number>();
let totalBytes = 0;

export function bytesInFlight(): number {
  return totalBytes;
}

export function busy(): ConfdeskError {
  return new ConfdeskError('throttled', say('net.busy'));
}

/** One request's, reply's or stream's share of the budget. Whoever creates one must `end` it. */
export class Reservation {
  private bytes = 0;
  private movedAt = 0;
  private readonly held: object;

  /** `cut` disconnects the client, which frees the bytes. Other reservations may hold the same `shared` bytes. */
  constructor(
    private readonly cut: () => void,
    shared?: Uint8Array,
  ) {
    this.held = shared ?? this;
  }

  /** Resizes the reservation to `bytes`. If they do not fit, it ends and this returns `false`. */
  hold(bytes: number): boolean {
    this.end();
    if (bytes <= uncountedBytes) return true;
    this.movedAt = performance.now();
    const holders = holderCounts.get(this.held) ?? 0;
    if (holders === 0) {
      if (!this.makeRoom(bytes)) return false;
      totalBytes += bytes;
    }
    this.bytes = bytes;
    holderCounts.set(this.held, holders + 1);
    reservations.add(this);
    return true;
  }

  end(): void {
    if (this.bytes === 0) return;
    const others = (holderCounts.get(this.held) ?? 1) - 1;
    if (others > 0) {
      holderCounts.set(this.held, others);
    } else {
      holderCounts.delete(this.held);
      totalBytes -= this.bytes;
    }
    this.bytes = 0;
    reservations.delete(this);
  }

  private makeRoom(bytes: number): boolean {
    for (const other of reservations) {
      if (totalBytes + bytes <= maxInFlightBytes) break;
      if (this.movedAt - other.movedAt < stalledAfterMs) return false;
      other.end();
      other.cut();
    }
    return true;
  }
}
