import { ConfdeskError, type Log } from '../../model/errors.ts';
import { Slices } from '../../runtime/slices.ts';
import { Turns } from '../../runtime/turns.ts';
import type { Backup, BackupReason } from './backups.ts';
import type { DataFiles } from './data-files.ts';
import { diskFailure } from './disk.ts';
import type { State } from './state.ts';
import type { WriteQueue } from './write-queue.ts';

const hourMs = 60 * 60 * 1000;
/** How soon a server that takes no writes notices that its folder is gone. */
const folderCheckMs = 2000;
/** Work that can wait is done once no write has come for this long. */
export const pauseMs = 200;
/** The export saves all unsaved rows without pausing. Each sliced save before it leaves fewer of them. */
const savesBeforeExport = 3;

export interface UpkeepOptions {
  readonly state: State;
  readonly files: DataFiles | undefined;
  readonly queue: WriteQueue;
  readonly now: () => number;
  readonly log: Log;
}

/** What the store does between writes: cleans history, saves rows to SQL, takes checkpoints and backups. */
export class Upkeep {
  private readonly hourly: NodeJS.Timeout;
  private readonly folderCheck: NodeJS.Timeout | undefined;
  private readonly idleTimer: NodeJS.Timeout;
  private readonly checkpoints = new Turns();
  private readonly urgent = new Set<Promise<unknown>>();
  private checkpointsUnderWay = 0;
  private cleaning: Promise<void> | undefined;
  private saving: Promise<void> | undefined;
  private historyBytesAfterCleanUp = 0;
  private stopped = false;

  constructor(private readonly options: UpkeepOptions) {
    this.hourly = setInterval(() => this.inBackground(this.cleanAndBackUp()), hourMs).unref();
    this.folderCheck = options.files && setInterval(() => this.checkFolder(), folderCheckMs).unref();
    this.idleTimer = setTimeout(() => this.catchUp(), pauseMs).unref();
    // A server that never runs for an hour must still let old history go.
    this.inBackground(this.cleanHistory());
  }

  afterWrites(): void {
    if (this.stopped) return;
    const { state, files } = this.options;
    this.idleTimer.refresh();
    const cleanUpAbove = Math.max(state.retention.budgetBytes, this.historyBytesAfterCleanUp) * 1.125;
    if (!this.cleaning && state.revisions.bytes > cleanUpAbove) this.inBackground(this.cleanHistory());
    if (files?.checkpointOverdue) this.catchUp();
    if (state.hasTooMuchUnsaved && !this.saving) this.inBackground(this.save(state.makeRoom()));
  }

  cleanHistory(): Promise<void> {
    const { state, now } = this.options;
    return (this.cleaning ??= this.inSteps(state.cleanUp(now())).finally(() => {
      this.historyBytesAfterCleanUp = state.revisions.bytes;
      this.cleaning = undefined;
      // What was removed may have left the database mostly empty.
      if (!this.stopped) this.idleTimer.refresh();
    }));
  }

  /** With a `reason`, it is also saved as a backup. */
  async checkpoint(reason?: BackupReason): Promise<Backup | undefined> {
    const { state, files, queue, now } = this.options;
    if (!files) return undefined;
    this.checkpointsUnderWay++;
    try {
      return await this.checkpoints.take(async () => {
        for (let count = 0; count < savesBeforeExport; count++) await this.save();
        const write = await queue.betweenFlushes(() => {
          // A read-only store may have applied half a record in memory, which must not replace the journal.
          if (queue.readOnlyError) throw queue.readOnlyError;
          return files.takeCheckpoint(state, reason && { reason, at: now() });
        });
        return write();
      });
    } catch (error) {
      throw this.turnReadOnlyIfFatal(diskFailure(files.folder, error));
    } finally {
      this.checkpointsUnderWay--;
    }
  }

  /** Saving and clean-up pause until `work` ends, unless unsaved rows pile up. It must not wait for a checkpoint. */
  giveWayTo<Result>(work: Promise<Result>): Promise<Result> {
    this.urgent.add(work);
    return work.finally(() => this.urgent.delete(work));
  }

  /** Starts no more work, and ends what is under way early where it can. */
  stop(): void {
    this.stopped = true;
    clearInterval(this.hourly);
    clearInterval(this.folderCheck);
    clearTimeout(this.idleTimer);
  }

  /** After `stop` and the last write. */
  async finish(): Promise<void> {
    const { queue, log } = this.options;
    await Promise.allSettled([this.cleaning, this.saving, this.checkpoints.settled()]);
    this.checkFolder();
    if (queue.readOnlyError) return;
    await this.backUp().catch((error: unknown) =>
      log('The last checkpoint failed; the journal still holds every change.', error),
    );
  }

  private catchUp(): void {
    if (this.options.queue.readOnlyError) return;
    if (this.checkpointsUnderWay > 0) this.idleTimer.refresh();
    else if (this.options.files?.checkpointDue) this.inBackground(this.checkpoint());
    else if (this.saving) this.idleTimer.refresh();
    else this.inBackground(this.saveAndShrink());
  }

  private async saveAndShrink(): Promise<void> {
    const { state, queue } = this.options;
    await this.save();
    if (this.stopped || queue.readOnlyError) return;
    try {
      if (state.shrink()) await this.checkpoint();
    } catch (error) {
      throw this.turnReadOnlyIfFatal(error);
    }
  }

  private checkFolder(): void {
    try {
      this.options.files?.expectOurs();
    } catch (error) {
      this.turnReadOnlyIfFatal(error);
    }
  }

  private save(steps = this.options.state.save()): Promise<void> {
    return (this.saving ??= this.inSteps(steps).finally(() => (this.saving = undefined)));
  }

  private async cleanAndBackUp(): Promise<void> {
    await this.cleanHistory();
    if (!this.stopped && !this.options.queue.readOnlyError) await this.backUp();
  }

  private async backUp(): Promise<void> {
    const { files, state } = this.options;
    if (files?.isBackedUp(state) === false) await this.checkpoint('routine');
  }

  private async inSteps(steps: Iterator<void>): Promise<void> {
    const slices = new Slices();
    const pause = async (): Promise<void> => {
      if (!this.options.state.hasTooMuchUnsaved) await Promise.allSettled(this.urgent);
      await slices.pause();
    };
    // Pause first, so that the write which triggered this work is acknowledged without delay.
    await pause();
    try {
      while (!this.stopped && !steps.next().done) if (slices.due) await pause();
    } catch (error) {
      throw this.turnReadOnlyIfFatal(error);
    }
  }

  /** Upkeep may fail without loss: the journal still holds everything. */
  private inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.options.log('Storage upkeep failed and will be tried again.', error));
  }

  private turnReadOnlyIfFatal<Failure>(error: Failure): Failure {
    if (error instanceof ConfdeskError && error.code === 'read-only') this.options.queue.turnReadOnly(error);
    return error;
  }
}
