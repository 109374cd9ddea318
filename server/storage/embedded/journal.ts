import { join } from 'node:path';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { mapInSlices } from '../../runtime/slices.ts';
import { damage, diskFailure, type Disk, type DiskFile } from './disk.ts';
import { finish } from './drain.ts';
import { frameOf, payloadPieces, readFrames, type JournalRecord } from './journal-frames.ts';
import type { State } from './state.ts';

/** A segment is named for the first sequence number that it may hold. */
export const segmentName = (first: number): string => `${String(first).padStart(16, '0')}.journal`;

export function segmentsAmong(names: readonly string[]): string[] {
  return names.filter((name) => /^\d{16}\.journal$/.test(name)).sort();
}

/** Where the next record goes. */
interface JournalEnd {
  readonly name: string;
  readonly soundBytes: number;
  readonly torn: boolean;
}

/** Applies every record that `state` does not cover yet, up to any damage. */
export async function replayJournal(disk: Disk, folder: string, state: State): Promise<JournalEnd> {
  const covered = state.sequence;
  let end: JournalEnd = { name: segmentName(covered + 1), soundBytes: 0, torn: false };
  for (const name of segmentsAmong(await disk.list(folder))) {
    const first = parseInt(name, 10);
    // A checkpoint always begins a new segment, so this one is only waiting to be dropped.
    if (first <= covered) continue;
    const path = join(folder, name);
    const expect = (sequence: number): void => {
      if (sequence !== state.sequence + 1) throw damage(path, `it does not follow on from record ${state.sequence}`);
    };
    const bytes = await disk.read(path);
    // A rotation that failed left this, and the segment before it went on.
    if (bytes.length === 0 && first <= state.sequence) continue;
    expect(first);
    const soundBytes = readFrames(path, bytes, ({ sequence, effects }) => {
      expect(sequence);
      for (const effect of effects) state.apply(effect);
      state.sequence = sequence;
      if (state.isCrowded) finish(state.makeRoom());
    });
    end = { name, soundBytes, torn: soundBytes < bytes.length };
  }
  return end;
}

/** The writes since the last checkpoint. One caller at a time: the store's queue. */
export class Journal {
  private constructor(
    private readonly disk: Disk,
    private readonly folder: string,
    private file: DiskFile,
    private size: number,
  ) {}

  /** Brings `state` up to date, then opens for appending. Damage changes no file. */
  static async open(disk: Disk, folder: string, state: State, log: Log): Promise<Journal> {
    const { name, soundBytes, torn } = await replayJournal(disk, folder, state);
    const path = join(folder, name);
    const file = await disk.open(path, true);
    try {
      if (torn) {
        log(`Dropped an unfinished write, never acknowledged, from the end of ${path}.`);
        await file.truncate(soundBytes);
      }
      // A killed process may have left records that it never flushed, and they are about to be served.
      await file.flush();
      await disk.flushFolder(folder);
    } catch (error) {
      await file.close();
      throw error;
    }
    return new Journal(disk, folder, file, soundBytes);
  }

  /** Bytes in the current segment. */
  get bytes(): number {
    return this.size;
  }

  /** Resolves once the record is on disk. After a failure it is not there, unless the code is `read-only`. */
  async append(record: JournalRecord): Promise<void> {
    const frame = frameOf(await mapInSlices(payloadPieces(record), (piece) => piece));
    try {
      await this.file.write(frame, this.size);
      await this.file.flush();
    } catch (error) {
      await this.undo(async () => {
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
      await this.undo(() => file.close().then(() => this.disk.remove(path)));
      throw error;
    }
    const finished = this.file;
    this.file = file;
    this.size = 0;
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

  private async undo(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (cause) {
      const message = `The journal in ${this.folder} cannot be written, so Confdesk is read-only. Check the disk and restart.`;
      throw new ConfdeskError('read-only', message, { folder: this.folder }, { cause });
    }
  }
}
