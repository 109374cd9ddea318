import type { Socket } from 'node:net';
import type { Client, ClientIdentity } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import type { Message } from '../../model/messages/message.ts';
import { addressOf } from '../../net/listen.ts';
import { busy, maxUnreadStreamBytes, Reservation } from '../../net/memory-budget.ts';
import { Params } from '../../net/params.ts';
import { toFailure } from '../failures.ts';
import { unacknowledged } from '../wire-log.ts';
import { BoltReader, BoltStatus, encodeFrame, type Frame } from './bolt-frames.ts';
import { decodeHessian, encodeHessian, type Model } from './hessian.ts';

/** As SOFARegistry 6.x. */
const ackTimeoutMs = 2000;
const nothing = Buffer.alloc(0);

/** A message for the client. Its content may have an `ending` that many clients are sent. */
export interface Outgoing {
  readonly className: string;
  readonly content: Buffer;
  readonly ending?: Buffer;
}

export const outgoing = (message: Model): Outgoing => ({ className: message.$class, content: encodeHessian(message) });

/** One SOFA client's socket, with requests in both directions. */
export class BoltConnection {
  readonly address: string;
  /** Known from the first registration on, which is the first message to name the app. */
  client: Client | undefined;
  closed = false;
  /** Since it was last heard. Counted in ticks, so that a laptop's sleep closes nothing. */
  silentMs = 0;
  private lastRequestId = 0;
  private readonly awaitingAck = new Map<number, (acknowledged: boolean) => void>();
  private readonly closeListeners: (() => void)[] = [];
  private readonly incoming = new Reservation(() => this.close());
  private readonly reader = new BoltReader((frame) => this.receive(frame));

  /** `onRequest` may throw, which closes the connection as a bad frame does. */
  constructor(
    readonly core: Core,
    private readonly socket: Socket,
    private readonly onRequest: (frame: Frame) => void,
  ) {
    this.address = addressOf(socket);
    socket.on('data', (chunk: Buffer) => this.read(chunk));
    socket.on('error', () => this.close()).on('close', () => this.close());
  }

  identify(describe: () => Pick<ClientIdentity, 'app' | 'labels'>): Client {
    if (this.client) return this.client;
    const { core, address } = this;
    const identity = { protocol: 'sofa-bolt', ip: address, address, sdk: 'sofa', sdkVersion: '', ...describe() };
    this.client = core.clients.arrive(
      `bolt:${core.now()}_${address}_${String(this.socket.remotePort)}`,
      () => identity,
    );
    core.clients.attach(this.client);
    return this.client;
  }

  /** Without a message, it says that nothing here serves such a request. */
  respond({ type, id, isHeartbeat }: Frame, message?: Outgoing): void {
    if (type === 'one-way') return;
    const status = message || isHeartbeat ? BoltStatus.success : BoltStatus.noProcessor;
    const { className = '', content = nothing } = message ?? {};
    this.write(encodeFrame({ type: 'response', id, isHeartbeat, status, className, content }));
  }

  /** Resolves with what went wrong, if anything. */
  push({ className, content, ending }: Outgoing): Promise<Message | undefined> {
    const id = (this.lastRequestId = (this.lastRequestId + 1) | 0);
    const frame = { type: 'request', id, isHeartbeat: false, timeoutMs: ackTimeoutMs, className, content } as const;
    return new Promise((resolve) => {
      const settle = (acknowledged: boolean): void => {
        clearTimeout(timer);
        this.awaitingAck.delete(id);
        resolve(acknowledged ? undefined : unacknowledged);
      };
      const timer = setTimeout(settle, ackTimeoutMs, false);
      this.awaitingAck.set(id, settle);
      if (!this.write(encodeFrame(frame, ending?.length), ending)) settle(false);
    });
  }

  onClose(listener: () => void): void {
    this.closeListeners.push(listener);
  }

  /** `departure` is why, if the client did not hang up. */
  close(departure?: Client['departure']): void {
    if (this.closed) return;
    this.closed = true;
    this.socket.destroy();
    this.incoming.end();
    for (const settle of this.awaitingAck.values()) settle(false);
    for (const listener of this.closeListeners) listener();
    if (!this.client) return;
    this.client.departure = departure;
    this.core.clients.detach(this.client, true);
  }

  private read(chunk: Buffer): void {
    const { core, address } = this;
    try {
      this.reader.push(chunk);
      if (!this.closed && !this.incoming.hold(this.reader.heldBytes)) throw busy();
    } catch (error) {
      const { reason } = toFailure(error, core.log);
      core.trace.refuse({ operation: 'Bolt', address, clientId: this.client?.id, reason });
      this.close();
    }
  }

  private receive(frame: Frame): void {
    if (this.closed) return;
    this.silentMs = 0;
    if (this.client) this.core.clients.seen(this.client);
    if (frame.type === 'response') this.awaitingAck.get(frame.id)?.(isSuccess(frame));
    else if (frame.isHeartbeat) this.respond(frame);
    else this.onRequest(frame);
  }

  /** False if nothing was sent. */
  private write(start: Buffer, ending: Buffer = nothing): boolean {
    const { socket } = this;
    if (socket.writableLength > maxUnreadStreamBytes) this.close('silent');
    const large = ending.length > 0 ? ending : start;
    const reservation = new Reservation(() => this.close('silent'), large);
    if (this.closed || !reservation.hold(large.length)) return false;
    socket.cork();
    if (large !== start) socket.write(start);
    // Node calls back for a socket that was destroyed, too.
    socket.write(large, () => reservation.end());
    socket.uncork();
    return true;
  }
}

function isSuccess({ status, content }: Frame): boolean {
  return status === BoltStatus.success && Params.ofJson(decodeHessian(content)).flag('success');
}
