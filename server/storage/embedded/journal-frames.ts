/**
 * A journal file is a run of frames, one for each flush:
 *
 *     u32 length | u32 CRC of the payload | u32 CRC of those eight bytes | payload
 *
 * Numbers are big-endian. The payload is the UTF-8 JSON `{"sequence":n,"effects":[…]}`. A frame is
 * written only once the one before it is on disk, so a crash can tear the last frame and no other.
 * Zeros may follow the last frame.
 */
import { crc32 } from 'node:zlib';
import { say } from '../../model/messages/message.ts';
import type { Effect } from '../effects.ts';
import { damage } from './disk.ts';

const headerBytes = 12;
const sectorBytes = 512;
const pieceCharacters = 512 * 1024;
const typicalEffectCharacters = 800;
const opening = '{"sequence":';

export interface JournalRecord {
  readonly sequence: number;
  readonly effects: readonly Effect[];
}

/** The payload in pieces, so that a large record need not be written out in one turn of the event loop. */
export function* payloadPieces({ sequence, effects }: JournalRecord): Generator<Buffer> {
  yield Buffer.from(`${opening}${sequence},"effects":[`);
  let start = 0;
  let characters = 0;
  for (const [index, effect] of effects.entries()) {
    characters += typicalEffectCharacters + (effect.op === 'config' ? (effect.text?.length ?? 0) : 0);
    if (characters < pieceCharacters && index < effects.length - 1) continue;
    // Stringifying an array is faster than each effect alone. Its `]` is cut, and its `[` is cut or becomes a comma.
    const piece = Buffer.from(JSON.stringify(effects.slice(start, index + 1))).subarray(0, -1);
    yield start === 0 ? piece.subarray(1) : piece.fill(',', 0, 1);
    [start, characters] = [index + 1, 0];
  }
  yield Buffer.from(']}');
}

export function frameOf(pieces: readonly Buffer[]): Buffer {
  const frame = Buffer.concat([Buffer.alloc(headerBytes), ...pieces]);
  frame.writeUInt32BE(frame.length - headerBytes, 0);
  frame.writeUInt32BE(crc32(frame.subarray(headerBytes)), 4);
  frame.writeUInt32BE(crc32(frame.subarray(0, 8)), 8);
  return frame;
}

/** A whole frame ends in `}`, so this takes nothing from one. */
export function withoutPadding(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
}

/** Passes on each record, and returns the length of the file without its torn tail. */
export function readFrames(file: string, bytes: Buffer, onRecord: (record: JournalRecord) => void): number {
  let offset = 0;
  while (offset < bytes.length) {
    const end = validFrameEnd(bytes, offset);
    if (end === undefined) {
      if (isTorn(bytes, offset)) break;
      throw damage(file, say('storage.damage.record-checksum', { offset }));
    }
    onRecord(JSON.parse(bytes.toString('utf8', offset + headerBytes, end)) as JournalRecord);
    offset = end;
  }
  return offset;
}

function declaredEnd(bytes: Buffer, offset: number): number | undefined {
  if (offset + headerBytes > bytes.length) return undefined;
  if (crc32(bytes.subarray(offset, offset + 8)) !== bytes.readUInt32BE(offset + 8)) return undefined;
  return offset + headerBytes + bytes.readUInt32BE(offset);
}

function validFrameEnd(bytes: Buffer, offset: number): number | undefined {
  const end = declaredEnd(bytes, offset);
  if (end === undefined || end > bytes.length) return undefined;
  return crc32(bytes.subarray(offset + headerBytes, end)) === bytes.readUInt32BE(offset + 4) ? end : undefined;
}

/** An interrupted write leaves the last frame short, or with sectors that never arrived and read as zeros. */
function isTorn(bytes: Buffer, offset: number): boolean {
  if (offset + headerBytes > bytes.length) return true;
  const end = declaredEnd(bytes, offset);
  if (end !== undefined && end !== bytes.length) return end > bytes.length;
  return hasBlankSector(bytes, offset) && !hasLaterFrame(bytes, offset);
}

function hasBlankSector(bytes: Buffer, offset: number): boolean {
  // A valid header may itself begin with zeros, so the search starts after it.
  let start = declaredEnd(bytes, offset) === undefined ? offset : offset + headerBytes;
  while (start < bytes.length) {
    const next = start - (start % sectorBytes) + sectorBytes;
    if (bytes.subarray(start, next).every((byte) => byte === 0)) return true;
    start = next;
  }
  return false;
}

function hasLaterFrame(bytes: Buffer, offset: number): boolean {
  for (let at = bytes.indexOf(opening, offset + headerBytes + 1); at >= 0; at = bytes.indexOf(opening, at + 1)) {
    if (declaredEnd(bytes, at - headerBytes) !== undefined) return true;
  }
  return false;
}
