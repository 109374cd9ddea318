import { join, resolve } from 'node:path';
import { ConfdeskError } from '../../model/errors.ts';
import { findBackup, listBackups, type Backup } from './backups.ts';
import { databaseName, readCheckpoint, sealCheckpoint } from './checkpoint.ts';
import { diskFailure, realDisk, replaceFile, type Disk } from './disk.ts';
import { replayJournal, segmentName, segmentsAmong } from './journal.ts';
import { lockFolder } from './lock.ts';
import { State } from './state.ts';

export interface Recovery {
  readonly backup: Backup;
  /** How many journal records were replayed over the backup. */
  readonly replayed: number;
  /** The folder that now holds the replaced files. */
  readonly setAside: string;
}

/**
 * Puts a backup in place of the database while no server runs, which is the way out of damage. Without a name
 * it takes the newest, and with it whatever part of the journal follows on.
 */
export async function restoreDataFolder(dataDir: string, name?: string, disk: Disk = realDisk): Promise<Recovery> {
  const folder = resolve(dataDir);
  try {
    const backup = findBackup(await listBackups(disk, folder), name);
    const lock = disk === realDisk ? await lockFolder(folder) : undefined;
    return await restore(disk, folder, backup, name === undefined).finally(() => lock?.release());
  } catch (error) {
    throw diskFailure(folder, error);
  }
}

async function restore(disk: Disk, folder: string, backup: Backup, withJournal: boolean): Promise<Recovery> {
  const state = await State.load(await readCheckpoint(disk, backup.path));
  try {
    const covered = state.sequence;
    if (withJournal) {
      await replayJournal(disk, folder, state).catch((error: unknown) => {
        if (!(error instanceof ConfdeskError) || error.code !== 'damaged') throw error;
      });
    }
    const replayed = state.sequence - covered;
    const now = Date.now();
    for (const config of state.configs.values()) {
      state.apply({ op: 'config', config: { ...config, version: Math.max(config.version + 1, now) } });
    }

    const setAside = join(folder, `replaced-${new Date(now).toISOString().replaceAll(':', '-')}`);
    const names = await disk.list(folder);
    const segments = segmentsAmong(names);
    await disk.makeFolder(setAside);
    for (const file of [...names.filter((file) => file === databaseName), ...segments]) {
      await replaceFile(disk, join(setAside, file), await disk.read(join(folder, file)));
    }
    await disk.flushFolder(folder);

    // Skip past every old record's sequence number, so that none is replayed after a crash. A segment's size in
    // bytes is an upper bound on its number of records.
    const last = segments.at(-1);
    const oldRecordsEnd = last ? parseInt(last, 10) + (await disk.read(join(folder, last))).length : 0;
    state.sequence = Math.max(state.sequence, oldRecordsEnd);
    await replaceFile(disk, join(folder, databaseName), await sealCheckpoint(state.export()));
    await replaceFile(disk, join(folder, segmentName(state.sequence + 1)), new Uint8Array());
    for (const segment of segments) await disk.remove(join(folder, segment));
    return { backup, replayed, setAside };
  } finally {
    state.close();
  }
}
