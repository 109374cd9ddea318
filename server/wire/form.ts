import { isUtf8 } from 'node:buffer';
import { ConfdeskError } from '../errors.ts';

const ampersand = 0x26;
const equalsSign = 0x3d;
const maxFields = 1000;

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
  const text = encoded.includes('+') ? encoded.replaceAll('+', ' ') : encoded;
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    try {
      return decodeURIComponent(text.replace(/%(?![0-9a-f]{2})/gi, '%25'));
    } catch {
      throw notUtf8();
    }
  }
}

function indexOr(index: number, otherwise: number): number {
  return index < 0 ? otherwise : index;
}

function notUtf8(): ConfdeskError {
  return new ConfdeskError('invalid', 'The request is not UTF-8. Convert the text to UTF-8 and send it again.');
}
