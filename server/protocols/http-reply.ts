import type { ServerResponse } from 'node:http';
import { admitReply } from '../wire/http-body.ts';
import { busy, uncountedBytes } from '../wire/in-flight.ts';
import { text, type Reply } from './http-route.ts';

export function sendReply(response: ServerResponse, { status, contentType, body, headers }: Reply): void {
  const bytes = Buffer.byteLength(body);
  if (!admitReply(response, bytes, typeof body === 'string' ? undefined : body)) {
    sendReply(response, text(busy().message, 503));
    return;
  }
  // Without nosniff, a page could load a config as a script or a style sheet and read it that way.
  const head = ['Content-Type', contentType, 'Content-Length', String(bytes), 'X-Content-Type-Options', 'nosniff'];
  if (headers) for (const part of headers) head.push(part);
  response.writeHead(status, head);
  if (typeof body !== 'string') response.end(body);
  // While it waits for a slow reader, a string is kept both as it is and as bytes.
  else if (bytes > uncountedBytes) response.end(Buffer.from(body));
  // ASCII is the same in both, and Latin-1 is a plain copy.
  else response.end(body, bytes === body.length ? 'latin1' : 'utf8');
}
