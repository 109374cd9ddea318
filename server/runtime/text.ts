/** Text as people's editors save it. The encoding tables are large, so code that runs at start-up uses `utf8.ts`. */
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding.js';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

/** Gives `undefined` for bytes that are not text in its encoding. */
export type Decode = (bytes: Uint8Array) => string | undefined;

/** A byte-order mark picks the encoding and is dropped. Undefined for bytes that are not text in that encoding. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string | undefined {
  const decoder = strictDecoder(getBOMEncoding(bytes) ?? encoding);
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** For text that is only read, never stored: bad bytes become U+FFFD, so a comment in GBK does not hide a file. */
export function decodeLossily(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** `decodeText` for an encoding that a user named, which is refused at once if there is none such. */
export function decoderFor(encoding: string | undefined): Decode | undefined {
  if (encoding === undefined) return undefined;
  strictDecoder(encoding);
  return (bytes) => decodeText(bytes, encoding);
}

/** Not Node's own decoder, whose tables depend on the build and misread windows-1252. */
function strictDecoder(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new ConfdeskError('invalid', say('general.unknown-encoding', { encoding }), { field: 'encoding' });
  }
}
