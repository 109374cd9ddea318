/**
 * A checkpoint is an ordinary SQLite file. Its header's `user_version` is the format version, and its
 * `application_id` is a CRC of the rest of the file: SQLite's own checks would not notice changed content.
 */
import { crc32 } from 'node:zlib';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { Slices } from '../../runtime/slices.ts';
import { damage, type Disk } from './disk.ts';
import { releasedMigrations } from './schema.ts';

export const databaseName = 'confdesk.sqlite';

const magic = 'SQLite format 3\0';
const headerBytes = 100;
const versionOffset = 60;
const checksumOffset = 68;
const checksumStepBytes = 4 * 1024 * 1024;

async function checksum(bytes: Buffer): Promise<number> {
  const slices = new Slices();
  let sum = crc32(bytes.subarray(0, checksumOffset));
  for (let at = checksumOffset + 4; at < bytes.length; at += checksumStepBytes) {
    sum = crc32(bytes.subarray(at, at + checksumStepBytes), sum);
    if (slices.due) await slices.pause();
  }
  return sum;
}

export function formatOf(checkpoint: Buffer): number {
  return checkpoint.readUInt32BE(versionOffset);
}

/** The bytes that tell one checkpoint from another, since they include its checksum. */
export function headerOf(checkpoint: Buffer): Buffer {
  return Buffer.from(checkpoint.subarray(0, headerBytes));
}

export async function sealCheckpoint(exported: Uint8Array): Promise<Buffer> {
  const bytes = Buffer.from(exported.buffer, exported.byteOffset, exported.length);
  bytes.writeUInt32BE(await checksum(bytes), checksumOffset);
  return bytes;
}

export async function readCheckpoint(disk: Disk, file: string, migrations = releasedMigrations): Promise<Buffer> {
  const bytes = await disk.read(file);
  if (bytes.length === 0) throw damage(file, say('storage.damage.empty'));
  if (bytes.length < headerBytes || bytes.toString('latin1', 0, magic.length) !== magic) {
    throw damage(file, say('storage.damage.not-sqlite'));
  }
  const version = formatOf(bytes);
  if (version > migrations.length) {
    throw new ConfdeskError(
      'newer-format',
      say('storage.newer-format', { file, version, supported: migrations.length }),
      { file, version },
    );
  }
  if ((await checksum(bytes)) !== bytes.readUInt32BE(checksumOffset))
    throw damage(file, say('storage.damage.checksum'));
  return bytes;
}
