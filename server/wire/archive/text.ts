import { isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { ConfdeskError } from '../../errors.ts';

/** Gives `undefined` for bytes that are not text in its encoding. */
export type Decode = (bytes: Uint8Array) => string | undefined;

/** Keeps a byte-order mark, so that the text is stored as the same bytes. */
export const decodeUtf8: Decode = (bytes) =>
  isUtf8(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString() : undefined;

/** Not Node's own decoder, whose tables depend on the build and misread windows-1252. */
export function decoderFor(encoding: string | undefined): Decode | undefined {
  if (encoding === undefined) return undefined;
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    const message = `There is no encoding named ${encoding}. Try gbk, big5, shift_jis, windows-1252 or utf-16le.`;
    throw new ConfdeskError('invalid', message, { field: 'encoding' });
  }
  return (bytes) => {
    try {
      return decoder.decode(bytes);
    } catch {
      return undefined;
    }
  };
}
