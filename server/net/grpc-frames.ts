/** gRPC's message framing: a compression flag, a big-endian u32 length, then the message. */
import { gunzipSync } from 'node:zlib';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import { chunkOverheadBytes } from './memory-budget.ts';

const prefixBytes = 5;
const blankPrefix = Buffer.alloc(prefixBytes);

export const GrpcStatus = { ok: 0, resourceExhausted: 8, unimplemented: 12, internal: 13, unavailable: 14 } as const;

/** A message may come in two parts. */
export function frameMessage(message: Uint8Array, ending?: Uint8Array): Buffer {
  const frame = Buffer.concat(ending ? [blankPrefix, message, ending] : [blankPrefix, message]);
  frame.writeUInt32BE(frame.length - prefixBytes, 1);
  return frame;
}

/** The same frame without the ending, which the caller sends apart. */
export function frameStart(message: Uint8Array, ending: Uint8Array): Buffer {
  const frame = frameMessage(message);
  frame.writeUInt32BE(message.length + ending.length, 1);
  return frame;
}

/** Finds the messages in a stream's chunks. `push` throws as soon as a prefix declares too many bytes. */
export class FrameReader {
  private chunks: Buffer[] = [];
  private size = 0;
  private needed = prefixBytes;

  constructor(
    private readonly maxBytes: number,
    private readonly onMessage: (message: Buffer) => void,
  ) {}

  /** The memory that an unfinished message takes. */
  get heldBytes(): number {
    return this.size + this.chunks.length * chunkOverheadBytes;
  }

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size < this.needed) return;

    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    this.needed = prefixBytes;
    while (rest.length >= prefixBytes) {
      const end = prefixBytes + rest.readUInt32BE(1);
      if (end - prefixBytes > this.maxBytes) throw this.tooLarge();
      if (rest.length < end) {
        this.needed = end;
        break;
      }
      const message = rest.subarray(prefixBytes, end);
      this.onMessage(rest[0] === 0 ? message : this.inflate(message));
      rest = rest.subarray(end);
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.size = rest.length;
  }

  private inflate(message: Buffer): Buffer {
    try {
      return gunzipSync(message, { maxOutputLength: this.maxBytes });
    } catch (error) {
      throw error instanceof RangeError ? this.tooLarge() : error;
    }
  }

  private tooLarge(): ConfdeskError {
    return new ConfdeskError('too-large', say('net.message-too-large', { maxBytes: this.maxBytes }));
  }
}
