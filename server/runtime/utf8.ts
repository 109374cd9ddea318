import { isUtf8 } from 'node:buffer';

/** Bytes as the same text, byte-order mark included. Undefined where they are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString() : undefined;
}

/** For JSON and other syntax in which a leading byte-order mark means nothing. */
export function decodeUtf8WithoutBom(bytes: Uint8Array): string | undefined {
  return decodeUtf8(bytes)?.replace(/^\uFEFF/, '');
}
