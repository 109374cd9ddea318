import { promisify } from 'node:util';
import { crc32, deflateRaw, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { Slices } from '../../runtime/slices.ts';

const deflated = 8;
const smallBytes = 4096;
/** Setting up zlib's full tables takes longer than compressing a small file. */
const smallTables = { windowBits: 12, memLevel: 4, chunkSize: 1024 };

/** Every entry is deflated: Java, and so Nacos, cannot read a stored one whose size follows its data. */
export async function writeZip(files: ReadonlyMap<string, string>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  const slices = new Slices();
  for (const [filename, text] of files) {
    const bytes = Buffer.from(text);
    const packed = bytes.length <= smallBytes ? deflateRawSync(bytes, smallTables) : await promisify(deflateRaw)(bytes);
    const entry: ZipInputFile = { filename, size: bytes.length, crc: crc32(bytes), compression: deflated };
    zip.add(entry);
    entry.ondata?.(null, packed, true);
    if (slices.due) await slices.pause();
  }
  zip.end();
  return Buffer.concat(chunks);
}
