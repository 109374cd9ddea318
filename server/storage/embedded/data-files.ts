import { join } from 'node:path';
import { ConfdeskError, type Log } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { BackupReader } from './backup-reader.ts';
import { addBackup, findBackup, listBackups, type Backup, type BackupReason } from './backups.ts';
import { databaseName, formatOf, headerOf, readCheckpoint, sealCheckpoint } from './checkpoint.ts';
import { damage, diskFailure, replaceFile, temporarySuffix, type Disk } from './disk.ts';
import type { JournalRecord } from './journal-frames.ts';
import { Journal, segmentsAmong } from './journal.ts';
import { FolderLost, guarded, type Ownership } from './ownership.ts';
import { releasedMigrations } from './schema.ts';
import { Sql } from './sql.ts';
import { State, type StateOptions } from './state.ts';

const minJournalBytes = 8 * 1024 * 1024;
/** How much further the journal may grow while writes never pause. A start after a crash replays it all. */
const maxPostponedBytes = 256 * 1024 * 1024;

/** What a data folder holds: one checkpoint, the journal since then, and backups. */
export class DataFiles {
  /** The journal's size when a checkpoint last failed to start a new segment. */
  private bytesAtFailure = 0;
  private readonly disk: Disk;

  private constructor(
    disk: Disk,
    private readonly ownership: Ownership | undefined,
    readonly folder: string,
    readonly journal: Journal,
    private checkpointBytes: number,
    private backupSequence: number | undefined,
    private readonly migrations: readonly string[],
  ) {
    this.disk = guarded(disk, () => this.expectOurs());
  }

  /** Rebuilds the last committed state. The caller holds the folder's lock. */
  static async open(
    disk: Disk,
    folder: string,
    ownership: Ownership | undefined,
    log: Log,
    { retention, migrations = releasedMigrations }: StateOptions,
  ): Promise<{ files: DataFiles; state: State }> {
    const backups = await listBackups(disk, folder);
    let state: State | undefined;
    let journal: Journal | undefined;
    try {
      const checkpoint = await findCheckpoint(disk, folder, backups, migrations);
      const migrating = checkpoint !== undefined && formatOf(checkpoint) < migrations.length;
      if (checkpoint) await ownership?.adopt(headerOf(checkpoint));
      state = await State.load(checkpoint, { retention, migrations });
      if (!checkpoint) await writeCheckpoint(disk, folder, await sealCheckpoint(state.export()), ownership);
      const backedUp = backups.length > 0 ? state.sequence : 0;
      journal = await Journal.open(disk, folder, state, log);
      // A crash can leave half a checkpoint, as large as the database.
      await disk.remove(join(folder, databaseName + temporarySuffix));
      const files = new DataFiles(disk, ownership, folder, journal, checkpoint?.length ?? 0, backedUp, migrations);
      // Checkpoint before any record of the new format is written, so that an older release refuses the folder.
      if (migrating) await files.takeCheckpoint(state).then((save) => save());
      return { files, state };
    } catch (error) {
      state?.close();
      await journal?.close();
      throw offerBackup(diskFailure(folder, error), backups[0]);
    }
  }

  /** Throws `FolderLost` if the folder has been deleted, moved or replaced. */
  expectOurs(): void {
    if (!this.journal.isInPlace || this.ownership?.holds === false) throw new FolderLost(this.folder);
  }

  /** Resolves once the record is on disk, in a journal that the next start will find. */
  async append(record: JournalRecord): Promise<void> {
    this.expectOurs();
    await this.journal.append(record);
    if (!this.journal.isInPlace) throw new FolderLost(this.folder);
  }

  get checkpointDue(): boolean {
    return this.bytesPastDue > 0;
  }

  get checkpointOverdue(): boolean {
    return this.bytesPastDue > maxPostponedBytes;
  }

  /** A checkpoint is due once the journal outgrows the database, which keeps the cost per write constant. */
  private get bytesPastDue(): number {
    return this.journal.bytes - this.bytesAtFailure - Math.max(minJournalBytes, this.checkpointBytes);
  }

  isBackedUp(state: State): boolean {
    return this.backupSequence === state.sequence;
  }

  /**
   * Takes a checkpoint while no append is under way, and returns the step that saves it, which may run
   * beside later appends.
   */
  async takeCheckpoint(
    state: State,
    backup?: { reason: BackupReason; at: number },
  ): Promise<() => Promise<Backup | undefined>> {
    this.expectOurs();
    const { sequence } = state;
    // If a step fails, the next try waits until the journal has grown by as much again.
    this.bytesAtFailure = this.journal.bytes;
    await this.journal.rotate(sequence + 1);
    this.bytesAtFailure = 0;
    const exported = state.export();
    return async () => {
      const bytes = await sealCheckpoint(exported);
      await writeCheckpoint(this.disk, this.folder, bytes, this.ownership);
      this.checkpointBytes = bytes.length;
      this.expectOurs();
      await this.journal.dropThrough(sequence);
      if (!backup) return undefined;
      const added = await addBackup(this.disk, this.folder, bytes, backup);
      this.backupSequence = sequence;
      return added;
    };
  }

  backups(): Promise<Backup[]> {
    return listBackups(this.disk, this.folder);
  }

  async removeBackup(name: string): Promise<void> {
    const backups = await this.backups();
    const backup = findBackup(backups, name);
    await this.disk.remove(backup.path).catch((error: unknown) => {
      throw diskFailure(this.folder, error);
    });
    if (backup === backups[0]) this.backupSequence = undefined;
  }

  /** The caller closes the reader. */
  async readBackup(name: string): Promise<BackupReader> {
    const { disk, migrations } = this;
    const { path } = findBackup(await this.backups(), name);
    return new BackupReader(await Sql.open(await readCheckpoint(disk, path, migrations), migrations));
  }
}

function writeCheckpoint(disk: Disk, folder: string, bytes: Buffer, ownership: Ownership | undefined): Promise<void> {
  const write = (): Promise<void> => replaceFile(disk, join(folder, databaseName), bytes);
  return ownership ? ownership.adopt(headerOf(bytes), write) : write();
}

/** Returns `undefined` only for a folder that has never held data. Otherwise a missing file is damage. */
async function findCheckpoint(
  disk: Disk,
  folder: string,
  backups: readonly Backup[],
  migrations: readonly string[],
): Promise<Buffer | undefined> {
  const names = await disk.list(folder);
  const file = join(folder, databaseName);
  const hasJournal = segmentsAmong(names).length > 0;
  if (!names.includes(databaseName)) {
    if (hasJournal || backups.length > 0) throw damage(file, say('storage.damage.missing'));
    return undefined;
  }
  const checkpoint = await readCheckpoint(disk, file, migrations);
  // A database that was copied into a new folder alone is whole.
  if (!hasJournal && backups.length > 0) throw damage(folder, say('storage.damage.no-journal'));
  return checkpoint;
}

function offerBackup(error: ConfdeskError, backup: Backup | undefined): ConfdeskError {
  if (error.code !== 'damaged') return error;
  const reason = backup
    ? say('storage.restore-advice', { damage: error.reason, name: backup.name })
    : say('storage.start-afresh-advice', { damage: error.reason });
  return new ConfdeskError('damaged', reason, { ...error.facts, backup: backup?.name });
}
