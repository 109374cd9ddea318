/** SOFABolt's framing, protocol 1: a fixed head, then a Java class name, a header that nobody uses, and the content. */
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { FrameSplitter } from '../../net/frame-splitter.ts';

export const maxFrameBytes = 1024 * 1024;
export const BoltStatus = { success: 0, noProcessor: 6 } as const;

const protocol = 1;
const hessianCodec = 1;
const types = ['response', 'request', 'one-way'] as const;
const Command = { heartbeat: 0, request: 1, response: 2 } as const;
/** A request's head holds a timeout of four bytes where a response's holds a status of two. */
const headBytes = { response: 20, request: 22, 'one-way': 22 } as const;
/** Every head ends with the lengths of the class name (u16), the header (u16) and the content (u32). */
const lengthsBytes = 8;

export interface FrameHead {
  readonly type: (typeof types)[number];
  /** Each side numbers its own requests. */
  readonly id: number;
  readonly isHeartbeat: boolean;
  /** Of a response. */
  readonly status?: number;
  /** Of a request. */
  readonly timeoutMs?: number;
  readonly className: string;
}

export interface Frame extends FrameHead {
  readonly content: Buffer;
}

/** `endingBytes` more of the content are sent apart by the caller. */
export function encodeFrame(frame: Frame, endingBytes = 0): Buffer {
  const { type, id, isHeartbeat, status = BoltStatus.success, timeoutMs = -1, className, content } = frame;
  const head = headBytes[type];
  const classBytes = Buffer.byteLength(className);
  const bytes = Buffer.allocUnsafe(head + classBytes + content.length);
  bytes[0] = protocol;
  bytes[1] = types.indexOf(type);
  bytes.writeUInt16BE(isHeartbeat ? Command.heartbeat : commandOf(type), 2);
  bytes[4] = 1;
  bytes.writeInt32BE(id, 5);
  bytes[9] = hessianCodec;
  if (type === 'response') bytes.writeUInt16BE(status, 10);
  else bytes.writeInt32BE(timeoutMs, 10);
  bytes.writeUInt16BE(classBytes, head - lengthsBytes);
  bytes.writeUInt16BE(0, head - 6);
  bytes.writeUInt32BE(content.length + endingBytes, head - 4);
  bytes.write(className, head);
  content.copy(bytes, head + classBytes);
  return bytes;
}

/** `push` throws as soon as a head is malformed or declares too many bytes. */
export class BoltReader extends FrameSplitter {
  constructor(
    private readonly onFrame: (frame: Frame) => void,
    private readonly maxBytes = maxFrameBytes,
  ) {
    super();
  }

  protected lengthOf(bytes: Buffer): number {
    if (bytes[0] !== protocol) throw notBolt();
    if (bytes.length < 2) return 2;
    const head = headBytes[typeOf(bytes)];
    if (bytes.length < head) return head;
    const length =
      head + bytes.readUInt16BE(head - lengthsBytes) + bytes.readUInt16BE(head - 6) + bytes.readUInt32BE(head - 4);
    if (length > this.maxBytes)
      throw new ConfdeskError('too-large', say('net.message-too-large', { maxBytes: this.maxBytes }));
    return length;
  }

  protected take(bytes: Buffer, length: number): void {
    const type = typeOf(bytes);
    const head = headBytes[type];
    const command = bytes.readUInt16BE(2);
    const isHeartbeat = command === Command.heartbeat;
    const content = bytes.subarray(length - bytes.readUInt32BE(head - 4), length);
    if (!isHeartbeat && command !== commandOf(type)) throw notBolt();
    if (content.length > 0 && bytes[9] !== hessianCodec)
      throw new ConfdeskError('invalid', say('services.sofa-not-hessian'));
    this.onFrame({
      type,
      id: bytes.readInt32BE(5),
      isHeartbeat,
      status: type === 'response' ? bytes.readUInt16BE(10) : undefined,
      timeoutMs: type === 'response' ? undefined : bytes.readInt32BE(10),
      className: bytes.toString('utf8', head, head + bytes.readUInt16BE(head - lengthsBytes)),
      content,
    });
  }
}

function commandOf(type: FrameHead['type']): number {
  return type === 'response' ? Command.response : Command.request;
}

function typeOf(bytes: Buffer): FrameHead['type'] {
  const type = types[bytes.readUInt8(1)];
  if (!type) throw notBolt();
  return type;
}

function notBolt(): ConfdeskError {
  return new ConfdeskError('invalid', say('services.sofa-not-bolt'));
}
