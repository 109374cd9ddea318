import { isUtf8 } from 'node:buffer';
import { ConfdeskError } from '../errors.ts';

const ampersand = 0x26;
const equalsSign = 0x3d;
const percentSign = 0x25;
const plusSign = 0x2b;
const space = 0x20;
export const maxFields = 1000;

/**
 * Adds the fields of a query string or form body; the first value of a name wins. `URLSearchParams` would
 * silently turn bytes that are not UTF-8 into U+FFFD, and so store garbled content.
 */
export function parseForm(bytes: Buffer, fields: Map<string, string>): void {
  if (!isUtf8(bytes)) throw notUtf8();
  for (let start = 0, count = 0; start < bytes.length; count++) {
    if (count === maxFields)
      throw new ConfdeskError('too-large', `A request can have at most ${maxFields} parameters.`);
    const end = indexOr(bytes.indexOf(ampersand, start), bytes.length);
    let split = start;
    while (split < end && bytes[split] !== equalsSign) split++;
    const name = decodeField(bytes.toString('utf8', start, split));
    if (!fields.has(name)) fields.set(name, decodeField(bytes.toString('utf8', split + 1, end)));
    start = end + 1;
  }
}

/** A `%` that starts no escape stays as it is: the Go 1.x SDK sends some bodies unescaped. */
export function decodeField(encoded: string): string {
  if (!encoded.includes('%') && !encoded.includes('+')) return encoded;
  // In place, byte by byte: replacing in the string costs many times its size when most of it matches.
  const bytes = Buffer.from(encoded);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    const escaped = byte === percentSign ? (hexDigit(bytes[at + 1]) << 4) | hexDigit(bytes[at + 2]) : -1;
    if (escaped >= 0) at += 2;
    bytes[length++] = escaped >= 0 ? escaped : byte === plusSign ? space : byte;
  }
  const decoded = bytes.subarray(0, length);
  if (!isUtf8(decoded)) throw notUtf8();
  return decoded.toString();
}

/** Negative for anything else. */
function hexDigit(byte = 0): number {
  if (byte >= 0x30 && byte <= 0x39) return byte - 0x30;
  const lowerCase = byte | 0x20;
  return lowerCase >= 0x61 && lowerCase <= 0x66 ? lowerCase - 0x61 + 10 : -1;
}

function indexOr(index: number, otherwise: number): number {
  return index < 0 ? otherwise : index;
}

function notUtf8(): ConfdeskError {
  return new ConfdeskError('invalid', 'The request is not UTF-8. Convert the text to UTF-8 and send it again.');
}
