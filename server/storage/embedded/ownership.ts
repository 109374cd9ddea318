/**
 * A data folder can be deleted, moved or copied over while its server runs. The open journal would still take writes,
 * which no later start would find, and a checkpoint would overwrite whatever has the path now. So the store checks that
 * the folder is still its own before it changes a file, and again before it acknowledges a write.
 */
import { closeSync, openSync, readSync, type BigIntStats } from 'node:fs';
import { join } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { databaseName } from './checkpoint.ts';
import { statIfReachable, type Disk } from './disk.ts';
import type { Lock } from './lock.ts';

export class FolderLost extends ConfdeskError {
  constructor(folder: string) {
    super('read-only', say('storage.folder-lost', { folder }), { folder });
  }
}

/** Knows whether the lock and the checkpoint in a folder on the real disk are this process's. */
export class Ownership {
  /** The header of the checkpoint on disk and, while that is being replaced, of its successor. */
  private headers: Buffer[] = [];
  /** The checkpoint when its header was last read. An unchanged file need not be read again. */
  private checked: BigIntStats | undefined;
  private readonly database: string;

  constructor(
    folder: string,
    private readonly lock: Lock,
  ) {
    this.database = join(folder, databaseName);
  }

  get holds(): boolean {
    const found = this.lock.isInPlace() && statIfReachable(this.database);
    if (!found) return false;
    if (found.ino === this.checked?.ino && found.ctimeNs === this.checked.ctimeNs) return true;
    try {
      if (!this.headers.some((header) => startsWith(this.database, header))) return false;
      this.checked = found;
    } catch {
      // A file that antivirus holds cannot be read, which says nothing about its owner. The next check reads it.
    }
    return true;
  }

  /** Accepts the checkpoint with this header from now on, and no other once `write` has put it in place. */
  async adopt(header: Buffer, write?: () => Promise<void>): Promise<void> {
    this.headers.push(header);
    await write?.();
    this.headers = [header];
  }
}

function startsWith(path: string, header: Buffer): boolean {
  const found = Buffer.alloc(header.length);
  const file = openSync(path, 'r');
  try {
    readSync(file, found);
  } finally {
    closeSync(file);
  }
  return found.equals(header);
}

/** A disk on which `check`, which throws, comes before every change to a folder. */
export function guarded(disk: Disk, check: () => void): Disk {
  const afterCheck = async <Result>(change: () => Promise<Result>): Promise<Result> => {
    check();
    return change();
  };
  return {
    list: (folder) => disk.list(folder),
    read: (path) => disk.read(path),
    flushFolder: (path) => disk.flushFolder(path),
    open: (path, flushedOften) => afterCheck(() => disk.open(path, flushedOften)),
    rename: (from, to) => afterCheck(() => disk.rename(from, to)),
    remove: (path) => afterCheck(() => disk.remove(path)),
    makeFolder: (path) => afterCheck(() => disk.makeFolder(path)),
  };
}
