import type { IncomingMessage, ServerResponse } from 'node:http';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import { busy, chunkOverheadBytes, Reservation, uncountedBytes } from './memory-budget.ts';

export function hasBody({ headers }: IncomingMessage): boolean {
  return headers['transfer-encoding'] !== undefined || (headers['content-length'] ?? '0') !== '0';
}

/** Refuses as soon as the declared or the counted size passes the limit, or the server has no room for it. */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const reservation = new Reservation(() => request.destroy(busy()));
    const onData = (chunk: Buffer): void => {
      size += chunk.length;
      chunks.push(chunk);
      if (size > maxBytes) refuse(tooLarge(maxBytes));
      else if (!reservation.hold(size + chunks.length * chunkOverheadBytes)) refuse(busy());
    };
    const onEnd = (): void => {
      const [first] = chunks;
      letGo();
      resolve(first?.length === size ? first : Buffer.concat(chunks));
    };
    const onError = (cause: Error): void => refuse(new ConfdeskError('invalid', say('net.cut-off'), {}, { cause }));
    const refuse = (reason: ConfdeskError): void => {
      letGo();
      reject(reason);
    };
    // A held poll keeps its request, and would keep the body through these listeners.
    const letGo = (): void => {
      request.off('data', onData).off('end', onEnd).off('error', onError);
      reservation.end();
    };
    if (Number(request.headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
    request.on('data', onData).on('end', onEnd).on('error', onError);
  });
}

/** Counts a reply as in flight until the client has taken it. Says whether there is room. */
export function admitReply(response: ServerResponse, bytes: number, shared?: Uint8Array): boolean {
  if (bytes <= uncountedBytes) return true;
  const { socket } = response.req;
  if (socket.destroyed) return false;
  const reservation = new Reservation(() => socket.destroy(), shared);
  if (!reservation.hold(bytes)) return false;
  // A reply that waits behind another on its connection is not told when that closes.
  const end = (): void => {
    reservation.end();
    socket.off('close', end);
  };
  response.on('close', end);
  if (!response.socket) socket.setMaxListeners(0).on('close', end);
  return true;
}

function tooLarge(maxBytes: number): ConfdeskError {
  return new ConfdeskError('too-large', say('net.body-too-large', { maxBytes }), { maxBytes });
}
