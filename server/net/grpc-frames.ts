/** gRPC's message framing: a compression flag, a big-endian u32 length, then the message. */
import { gunzipSync } from 'node:zlib';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import { FrameSplitter } from './frame-splitter.ts';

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
export class FrameReader extends FrameSplitter {
  constructor(
    private readonly maxBytes: number,
    private readonly onMessage: (message: Buffer) => void,
  ) {
    super();
  }

  protected lengthOf(bytes: Buffer): number {
    if (bytes.length < prefixBytes) return prefixBytes;
    const declared = bytes.readUInt32BE(1);
    if (declared > this.maxBytes) throw this.tooLarge();
    return prefixBytes + declared;
  }

  protected take(bytes: Buffer, length: number): void {
    const message = bytes.subarray(prefixBytes, length);
    this.onMessage(bytes[0] === 0 ? message : this.inflate(message));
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
