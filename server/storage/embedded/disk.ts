import { fstatSync, readSync, statSync, writeSync, type BigIntStats } from 'node:fs';
import * as fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { ConfdeskError, describeFailure, reasonFor, systemCode } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { removeFile, renameFile } from '../../runtime/busy-files.ts';

export interface DiskFile {
  write(bytes: Uint8Array, position: number): Promise<void>;
  flush(): Promise<void>;
  truncate(size: number): Promise<void>;
  /** Whether the path that was opened still leads to this file, with at least `size` bytes before any padding. */
  isInPlace(size: number): boolean;
  close(): Promise<void>;
}

/** Every file operation of the store, so that tests can put in a disk that loses what was not flushed. */
export interface Disk {
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<Buffer>;
  /** Creates the file if it is missing; never empties it. `flushedOften` says that a flush follows each write. */
  open(path: string, flushedOften?: boolean): Promise<DiskFile>;
  rename(from: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
  makeFolder(path: string): Promise<void>;
  /** Makes created, renamed and removed names durable. */
  flushFolder(path: string): Promise<void>;
}

/**
 * On a fast disk, the trip to the thread pool and back takes a third of a small write's time, so such a write blocks
 * instead. One slow write sends the next ones to the pool again, and the slower it was, the more of them.
 */
const briefWrite = { maxBytes: 16 * 1024, maxMs: 1.5, fading: 0.8 };

export const realDisk: Disk = {
  list: (folder) => fs.readdir(folder),
  read: (path) => fs.readFile(path),
  rename: renameFile,
  remove: removeFile,
  async makeFolder(path) {
    await fs.mkdir(path, { recursive: true, mode: 0o700 });
  },
  async open(path, flushedOften = false) {
    // O_DSYNC saves each flush a trip to the thread pool. Only on Linux does it also flush the drive's cache.
    const writesThrough = flushedOften && process.platform === 'linux';
    const { O_RDWR, O_CREAT, O_DSYNC } = fs.constants;
    const handle = await fs.open(path, O_RDWR | O_CREAT | (writesThrough ? O_DSYNC : 0), 0o600);
    // A process that wrote the file earlier may not have flushed it.
    let needsFlush = true;
    let opened: BigIntStats | undefined;
    let slowestLatelyMs = briefWrite.maxMs;
    return {
      async write(bytes, position) {
        needsFlush ||= !writesThrough;
        const isBrief = writesThrough && bytes.length <= briefWrite.maxBytes && slowestLatelyMs < briefWrite.maxMs;
        const startedAt = performance.now();
        // A nearly full disk takes part of a write and only fails the next one.
        for (let done = 0; done < bytes.length;) {
          const rest = [bytes, done, bytes.length - done, position + done] as const;
          done += isBrief ? writeSync(handle.fd, ...rest) : (await handle.write(...rest)).bytesWritten;
        }
        slowestLatelyMs = Math.max(performance.now() - startedAt, slowestLatelyMs * briefWrite.fading);
      },
      async flush() {
        if (needsFlush) await handle.datasync();
        needsFlush = false;
      },
      truncate(size) {
        needsFlush = true;
        return handle.truncate(size);
      },
      isInPlace(size) {
        const found = statIfReachable(path);
        // An older copy of the file is shorter, or still has padding there.
        if (!found || (size > 0 && !hasDataAt(handle.fd, size - 1))) return false;
        // The handle is asked again on a mismatch, because FAT renumbers a file when it gets its first bytes.
        return isSameFile(found, opened) || isSameFile(found, (opened = fstatSync(handle.fd, { bigint: true })));
      },
      close: () => handle.close(),
    };
  },
  async flushFolder(path) {
    // Windows cannot flush a folder; NTFS journals its names itself.
    if (process.platform === 'win32') return;
    const handle = await fs.open(path, 'r');
    await handle.sync().finally(() => handle.close());
  },
};

/** Synchronous, which takes a few microseconds where a trip to the thread pool takes dozens. */
export function statIfReachable(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

const oneByte = Buffer.alloc(1);

function hasDataAt(file: number, position: number): boolean {
  return readSync(file, oneByte, 0, 1, position) === 1 && oneByte[0] !== 0;
}

function isSameFile(a: BigIntStats, b: BigIntStats | undefined): boolean {
  return a.ino === b?.ino && a.dev === b.dev;
}

export const temporarySuffix = '.tmp';

/** After a crash the path holds either its old bytes or all of the new ones. */
export async function replaceFile(disk: Disk, path: string, bytes: Uint8Array): Promise<void> {
  const temporary = path + temporarySuffix;
  try {
    const file = await disk.open(temporary);
    try {
      await file.truncate(0);
      await file.write(bytes, 0);
      await file.flush();
    } finally {
      await file.close();
    }
    await disk.rename(temporary, path);
  } catch (error) {
    await disk.remove(temporary).catch(() => undefined);
    throw error;
  }
  await disk.flushFolder(dirname(path));
}

export function diskFailure(folder: string, cause: unknown): ConfdeskError {
  if (cause instanceof ConfdeskError) return cause;
  const code = systemCode(cause);
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG') {
    return new ConfdeskError('disk-full', say('storage.disk-full', { folder }), { folder }, { cause });
  }
  const reason = code === undefined ? say('storage.unexpected') : reasonFor(cause);
  const error = new ConfdeskError('disk-failed', say('storage.disk-failed', { folder, reason }), { folder }, { cause });
  // A failed start is reported only by this message, in a terminal. Pages show `reason`, which leaves the detail out.
  if (code === undefined) error.message += ` (${describeFailure(cause)})`;
  return error;
}

export function damage(file: string, problem: Message): ConfdeskError {
  return new ConfdeskError('damaged', say('storage.damaged', { file, problem }), { file });
}
