import { connect, type Socket } from 'node:net';

export interface StreamListener {
  data(chunk: Buffer): void;
  ended(): void;
}

const Frame = { data: 0, headers: 1, reset: 3, settings: 4, ping: 6, windowUpdate: 8 };
const Flag = { endStream: 1, ack: 1, endHeaders: 4 };
const frameHeadBytes = 9;
const maxFrameBytes = 16_384;
const firstWindowBytes = 65_535;
const windowBytes = 2 ** 30;
const preface = Buffer.from('PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n');
const readBuffer = Buffer.allocUnsafe(65_536);

/**
 * POST streams over cleartext HTTP/2. It reads the socket directly, because node:http2's client costs more per call
 * than the servers being measured do. Reply headers are skipped, and requests must be small enough to need no flow
 * control.
 */
export class Http2Connection {
  readonly #socket: Socket;
  readonly #streams = new Map<number, StreamListener>();
  /** The header fields in the server's HPACK table, newest first. */
  readonly #indexed: string[] = [];
  #nextStreamId = 1;
  #unsent: Buffer[] = [];
  #partialFrame = Buffer.alloc(0);
  #usedWindow = 0;

  constructor(port: number) {
    const callback = (length: number) => (this.#read(readBuffer.subarray(0, length)), true);
    this.#socket = connect({ host: '127.0.0.1', port, noDelay: true, onread: { buffer: readBuffer, callback } });
    this.#socket.on('error', () => undefined).on('close', () => [...this.#streams.keys()].map(this.#end, this));
    this.#socket.write(preface);
    const initialWindowSize = Buffer.from([0, 4]);
    this.#send(Frame.settings, 0, 0, Buffer.concat([initialWindowSize, uint32(windowBytes)]));
    this.#send(Frame.windowUpdate, 0, 0, uint32(windowBytes));
  }

  /** Returns the stream's id. A field is its name and its value, joined by a space. */
  open(fields: readonly string[], listener: StreamListener): number {
    if (this.#socket.destroyed) throw new Error('The connection was closed.');
    const id = this.#nextStreamId;
    this.#nextStreamId += 2;
    this.#streams.set(id, listener);
    this.#send(Frame.headers, Flag.endHeaders, id, Buffer.from(fields.map(this.#packed, this).join(''), 'latin1'));
    return id;
  }

  write(id: number, bytes: Buffer, isLast = false): void {
    if (bytes.length > firstWindowBytes) throw new Error(`A request of ${bytes.length} bytes needs flow control.`);
    for (let start = 0; start < bytes.length; start += maxFrameBytes) {
      const end = start + maxFrameBytes;
      this.#send(Frame.data, isLast && end >= bytes.length ? Flag.endStream : 0, id, bytes.subarray(start, end));
    }
  }

  close(): void {
    this.#socket.destroy();
  }

  /** As SDKs do it: spelled out the first time, and one byte after that. */
  #packed(field: string): string {
    const [firstDynamicIndex, position] = [62, this.#indexed.indexOf(field)];
    if (position >= 0) return String.fromCharCode(0x80 | (firstDynamicIndex + position));
    this.#indexed.unshift(field);
    return field.split(' ').reduce((packed, text) => packed + String.fromCharCode(text.length) + text, '\x40');
  }

  #send(type: number, flags: number, id: number, payload: Buffer): void {
    const head = Buffer.allocUnsafe(frameHeadBytes);
    head.writeUInt32BE((payload.length << 8) | type);
    head[4] = flags;
    head.writeUInt32BE(id, 5);
    if (this.#unsent.length === 0) setImmediate(() => this.#socket.write(Buffer.concat(this.#unsent.splice(0))));
    this.#unsent.push(head, payload);
  }

  #read(chunk: Buffer): void {
    // A copy, because the next read overwrites the chunk.
    let rest = Buffer.concat([this.#partialFrame, chunk]);
    while (rest.length >= frameHeadBytes) {
      const end = frameHeadBytes + rest.readUIntBE(0, 3);
      if (rest.length < end) break;
      this.#take(rest[3]!, rest[4]!, rest.readUInt32BE(5), rest.subarray(frameHeadBytes, end));
      rest = rest.subarray(end);
    }
    this.#partialFrame = rest;
  }

  #take(type: number, flags: number, id: number, payload: Buffer): void {
    if (type === Frame.data) {
      this.#streams.get(id)?.data(payload);
      if ((this.#usedWindow += payload.length) > windowBytes / 2) {
        this.#send(Frame.windowUpdate, 0, 0, uint32(this.#usedWindow));
        this.#usedWindow = 0;
      }
    }
    if (type === Frame.reset || (type <= Frame.headers && flags & Flag.endStream)) this.#end(id);
    else if (type === Frame.settings && !(flags & Flag.ack)) this.#send(type, Flag.ack, 0, Buffer.alloc(0));
    else if (type === Frame.ping && !(flags & Flag.ack)) this.#send(type, Flag.ack, 0, payload);
  }

  #end(id: number): void {
    this.#streams.get(id)?.ended();
    this.#streams.delete(id);
  }
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
