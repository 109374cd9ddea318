import type { ServerResponse } from 'node:http';
import { atEndOfTurn } from '../net/end-of-turn.ts';
import { admitReply } from '../net/http-body.ts';
import { busy, uncountedBytes } from '../net/memory-budget.ts';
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
  // A pipelined reply is written at once: Node stops reading further requests only when it sees replies queue up.
  else if (!response.socket) response.end(body);
  // ASCII is the same in both, and Latin-1 is a plain copy.
  else atEndOfTurn(() => endInOneWrite(response, body, bytes === body.length ? 'latin1' : 'utf8'));
}

/** `end(body)` would add an empty second chunk, and so take Node's slower path for several. */
function endInOneWrite(response: ServerResponse, body: string, encoding: BufferEncoding): void {
  response.cork();
  response.write(body, encoding);
  response.uncork();
  response.end();
}
