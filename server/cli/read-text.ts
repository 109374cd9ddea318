import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { maxContentBytes } from '../core/configs/validation.ts';
import { ConfdeskError, systemCode } from '../errors.ts';

const reasons: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

/**
 * A config's text from a file, or from standard input for `-`. SDKs read only UTF-8, and would hand a byte-order mark
 * to the app as part of the first key.
 */
export async function readText(file: string, { keepBom = false } = {}): Promise<string> {
  const name = file === '-' ? 'The input' : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > maxContentBytes)
        throw new ConfdeskError('too-large', `${name} is larger than 10 MiB.`);
      chunks.push(chunk);
    }
  } catch (cause) {
    const code = systemCode(cause);
    if (code === undefined) throw cause;
    throw new ConfdeskError('invalid', `${name} cannot be read: ${reasons[code] ?? code}.`, {}, { cause });
  }
  const bytes = Buffer.concat(chunks);
  // ASCII in UTF-16 is valid UTF-8, with a NUL beside every letter.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder('utf-8', { ignoreBOM: keepBom }).decode(bytes);
  throw new ConfdeskError('invalid', `${name} is not UTF-8 text, which is all that SDKs read. Save it as UTF-8.`);
}
