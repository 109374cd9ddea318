import { isUtf8 } from 'node:buffer';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

const ampersand = 0x26;
const equalsSign = 0x3d;
const percentSign = 0x25;
const plusSign = 0x2b;
const space = 0x20;
export const maxFields = 1000;
/** A query that needs no decoding, as most reads send. It must be short, because a slice keeps its whole string alive. */
const plainQuery = /^[\w.:=&-]{0,300}$/;
const hexDigits = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

/**
 * Adds the fields of a query string or form body; the first value of a name wins. `URLSearchParams` would
 * silently turn bytes that are not UTF-8 into U+FFFD, and so store garbled content. It overwrites `bytes`.
 */
export function parseForm(bytes: Buffer, fields: Map<string, string>): void {
  if (!isUtf8(bytes)) throw notUtf8();
  for (let start = 0, count = 0; start < bytes.length; count++) {
    if (count === maxFields) throw new ConfdeskError('too-large', say('net.too-many-fields', { max: maxFields }));
    const end = indexOr(bytes.indexOf(ampersand, start), bytes.length);
    let split = start;
    while (split < end && bytes[split] !== equalsSign) split++;
    const name = decodeInPlace(bytes, start, split);
    if (!fields.has(name)) fields.set(name, decodeInPlace(bytes, split + 1, end));
    start = end + 1;
  }
}

/**
 * As `parseForm`, for a query string as Node gives it: one character for each byte. Plain queries are sliced without
 * going through bytes; docs/performance.md has what that saves.
 */
export function parseQuery(query: string, fields: Map<string, string>): void {
  if (!plainQuery.test(query)) {
    parseForm(Buffer.from(query, 'latin1'), fields);
    return;
  }
  for (let start = 0; start < query.length;) {
    const end = indexOr(query.indexOf('&', start), query.length);
    const split = Math.min(indexOr(query.indexOf('=', start), end), end);
    const name = query.slice(start, split);
    if (!fields.has(name)) fields.set(name, query.slice(split + 1, end));
    start = end + 1;
  }
}

export function decodeField(encoded: string): string {
  if (!encoded.includes('%') && !encoded.includes('+')) return encoded;
  const bytes = Buffer.from(encoded);
  return decodeInPlace(bytes, 0, bytes.length);
}

/**
 * Byte by byte, because replacing in a string costs many times its size when most of it matches. A `%` that starts
 * no escape stays as it is: the Go 1.x SDK sends some bodies unescaped.
 */
function decodeInPlace(bytes: Buffer, start: number, end: number): string {
  let written = start;
  let escapedBits = 0;
  for (let at = start; at < end; at++) {
    let byte = bytes[at] ?? 0;
    if (byte === plusSign) {
      byte = space;
    } else if (byte === percentSign && at + 2 < end) {
      const escaped = (hexDigit(bytes[at + 1]) << 4) | hexDigit(bytes[at + 2]);
      if (escaped >= 0) {
        escapedBits |= byte = escaped;
        at += 2;
      }
    }
    bytes[written++] = byte;
  }
  if (escapedBits >= 0x80 && !isUtf8(bytes.subarray(start, written))) throw notUtf8();
  return bytes.toString('utf8', start, written);
}

/** Negative for anything else. */
function hexDigit(byte = 0): number {
  return hexDigits[byte] ?? -1;
}

function indexOr(index: number, otherwise: number): number {
  return index < 0 ? otherwise : index;
}

export function notUtf8(): ConfdeskError {
  return new ConfdeskError('invalid', say('net.not-utf8'));
}
