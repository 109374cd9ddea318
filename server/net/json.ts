import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

/** Parsed, a value takes some twenty times its least size in JSON. */
export const maxJsonValues = 1_000_000;

const [quote, backslash, comma, bracket, brace] = Buffer.from('"\\,[{');

/** `JSON.parse` for what a client sent. Text that would be far larger once parsed is refused first. */
export function parseClientJson(text: string): unknown {
  if (text.length > maxJsonValues && countValues(text) > maxJsonValues) {
    throw new ConfdeskError('too-large', say('net.too-many-values', { max: maxJsonValues }));
  }
  return JSON.parse(text);
}

/** Counts the commas and opening brackets outside strings. */
function countValues(text: string): number {
  let count = 0;
  let quoted = false;
  for (let at = 0; at < text.length && count <= maxJsonValues; at++) {
    const unit = text.charCodeAt(at);
    if (unit === backslash) at++;
    else if (unit === quote) quoted = !quoted;
    else if (!quoted && (unit === comma || unit === bracket || unit === brace)) count++;
  }
  return count;
}
