import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';
import { hasBody } from './http-body.ts';
import { uncountedBytes } from './memory-budget.ts';

export const maxUnfinishedHeadBytes = 64 * 1024 * 1024;
const checkIntervalMs = 500;

/**
 * Node buffers a request's head (its first line and headers) until it is complete, and limits that only per
 * connection. This limits the total: the bytes that a socket has read since its last request count as an unfinished
 * head, and connections that take the sum past the budget are closed.
 */
export function limitUnfinishedHeads(server: Server): Server {
  const readBefore = new Map<Socket, number>();
  server.on('connection', (socket: Socket) => {
    readBefore.set(socket, 0);
    socket.on('close', () => readBefore.delete(socket));
  });
  const mark = (socket: Socket, bytes: number): void => {
    if (!socket.destroyed) readBefore.set(socket, bytes);
  };
  // One function for all requests, because a held poll would keep a closure.
  function markEnd(this: IncomingMessage): void {
    mark(this.socket, this.socket.bytesRead);
  }
  server.prependListener('request', (request) => {
    if (hasBody(request)) mark(request.on('end', markEnd).socket, Infinity);
    else markEnd.call(request);
  });

  const check = (): void => {
    let total = 0;
    for (const [socket, before] of readBefore) {
      const bytes = socket.bytesRead - before;
      if (bytes > uncountedBytes && (total += bytes) > maxUnfinishedHeadBytes) socket.destroy();
    }
  };
  return server.on('listening', () => {
    const timer = setInterval(check, checkIntervalMs).unref();
    server.once('close', () => clearInterval(timer));
  });
}
