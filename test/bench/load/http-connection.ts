import { connect, type Socket } from 'node:net';

export interface HttpReply {
  status: number;
  /** One character per byte. The benchmark's content is ASCII. */
  body: string;
}

const readBuffer = Buffer.allocUnsafe(65_536);

/**
 * A keep-alive HTTP/1.1 connection with one request in flight. It reads the socket directly, because node:http's
 * client costs more per request than the servers being measured do.
 */
export class HttpConnection {
  #socket: Socket | undefined;
  #received = '';
  #waiting: { resolve(reply: HttpReply): void; reject(error: Error): void } | undefined;
  #closed = false;

  constructor(readonly port: number) {}

  /** Sends a complete request, connecting first if there is no connection. */
  send(request: string | Buffer): Promise<HttpReply> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error('The connection was closed.');
      this.#waiting = { resolve, reject };
      (this.#socket ??= this.#connect()).write(request);
    });
  }

  close(): void {
    this.#closed = true;
    this.#drop(new Error('The connection was closed.'));
  }

  #connect(): Socket {
    const callback = (length: number) => (this.#read(readBuffer.toString('latin1', 0, length)), true);
    const socket = connect({
      host: '127.0.0.1',
      port: this.port,
      noDelay: true,
      onread: { buffer: readBuffer, callback },
    });
    const lost = (error: Error) => this.#socket === socket && this.#drop(error);
    return socket.on('error', lost).on('end', () => lost(new Error('The server closed the connection.')));
  }

  #drop(error?: Error): void {
    this.#socket?.destroy();
    this.#socket = undefined;
    this.#received = '';
    if (error) this.#waiting?.reject(error);
  }

  #read(text: string): void {
    const received = (this.#received += text);
    const bodyStart = received.indexOf('\r\n\r\n') + 4;
    if (bodyStart < 4) return;
    const head = received.slice(0, bodyStart);
    const length = /\ncontent-length: *(\d+)/i.exec(head)?.[1];
    const body = length ? sized(received, bodyStart, Number(length)) : chunked(received, bodyStart);
    if (body === undefined) return;

    this.#received = '';
    if (/\nconnection: *close/i.test(head)) this.#drop(); // Nacos does this after every 100 requests.
    const waiting = this.#waiting;
    this.#waiting = undefined;
    waiting?.resolve({ status: Number(head.slice(9, 12)), body });
  }
}

const sized = (received: string, start: number, length: number) =>
  received.length - start < length ? undefined : received.slice(start);

function chunked(received: string, start: number): string | undefined {
  let body = '';
  for (let at = start; ;) {
    const dataStart = received.indexOf('\r\n', at) + 2;
    if (dataStart < 2) return undefined;
    const size = parseInt(received.slice(at, dataStart), 16);
    at = dataStart + size + 2;
    if (at > received.length) return undefined;
    if (!size) return body;
    body += received.slice(dataStart, dataStart + size);
  }
}
