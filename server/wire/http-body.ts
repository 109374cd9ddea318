import type { IncomingMessage } from 'node:http';
import { ConfdeskError } from '../errors.ts';

export function hasBody({ headers }: IncomingMessage): boolean {
  return headers['transfer-encoding'] !== undefined || (headers['content-length'] ?? '0') !== '0';
}

/** Refuses as soon as the declared or the counted size passes the limit. */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => {
      chunks.length = 0;
      reject(new ConfdeskError('too-large', `The request body is larger than ${maxBytes} bytes.`, { maxBytes }));
    };
    if (Number(request.headers['content-length']) > maxBytes) {
      refuse();
      return;
    }
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) refuse();
      else chunks.push(chunk);
    });
    request.on('end', () => {
      const [first] = chunks;
      resolve(first?.length === size ? first : Buffer.concat(chunks));
      // A held poll keeps its request, and with it these listeners.
      chunks.length = 0;
    });
    request.on('error', (cause) => reject(new ConfdeskError('invalid', 'The request was cut off.', {}, { cause })));
  });
}
