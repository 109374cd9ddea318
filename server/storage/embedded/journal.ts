import { join } from 'node:path';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { damage, diskFailure, type Disk, type DiskFile } from './disk.ts';
import { finish } from './drain.ts';
import { frameOf, payloadPieces, readFrames, withoutPadding, type JournalRecord } from './journal-frames.ts';
import type { State } from './state.ts';

/**
 * A write that makes a file longer also has to flush its new length, which takes a third to a half of the time. So
 * small records go into zeros that were written ahead of them.
 */
const paddedBytes = 64 * 1024;
const maxPaddedFrameBytes = paddedBytes / 8;

/** A segment is named for the first sequence number that it may hold. */
export const segmentName = (first: number): string => `${String(first).padStart(16, '0')}.journal`;

export function segmentsAmong(names: readonly string[]): string[] {
  return names.filter((name) => /^\d{16}\.journal$/.test(name)).sort();
}

/** Where the next record goes. */
interface JournalEnd {
  readonly name: string;
  readonly validBytes: number;
  readonly torn: boolean;
}

/** Applies every record that `state` does not cover yet, up to any damage. */
export async function replayJournal(disk: Disk, folder: string, state: State): Promise<JournalEnd> {
  const covered = state.sequence;
  let end: JournalEnd = { name: segmentName(covered + 1), validBytes: 0, torn: false };
  for (const name of segmentsAmong(await disk.list(folder))) {
    const first = parseInt(name, 10);
    // A checkpoint always begins a new segment, so it covers all of this one.
    if (first <= covered) continue;
    const path = join(folder, name);
    const expect = (sequence: number): void => {
      if (sequence !== state.sequence + 1) throw damage(path, say('storage.damage.gap', { sequence: state.sequence }));
    };
    const bytes = withoutPadding(await disk.read(path));
    // A failed rotation left this empty file, and later records went into the previous segment.
    if (bytes.length === 0 && first <= state.sequence) continue;
    expect(first);
    const validBytes = readFrames(path, bytes, ({ sequence, effects }) => {
      expect(sequence);
      for (const effect of effects) state.apply(effect);
      state.sequence = sequence;
      if (state.hasTooMuchUnsaved) finish(state.makeRoom());
    });
    end = { name, validBytes, torn: validBytes < bytes.length };
  }
  return end;
}

/** The writes since the last checkpoint. One caller at a time: the store's queue. */
export class Journal {
  /** How far zeros have been written ahead, in the current segment. */
  private paddedTo = 0;

  private constructor(
    private readonly disk: Disk,
    private readonly folder: string,
    private file: DiskFile,
    private size: number,
  ) {}

  /** Brings `state` up to date, then opens for appending. Damage changes no file. */
  static async open(disk: Disk, folder: string, state: State, log: Log): Promise<Journal> {
    const { name, validBytes, torn } = await replayJournal(disk, folder, state);
    const path = join(folder, name);
    const file = await disk.open(path, true);
    try {
      if (torn) {
        log(`Dropped an unfinished write, never acknowledged, from the end of ${path}.`);
        await file.truncate(validBytes);
      }
      // A killed process may have left records that it never flushed, and they are about to be served.
      await file.flush();
      await disk.flushFolder(folder);
    } catch (error) {
      await file.close();
      throw error;
    }
    return new Journal(disk, folder, file, validBytes);
  }

  /** Bytes in the current segment. */
  get bytes(): number {
    return this.size;
  }

  /** False once the current segment has been deleted, moved, replaced or cut by someone else. */
  get isInPlace(): boolean {
    return this.file.isInPlace(this.size);
  }

  /** Resolves once the record is on disk. After a failure it is not there, unless the code is `read-only`. */
  async append(record: JournalRecord): Promise<void> {
    const frame = frameOf(await mapInSlices(payloadPieces(record), (piece) => piece));
    const needsPadding = this.size + frame.length > this.paddedTo && frame.length <= maxPaddedFrameBytes;
    if (needsPadding) this.paddedTo = this.size + paddedBytes;
    try {
      await this.file.write(needsPadding ? Buffer.concat([frame], paddedBytes) : frame, this.size);
      await this.file.flush();
    } catch (error) {
      this.paddedTo = 0;
      await this.rollBack(async () => {
        await this.file.truncate(this.size);
        await this.file.flush();
      });
      throw diskFailure(this.folder, error);
    }
    this.size += frame.length;
  }

  /** Sends later records to a new segment, so that a checkpoint can drop the older ones whole. */
  async rotate(nextSequence: number): Promise<void> {
    if (this.size === 0) return;
    const path = join(this.folder, segmentName(nextSequence));
    const file = await this.disk.open(path, true);
    try {
      await this.disk.flushFolder(this.folder);
    } catch (error) {
      await this.rollBack(() => file.close().then(() => this.disk.remove(path)));
      throw error;
    }
    const finished = this.file;
    this.file = file;
    this.size = this.paddedTo = 0;
    await finished.close();
  }

  /** Removes the segments that a checkpoint, taken straight after a rotation, has made needless. */
  async dropThrough(sequence: number): Promise<void> {
    for (const name of segmentsAmong(await this.disk.list(this.folder))) {
      if (parseInt(name, 10) <= sequence) await this.disk.remove(join(this.folder, name));
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }

  /** If even the rollback fails, the journal's bytes are unknown, so no more may be written. */
  private async rollBack(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (cause) {
      throw new ConfdeskError(
        'read-only',
        say('storage.journal-failed', { folder: this.folder }),
        { folder: this.folder },
        { cause },
      );
    }
  }
}
