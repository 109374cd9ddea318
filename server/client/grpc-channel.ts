import * as http2 from 'node:http2';
import { unescape } from 'node:querystring';
import type { ConfdeskError } from '../model/errors.ts';
import { say, type Message } from '../model/messages/message.ts';
import { frameMessage, FrameReader, GrpcStatus } from '../net/grpc-frames.ts';
import {
  decodePayload,
  encodePayload,
  maxPayloadBytes,
  streamPath,
  unaryPath,
  type PayloadMetadata,
} from '../wire/nacos-payload.ts';
import { grpcPortOffset } from '../wire/nacos-ports.ts';
import { connectionFailure, unreachable } from './connection-failure.ts';
import type { LinkOptions } from './link.ts';
import { jsonObject, refusalOf } from './refusal.ts';
import { dial } from './route.ts';
import type { ServerAddress } from './server-address.ts';

/** As grpc-java's. Under HTTP/2's default of 64 KB, a large config takes a round trip for every 32 KB. */
const windowBytes = 1024 * 1024;

export type JsonBody = Readonly<Record<string, unknown>>;

export interface GrpcMessage {
  readonly type: string;
  readonly body: JsonBody;
}

const bodyOf = (json: Buffer): JsonBody => jsonObject(json.toString()) ?? {};

/** One TCP connection to a gRPC port. Nacos ties a client's listens and instances to it. */
export class GrpcChannel {
  readonly name: string;
  /** Set once the connection has ended. */
  failure: ConfdeskError | undefined;
  private readonly socket: ReturnType<typeof dial>;
  private readonly session: http2.ClientHttp2Session;
  private stream: http2.ClientHttp2Stream | undefined;
  private readonly waiting = new Set<(failure: ConfdeskError) => void>();

  constructor(
    server: ServerAddress,
    private readonly options: Pick<LinkOptions, 'network' | 'contents' | 'ca' | 'proxy'>,
    private readonly onEnd: () => void,
  ) {
    const { host, secure } = server;
    const port = server.port + grpcPortOffset;
    this.name = server.name.replace(/\d+$/, String(port));
    this.socket = dial({ host, port, secure }, options, { ALPNProtocols: ['h2'] });
    options.network?.carry(this.socket);
    this.session = http2.connect(`${secure ? 'https' : 'http'}://${this.name}`, {
      createConnection: () => this.socket,
      maxSessionMemory: 256,
      settings: { initialWindowSize: windowBytes },
    });
    this.session.once('connect', () => this.session.setLocalWindowSize(windowBytes));
    this.session.on('error', (cause) => this.close(connectionFailure(cause), cause)).on('close', () => this.close());
  }

  get localAddress(): string | undefined {
    return this.socket.localAddress;
  }

  call(type: string, body: object, metadata: PayloadMetadata, timeoutMs: number): Promise<GrpcMessage> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const stream = this.open(unaryPath, (message) => {
        settle();
        resolve(message);
      });
      const settle = (): boolean => {
        clearTimeout(timer);
        return this.waiting.delete(fail);
      };
      const fail = (failure: ConfdeskError): void => {
        settle();
        reject(failure);
      };
      const timer = setTimeout(() => {
        fail(unreachable(this, say('remotes.why.no-answer'), true));
        stream.close(http2.constants.NGHTTP2_CANCEL);
      }, timeoutMs);
      this.waiting.add(fail);
      const failOnStatus = (headers: http2.IncomingHttpHeaders): void => {
        const refusal = refusalIn(this.name, headers);
        if (refusal) fail(refusal);
      };
      stream.on('response', failOnStatus).on('trailers', failOnStatus);
      stream.on('close', () => {
        // A stream closes just before its session tells why.
        if (this.waiting.has(fail)) setImmediate(() => fail(unreachable(this, say('remotes.why.cut-off'), true)));
      });
      stream.end(frameMessage(encodePayload(type, body, metadata)));
    });
  }

  /** Opens the two-way stream, on which the server pushes. Its end is the connection's end. */
  openStream(onPush: (message: GrpcMessage) => void): void {
    this.stream = this.open(streamPath, onPush);
    this.stream.on('end', () => this.close()).on('close', () => this.close());
  }

  write(type: string, body: object, metadata?: PayloadMetadata): void {
    if (this.stream?.writable) this.stream.write(frameMessage(encodePayload(type, body, metadata)));
  }

  close(why: Message = say('remotes.why.closed'), cause?: unknown): void {
    if (this.failure) return;
    this.failure = unreachable(this, why, true, cause);
    for (const fail of this.waiting) fail(this.failure);
    // The socket, not the session: Node can loop for ever on a session destroyed within one of its own events.
    this.socket.destroy();
    this.onEnd();
  }

  private open(path: string, onMessage: (message: GrpcMessage) => void): http2.ClientHttp2Stream {
    if (this.session.closed || this.session.destroyed) this.close();
    if (this.failure) throw this.failure;
    const headers = { ':method': 'POST', ':path': path, 'content-type': 'application/grpc', te: 'trailers' };
    const frames = new FrameReader(maxPayloadBytes, (bytes) => {
      const { type, json } = decodePayload(bytes);
      onMessage({ type, body: this.options.contents?.decode(json, bodyOf) ?? bodyOf(json) });
    });
    return this.session
      .request(headers)
      .on('error', () => undefined) // The close that follows reports it.
      .on('data', (chunk: Buffer) => {
        try {
          frames.push(chunk);
        } catch {
          this.close(say('remotes.why.not-grpc'));
        }
      });
  }
}

/** A call that gRPC itself turned down, before or instead of an answer from Nacos. */
function refusalIn(server: string, headers: http2.IncomingHttpHeaders): ConfdeskError | undefined {
  const status = Number(headers['grpc-status'] ?? GrpcStatus.ok);
  if (status === GrpcStatus.ok) return undefined;
  const reason = unescape(String(headers['grpc-message'] ?? `gRPC status ${status}`));
  return refusalOf(server, status === GrpcStatus.resourceExhausted ? 429 : 503, reason);
}
