/** A zip is only ever read into memory, and is refused by its directory before anything is unpacked. */
import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import { crc32, deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { fromBufferPromise, getFileNameLowLevel, type Entry } from 'yauzl';
import { ConfdeskError, describeFailure } from '../../model/errors.ts';
import { checkFileCount, checkTotalBytes, mebibytes, transferLimits } from '../../model/transfer.ts';
import { Slices } from '../../runtime/slices.ts';
import { maxMetadataBytes } from './metadata.ts';
import type { SourceFile } from './source-file.ts';

const utf8Flag = 0x800;
const [stored, deflated] = [0, 8];
const [kindMask, plainFile, folder] = [0o170000, 0o100000, 0o040000];
const smallBytes = 4096;
/** Setting up zlib's full tables takes longer than compressing a small file. */
const smallTables = { windowBits: 12, memLevel: 4, chunkSize: 1024 };

export async function readZip(bytes: Buffer): Promise<SourceFile[]> {
  checkTotalBytes(bytes.length);
  try {
    const zip = await fromBufferPromise(bytes, { decodeStrings: false });
    checkFileCount(zip.entryCount);
    const entries: { entry: Entry; path: string }[] = [];
    let total = 0;
    for await (const entry of zip.eachEntry()) {
      const path = nameOf(entry);
      checkEntry(entry, path);
      checkTotalBytes((total += entry.uncompressedSize));
      if (!path.endsWith('/') && kindOf(entry) !== folder) entries.push({ entry, path });
    }
    // Entries may share their data, which would have a small zip inflated again and again.
    if (entries.reduce((sum, { entry }) => sum + entry.compressedSize, 0) > bytes.length) {
      throw new Error('its entries overlap');
    }

    const files: SourceFile[] = [];
    for (const { entry, path } of entries) {
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      const content = unpack(entry, path, bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize));
      const rawPath = path.includes('\uFFFD') && !isUtf8(entry.fileNameRaw) ? entry.fileNameRaw : undefined;
      files.push({ path, rawPath, read: () => content });
    }
    return files;
  } catch (cause) {
    if (cause instanceof ConfdeskError) throw cause;
    const detail = describeFailure(cause).replace(/\..*$/s, '');
    throw new ConfdeskError('invalid', `This is not a zip file, or it is damaged (${detail}).`, {}, { cause });
  }
}

/** macOS writes UTF-8 names without saying so, and Windows PowerShell writes backslashes. */
function nameOf({ fileNameRaw, extraFields }: Entry): string {
  return getFileNameLowLevel(utf8Flag, fileNameRaw, extraFields, false);
}

function kindOf(entry: Entry): number {
  return (entry.externalFileAttributes >>> 16) & kindMask;
}

function checkEntry(entry: Entry, path: string): void {
  const refuse = (why: string, code: 'invalid' | 'too-large' = 'invalid'): never => {
    throw new ConfdeskError(code, `The zip is refused: ${JSON.stringify(path.slice(0, 300))} ${why}.`);
  };
  if (/^(\/.|[a-z]:\/)/i.test(path) || path.split('/').includes('..')) refuse('points outside it');
  if (![0, plainFile, folder].includes(kindOf(entry))) refuse('is a link or a special file');
  if (entry.isEncrypted()) refuse('has a password. Unpack the zip and import the folder');
  if (![stored, deflated].includes(entry.compressionMethod)) {
    refuse('is not compressed with Deflate. Unpack the zip and import the folder');
  }
  const maxBytes = /(^|\/)\.metadata\.yml$/.test(path) ? maxMetadataBytes : transferLimits.fileBytes;
  if (entry.uncompressedSize > maxBytes) refuse(`is larger than ${mebibytes(maxBytes)}`, 'too-large');
}

function unpack(entry: Entry, path: string, packed: Buffer): Buffer {
  // The stated size is the limit, since the real one may be anything.
  const size = entry.uncompressedSize;
  const options = { maxOutputLength: Math.max(size, 1), chunkSize: Math.max(size + 1, 64) };
  const content = entry.compressionMethod === stored || packed.length === 0 ? packed : inflateRawSync(packed, options);
  if (content.length === size && crc32(content) === entry.crc32) return content;
  throw new ConfdeskError('invalid', `The zip is damaged: ${JSON.stringify(path)} fails its checksum.`);
}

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
