/**
 * Each message has a size limit, but many connections could each leave one half sent or unread. So large
 * messages share one budget while they are on their way. When it runs out, transfers that have stalled are cut,
 * and if that is not enough the newcomer is told to try again. Without that pressure nothing is cut, so an app
 * that is paused at a breakpoint keeps its connection.
 */
import { ConfdeskError } from '../model/errors.ts';

export const maxInFlightBytes = 256 * 1024 * 1024;
/** Smaller messages are not counted, and so are served whatever the large ones do. */
export const uncountedBytes = 16 * 1024;
/** What keeping a chunk costs beyond its bytes; it matters when they arrive one by one. */
export const chunkOverheadBytes = 256;
/** A reply's progress cannot be seen, so this is longer than the 3 s that SDKs wait for one. */
export const stalledAfterMs = 5000;

/** The budget is one for all ports, as the process's memory is. The transfer that moved last comes last. */
const transfers = new Set<Transfer>();
/** Bytes that wait for several clients count once. */
const holderCounts = new Map<object, number>();
let totalBytes = 0;

export function bytesInFlight(): number {
  return totalBytes;
}

export function busy(): ConfdeskError {
  return new ConfdeskError('throttled', 'Too many large requests and replies are under way. Try again shortly.');
}

/** The bytes that wait in memory for one request, reply or stream. Whoever makes one must `end` it. */
export class Transfer {
  private bytes = 0;
  private movedAt = 0;
  private readonly held: object;

  /** `cut` drops the bytes and the client that they wait for. Other transfers may hold the same `shared` bytes. */
  constructor(
    private readonly cut: () => void,
    shared?: Uint8Array,
  ) {
    this.held = shared ?? this;
  }

  /** Says how many bytes wait now. If they do not fit, the transfer is ended and the answer is `false`. */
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
    transfers.add(this);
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
    transfers.delete(this);
  }

  private makeRoom(bytes: number): boolean {
    for (const other of transfers) {
      if (totalBytes + bytes <= maxInFlightBytes) break;
      if (this.movedAt - other.movedAt < stalledAfterMs) return false;
      other.end();
      other.cut();
    }
    return true;
  }
}
