/**
 * gRPC straight on `node:http2`. Nacos ties every call to its TCP connection and needs to know when that
 * closes, which is the session here; it also spends a quarter less CPU on a call than grpc-js.
 */
import { createServer, type Http2Server, type ServerHttp2Session, type ServerHttp2Stream } from 'node:http2';
import { ConfdeskError, describeFailure } from '../errors.ts';
import { frameMessage, FrameReader, GrpcStatus } from '../wire/grpc-frames.ts';

const windowBytes = 4 * 1024 * 1024;
const responseHeaders = { ':status': 200, 'content-type': 'application/grpc' };
const okTrailers = { 'grpc-status': String(GrpcStatus.ok) };
const ignore = (): void => undefined;

/** Serves one connection's calls. Returns `false` for a method that it does not know. */
export type CallHandler = (path: string, call: GrpcCall) => boolean;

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
      if (!handle(headers[':path'] ?? '', call)) call.fail(GrpcStatus.unimplemented, 'Unknown method');
    });
  });
  return server;
}

/** One call, unary or streaming. Writing to a call that the client has left does nothing. */
export class GrpcCall {
  private trailers: Record<string, string> = okTrailers;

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
    const reader = new FrameReader(maxBytes, listener);
    const onData = (chunk: Buffer): void => {
      try {
        reader.push(chunk);
      } catch (error) {
        this.stream.off('data', onData);
        const tooLarge = error instanceof ConfdeskError && error.code === 'too-large';
        this.fail(tooLarge ? GrpcStatus.resourceExhausted : GrpcStatus.internal, describeFailure(error));
      }
    };
    this.stream.on('data', onData);
  }

  /** Sends the response headers, which a streaming client may wait for. */
  begin(): void {
    if (this.stream.headersSent || !this.writable) return;
    this.stream.respond(responseHeaders, { waitForTrailers: true });
    this.stream.on('wantTrailers', () => this.stream.sendTrailers(this.trailers));
  }

  send(message: Uint8Array): void {
    this.begin();
    if (this.writable) this.stream.write(frameMessage(message));
  }

  /** Answers a unary call. */
  reply(message: Uint8Array): void {
    this.begin();
    if (this.writable) this.stream.end(frameMessage(message));
  }

  fail(status: number, message: string): void {
    this.trailers = { 'grpc-status': String(status), 'grpc-message': encodeURIComponent(message.toWellFormed()) };
    if (!this.writable) return;
    if (this.stream.headersSent) this.stream.end();
    else this.stream.respond({ ...responseHeaders, ...this.trailers }, { endStream: true });
  }
}
