import type { ServerHttp2Session } from 'node:http2';
import { isLoopback, type Peer } from '../../../core/access/access.ts';
import { Grant } from '../../../core/access/grant.ts';
import type { Client } from '../../../core/clients/client.ts';
import type { Core } from '../../../core/index.ts';
import type { GrpcCall } from '../../../net/grpc-port.ts';
import { addressOf } from '../../../net/listen.ts';
import type { Params } from '../../../net/params.ts';
import { encodePayload } from '../../../wire/nacos-payload.ts';
import { credentialsIn } from '../../credentials.ts';
import { alsoShared, type Fields } from './handler.ts';

export type PushModule = 'internal' | 'config' | 'naming';

/** One SDK's TCP connection. Unary calls carry no identity of their own; listens and pushes hang on this. */
export class Connection {
  readonly id: string;
  readonly peer: Peer;
  /** It comes from another machine. */
  readonly isVisitor: boolean;
  /** Known from the setup request on or, for a visitor, from its first good credentials. */
  client: Client | undefined;
  closed = false;
  /** Liveness sweeps since the client was last heard. Counted, not timed, so that a laptop's sleep evicts nobody. */
  silentSweeps = 0;
  private stream: GrpcCall | undefined;
  private arrive: (() => void) | undefined;
  private lastRequestId = 0;
  private readonly awaitingAck = new Map<string, (ack: Params | undefined) => void>();
  private readonly closeListeners: (() => void)[] = [];

  constructor(
    readonly core: Core,
    private readonly session: ServerHttp2Session,
    shared: boolean,
  ) {
    this.peer = { address: addressOf(session.socket) };
    this.isVisitor = shared || !isLoopback(this.peer.address);
    this.id = `${core.now()}_${this.peer.address}_${String(session.socket.remotePort)}`;
    session.on('close', () => this.close());
  }

  get isStranger(): boolean {
    return this.isVisitor && this.core.access.gate.isStranger(this.peer.address);
  }

  get isSetUp(): boolean {
    return this.stream !== undefined;
  }

  heard(): void {
    this.silentSweeps = 0;
  }

  /** SDKs send no credentials in the handshake, so a visitor's `arrive` waits for them. */
  setUp(stream: GrpcCall, arrive: () => void): void {
    this.stream = stream;
    if (this.isVisitor) this.arrive = arrive;
    else arrive();
  }

  /** Each request carries its own credentials. Throws if they are missing or wrong. */
  authenticate(headers: ReadonlyMap<string, string>): Grant {
    if (!this.isVisitor) return Grant.local;
    const credentials = credentialsIn((name) => headers.get(name.toLowerCase()));
    const grant = this.core.access.gate.authenticate(this.peer.address, credentials);
    grant.tie(this.session, () => this.close());
    const { arrive } = this;
    this.arrive = undefined;
    if (!this.closed) arrive?.();
    return grant;
  }

  register(client: Client): void {
    this.client = client;
    this.core.clients.attach(client);
  }

  /** A message that nobody acknowledges. Rust needs `headers` in every one. */
  tell(type: string, module: PushModule, fields: Fields): void {
    if (this.closed) return;
    const shared = fields[alsoShared];
    this.stream?.send(encodePayload(type, { headers: {}, module, ...fields }, undefined, shared), shared);
  }

  /** Resolves with the acknowledgement, or with nothing if none that reports success comes in time. */
  push(type: string, module: PushModule, fields: Fields, timeoutMs: number): Promise<Params | undefined> {
    if (this.closed) return Promise.resolve(undefined);
    const requestId = String(++this.lastRequestId);
    return new Promise((resolve) => {
      const settle = (ack?: Params): void => {
        clearTimeout(timer);
        this.awaitingAck.delete(requestId);
        resolve(ack);
      };
      const timer = setTimeout(settle, timeoutMs);
      this.awaitingAck.set(requestId, settle);
      this.tell(type, module, { requestId, ...fields });
    });
  }

  /** Go and Python acknowledge under the wrong type and with `success: false`, so only the code counts. */
  acknowledge(ack: Params): void {
    this.heard();
    this.awaitingAck.get(ack.raw('requestId') ?? '')?.(ack.raw('resultCode') === '200' ? ack : undefined);
  }

  onClose(listener: () => void): void {
    this.closeListeners.push(listener);
  }

  /** Cuts the socket: Python takes a cleanly ended stream as no reason to reconnect. */
  close(): void {
    if (this.closed) return;
    this.closed = true;
    // Not from within one of the session's own events: Node then loops for ever if another call has a reply queued.
    setImmediate(() => this.session.destroy());
    for (const settle of this.awaitingAck.values()) settle(undefined);
    for (const listener of this.closeListeners) listener();
    if (this.client) this.core.clients.detach(this.client, true);
  }
}
