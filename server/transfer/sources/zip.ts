/** Reads a zip into memory, never onto the disk. Its list of entries is checked before anything is unpacked. */
import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import { fromBufferPromise, getFileNameLowLevel, type Entry } from 'yauzl';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { checkFileCount, checkTotalBytes, mebibytes, transferLimits } from '../../model/transfer.ts';
import { maxMetadataBytes } from '../metadata.ts';
import type { SourceFile } from './source-file.ts';

const utf8Flag = 0x800;
const [stored, deflated] = [0, 8];
const [kindMask, plainFile, folder] = [0o170000, 0o100000, 0o040000];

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
      throw new ConfdeskError('invalid', say('transfer.zip-overlaps'));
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
    throw new ConfdeskError('invalid', say('transfer.not-a-zip'), {}, { cause });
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
  const refuse = (why: Message, code: 'invalid' | 'too-large' = 'invalid'): never => {
    throw new ConfdeskError(code, say('transfer.zip-refused', { entry: JSON.stringify(path.slice(0, 300)), why }));
  };
  if (/^(\/.|[a-z]:\/)/i.test(path) || path.split('/').includes('..')) refuse(say('transfer.entry.outside'));
  if (![0, plainFile, folder].includes(kindOf(entry))) refuse(say('transfer.entry.link'));
  if (entry.isEncrypted()) refuse(say('transfer.entry.encrypted'));
  if (![stored, deflated].includes(entry.compressionMethod)) {
    refuse(say('transfer.entry.not-deflated'));
  }
  const maxBytes = /(^|\/)\.metadata\.yml$/.test(path) ? maxMetadataBytes : transferLimits.fileBytes;
  if (entry.uncompressedSize > maxBytes)
    refuse(say('transfer.entry.too-large', { max: mebibytes(maxBytes) }), 'too-large');
}

function unpack(entry: Entry, path: string, packed: Buffer): Buffer {
  // The stated size is the limit, since the real one may be anything.
  const size = entry.uncompressedSize;
  const options = { maxOutputLength: Math.max(size, 1), chunkSize: Math.max(size + 1, 64) };
  const content = entry.compressionMethod === stored || packed.length === 0 ? packed : inflateRawSync(packed, options);
  if (content.length === size && crc32(content) === entry.crc32) return content;
  throw new ConfdeskError('invalid', say('transfer.zip-checksum', { entry: JSON.stringify(path) }));
}
