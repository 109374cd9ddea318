/**
 * gRPC straight on `node:http2`. Nacos ties every call to its TCP connection and needs to know when that
 * closes, which is the session here; it also spends a quarter less CPU on a call than grpc-js.
 */
import {
  createServer,
  type Http2Server,
  type IncomingHttpHeaders,
  type ServerHttp2Session,
  type ServerHttp2Stream,
} from 'node:http2';
import { ConfdeskError, describeFailure } from '../model/errors.ts';
import { atEndOfTurn } from './end-of-turn.ts';
import { frameMessage, FrameReader, frameStart, GrpcStatus } from './grpc-frames.ts';
import { busy, maxUnreadStreamBytes, Reservation, uncountedBytes } from './memory-budget.ts';

const windowBytes = 4 * 1024 * 1024;
const responseHeaders = { ':status': 200, 'content-type': 'application/grpc' };
const okTrailers = { 'grpc-status': String(GrpcStatus.ok) };
/** Connections that end at the next turn of the event loop, and get no more large replies until then. */
const beingCut = new WeakSet<object>();
const ignore = (): void => undefined;

/** Serves one connection's calls. Returns `false` for a method that it does not know. */
export type CallHandler = (path: string, call: GrpcCall, headers: IncomingHttpHeaders) => boolean;

export function createGrpcPort(
  maxMessageBytes: number,
  onConnection: (session: ServerHttp2Session) => CallHandler,
): Http2Server {
  const server = createServer({
    // In megabytes; the default of 10 would refuse other calls while one large config is in flight.
    maxSessionMemory: 256,
    settings: { initialWindowSize: windowBytes, maxConcurrentStreams: 1000 },
  });
  server.on('session', (session) => {
    session.setLocalWindowSize(windowBytes);
    session.on('error', ignore);
    const handle = onConnection(session);
    session.on('stream', (stream, headers) => {
      const call = new GrpcCall(stream, maxMessageBytes);
      if (!handle(headers[':path'] ?? '', call, headers)) call.fail(GrpcStatus.unimplemented, 'Unknown method');
    });
  });
  return server;
}

/** One call, unary or streaming. Writing to a call that the client has left does nothing. */
export class GrpcCall {
  private trailers: Record<string, string> = okTrailers;
  private incoming: Reservation | undefined;
  private outgoing: Reservation | undefined;
  /** Queued bytes that other calls send too. They have a reservation of their own, so `outgoing` leaves them out. */
  private sharedBytes = 0;

  constructor(
    readonly stream: ServerHttp2Stream,
    private readonly maxMessageBytes: number,
  ) {
    stream.on('error', ignore);
  }

  private get writable(): boolean {
    return !this.stream.destroyed && !this.stream.closed && !this.stream.writableEnded;
  }

  private get isBeingCut(): boolean {
    return beingCut.has(this.stream.session ?? this);
  }

  /** A listener that throws fails the call. */
  onMessage(listener: (message: Buffer) => void, maxBytes = this.maxMessageBytes): void {
    let heard = false;
    let reader: FrameReader | undefined = new FrameReader(maxBytes, (message) => {
      heard = true;
      listener(message);
    });
    this.stream.on('data', (chunk: Buffer) => {
      if (!reader) return;
      try {
        reader.push(chunk);
        if (reader.heldBytes > uncountedBytes) this.incoming ??= this.newReservation();
        if (this.incoming?.hold(reader.heldBytes) === false) throw busy();
      } catch (error) {
        reader = undefined;
        this.incoming?.end();
        this.fail(statusFor(error), describeFailure(error));
      }
    });
    this.stream.on('end', () => {
      if (!heard && !this.stream.headersSent) this.fail(GrpcStatus.internal, 'The call ended before its message did.');
    });
  }

  /** Sends the response headers, which a streaming client may wait for. */
  begin(): void {
    if (this.stream.headersSent || !this.writable) return;
    this.stream.respond(responseHeaders, { waitForTrailers: true });
    this.stream.on('wantTrailers', () => this.stream.sendTrailers(this.trailers));
  }

  /** `shared` is the message's end, which other calls send too. If it is large, it is neither copied nor counted again. */
  send(message: Uint8Array, shared?: Uint8Array): void {
    if (!this.writable) return;
    const isFarBehind = this.stream.writableLength > maxUnreadStreamBytes;
    if (isFarBehind || !this.write(message, shared)) this.cut();
  }

  /** Answers a unary call. */
  reply(message: Uint8Array, shared?: Uint8Array): void {
    if (!this.writable) return;
    if (message.length + (shared?.length ?? 0) <= uncountedBytes) {
      atEndOfTurn(() => {
        if (!this.writable) return;
        this.begin();
        this.stream.end(frameMessage(message, shared));
      });
    } else if (this.write(message, shared)) {
      this.stream.end();
    } else {
      this.fail(GrpcStatus.resourceExhausted, busy().message);
    }
  }

  fail(status: number, message: string): void {
    this.trailers = { 'grpc-status': String(status), 'grpc-message': encodeURIComponent(message.toWellFormed()) };
    if (!this.writable) return;
    if (this.stream.headersSent) this.stream.end();
    else this.stream.respond({ ...responseHeaders, ...this.trailers }, { endStream: true });
  }

  /** Returns `false` if the memory budget has no room for the message. */
  private write(message: Uint8Array, shared: Uint8Array | undefined): boolean {
    const { stream } = this;
    const apart = shared && shared.length > uncountedBytes ? shared : undefined;
    const start = apart ? frameStart(message, apart) : frameMessage(message, shared);
    const reservation = apart && new Reservation(() => this.cut(), apart);
    if (!this.admit(start.length)) return false;
    if (reservation && (this.isBeingCut || !reservation.hold(apart.length))) return false;
    this.begin();
    stream.write(start, () => {
      if (!stream.destroyed && !this.admit(0)) this.cut();
    });
    if (!reservation) return true;
    this.sharedBytes += apart.length;
    // Node calls back for a stream that was destroyed, too.
    stream.write(apart, () => {
      this.sharedBytes -= apart.length;
      reservation.end();
    });
    return true;
  }

  private admit(addedBytes: number): boolean {
    const unreadBytes = this.stream.writableLength - this.sharedBytes + addedBytes;
    if (unreadBytes > uncountedBytes) {
      if (this.isBeingCut) return false;
      this.outgoing ??= this.newReservation();
    }
    return this.outgoing?.hold(unreadBytes) ?? true;
  }

  private newReservation(): Reservation {
    const reservation = new Reservation(() => this.cut());
    this.stream.on('close', () => reservation.end());
    return reservation;
  }

  /** Ends the whole connection: a client that does not read would not take a reset of one stream either. */
  private cut(): void {
    const { session } = this.stream;
    if (!session || beingCut.has(session)) return;
    beingCut.add(session);
    // Not from within one of the session's own events, where Node can loop for ever.
    setImmediate(() => session.destroy());
  }
}

function statusFor(error: unknown): number {
  const exhausted = error instanceof ConfdeskError && (error.code === 'too-large' || error.code === 'throttled');
  return exhausted ? GrpcStatus.resourceExhausted : GrpcStatus.internal;
}
