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
import { ConfdeskError, describeFailure } from '../errors.ts';
import { frameMessage, FrameReader, GrpcStatus } from '../wire/grpc-frames.ts';
import { busy, Transfer, uncountedBytes } from '../wire/in-flight.ts';

const windowBytes = 4 * 1024 * 1024;
/** A client that is this far behind has stopped reading, and catches up by reconnecting. */
export const maxUnreadStreamBytes = 32 * 1024 * 1024;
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
  private incoming: Transfer | undefined;
  private outgoing: Transfer | undefined;

  constructor(
    readonly stream: ServerHttp2Stream,
    private readonly maxMessageBytes: number,
  ) {
    stream.on('error', ignore);
  }

  private get writable(): boolean {
    return !this.stream.destroyed && !this.stream.closed && !this.stream.writableEnded;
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
        if (reader.heldBytes > uncountedBytes) this.incoming ??= this.newTransfer();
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

  send(message: Uint8Array): void {
    this.begin();
    if (!this.writable) return;
    const { stream } = this;
    const countUnread = (): void => {
      if (!stream.destroyed && !this.admit(stream.writableLength)) this.cut();
    };
    if (stream.writableLength > maxUnreadStreamBytes) {
      this.cut();
    } else {
      stream.write(frameMessage(message), countUnread);
      countUnread();
    }
  }

  /** Answers a unary call. */
  reply(message: Uint8Array): void {
    if (!this.writable) return;
    if (this.admit(message.length)) {
      this.begin();
      this.stream.end(frameMessage(message));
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

  private admit(unreadBytes: number): boolean {
    if (unreadBytes > uncountedBytes) {
      if (beingCut.has(this.stream.session ?? this)) return false;
      this.outgoing ??= this.newTransfer();
    }
    return this.outgoing?.hold(unreadBytes) ?? true;
  }

  private newTransfer(): Transfer {
    const transfer = new Transfer(() => this.cut());
    this.stream.on('close', () => transfer.end());
    return transfer;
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
