import { createReadStream } from 'node:fs';
import { maxContentBytes } from '../core/configs/validation.ts';
import { ConfdeskError, systemCode } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';
import type { Decode } from '../runtime/text.ts';
import { decodeUtf8 } from '../runtime/utf8.ts';

const reasons: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

/** A config's text from a file, or from standard input for `-`. */
export async function readText(file: string, decode: Decode = decodeUtf8): Promise<string> {
  const name = file === '-' ? 'The input' : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > maxContentBytes)
        throw new ConfdeskError('too-large', inEnglish(`${name} is larger than 10 MiB.`));
      chunks.push(chunk);
    }
  } catch (cause) {
    const code = systemCode(cause);
    if (code === undefined) throw cause;
    throw new ConfdeskError('invalid', inEnglish(`${name} cannot be read: ${reasons[code] ?? code}.`), {}, { cause });
  }
  const text = decode(Buffer.concat(chunks));
  // ASCII in UTF-16 is valid UTF-8, with a NUL beside every letter.
  if (text !== undefined && !text.includes('\0')) return text;
  throw new ConfdeskError(
    'invalid',
    inEnglish(`${name} is not UTF-8 text, which is all that SDKs read. Save it as UTF-8.`),
  );
}
