/**
 * A checkpoint is an ordinary SQLite file. Its header's `user_version` is the format version, and its
 * `application_id` is a CRC of the rest of the file: SQLite's own checks would not notice changed content.
 */
import { crc32 } from 'node:zlib';
import { ConfdeskError } from '../errors.ts';
import { damage, type Disk } from './disk.ts';
import { formatVersion } from './schema.ts';

export const databaseName = 'confdesk.sqlite';

const magic = 'SQLite format 3\0';
const headerBytes = 100;
const versionOffset = 60;
const checksumOffset = 68;

function checksum(bytes: Buffer): number {
  return crc32(bytes.subarray(checksumOffset + 4), crc32(bytes.subarray(0, checksumOffset)));
}

export function formatOf(checkpoint: Buffer): number {
  return checkpoint.readUInt32BE(versionOffset);
}

export function sealCheckpoint(exported: Uint8Array): Buffer {
  const bytes = Buffer.from(exported.buffer, exported.byteOffset, exported.length);
  bytes.writeUInt32BE(checksum(bytes), checksumOffset);
  return bytes;
}

export async function readCheckpoint(disk: Disk, file: string): Promise<Buffer> {
  const bytes = await disk.read(file);
  if (bytes.length === 0) throw damage(file, 'it is empty');
  if (bytes.length < headerBytes || bytes.toString('latin1', 0, magic.length) !== magic) {
    throw damage(file, 'it is not a SQLite file');
  }
  const version = formatOf(bytes);
  if (version > formatVersion) {
    const message = `${file} has format ${version}, and this Confdesk reads up to ${formatVersion}. Upgrade Confdesk to open it.`;
    throw new ConfdeskError('newer-format', message, { file, version });
  }
  if (checksum(bytes) !== bytes.readUInt32BE(checksumOffset)) throw damage(file, 'it fails its checksum');
  return bytes;
}
