/** Spring Cloud Alibaba turns a config into bytes with the JVM's default charset, and reads them back as UTF-8. */
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { decodeText } from '../../../runtime/text.ts';

const chinese = /^(gbk|gb2312|gb18030|cp936|ms936)$/i;

function isUtf8(charset: string): boolean {
  return /^utf-?8$/i.test(charset);
}

/** What the parser sees. Undefined if it fails on the bytes. Java writes `?` for a character that the charset lacks. */
export function afterCharset(content: string, charset: string): string | undefined {
  if (isUtf8(charset)) return content;
  const encode = chinese.test(charset) ? createMultibyteEncoder('gbk') : undefined;
  if (encode)
    return decodeText(
      Buffer.concat(Array.from(content.match(/[\0-\x7F]+|[^]/gu) ?? [], (part) => bytesOf(part, encode))),
    );
  if (/ascii|ansi/i.test(charset)) return content.replace(/[^\0-\x7F]/gu, '?');
  // Other multi-byte charsets, such as Big5, give bytes that are no UTF-8.
  if (!/8859|125\d/.test(charset)) return undefined;
  return decodeText(Buffer.from(content.replace(/[^\0-\xFF]/gu, '?'), 'latin1'));
}

function bytesOf(text: string, encode: (text: string) => Uint8Array): Uint8Array {
  try {
    return encode(text);
  } catch {
    return Buffer.from('?');
  }
}
