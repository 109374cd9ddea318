/** Makes planned changes, after saving what they replace, and takes them back. */
import { createHash, randomBytes } from 'node:crypto';
import { ConfdeskError } from '../../../errors.ts';
import { inSlices } from '../../../slices.ts';
import { inBatches } from '../../../user-files.ts';
import { checkInside, fingerprint, putState, stateOf, type PathState } from './disk.ts';
import type { ChangeAction, Plan, Write } from './plan.ts';
import type { Records } from './records.ts';

const keptChanges = 200;
const maxSavedBytes = 200 * 1024 * 1024;

export interface Step extends Write {
  readonly before: PathState;
}

export interface Change {
  readonly id: string;
  readonly at: number;
  readonly action: ChangeAction;
  readonly subject: string;
  readonly fileCount: number;
  /** The first of its files. */
  readonly path: string;
  readonly undoneAt?: number;
}

interface SavedSteps {
  readonly roots: readonly string[];
  readonly steps: readonly Step[];
}

/** The writes that would change something, each with what it would replace. */
export async function stepsOf({ writes }: Plan, roots: readonly string[]): Promise<Step[]> {
  await checkInside(
    roots,
    writes.map(({ path }) => path),
  );
  const steps: Step[] = [];
  let savedBytes = 0;
  await inSlices(new Map(writes.map((each) => [each.path, each])).values(), ({ path, state, isSwitch }) => {
    const before = stateOf(path);
    if (isSwitch || fingerprint(before) !== fingerprint(state)) steps.push({ path, state, isSwitch, before });
    savedBytes += before.is === 'file' ? Buffer.byteLength(before.base64, 'base64') : 0;
    if (savedBytes > maxSavedBytes) {
      throw new ConfdeskError('too-large', 'More than 200 MiB cannot be kept for undoing. Change fewer files at once.');
    }
  });
  return steps;
}

/** Differs as soon as a change would touch, replace or write anything else. */
export async function digestOf(steps: readonly Step[]): Promise<string> {
  const digest = createHash('sha1');
  await inSlices(steps, ({ path, before, state }) =>
    digest.update(`${path}\0${fingerprint(before)}\0${fingerprint(state)}\0`),
  );
  return digest.digest('hex');
}

async function write({ path, state, before, isSwitch }: Step): Promise<void> {
  if (!isSwitch || state.is !== 'file') return putState(path, state);
  // A whole second, because Java 8 sees no less.
  const earliest = before.is === 'file' ? Math.floor((before.modifiedAt ?? 0) / 1000 + 1) * 1000 : 0;
  return putState(path, { ...state, modifiedAt: Math.max(Date.now() + 1, earliest) });
}

/** Order matters to apps, except among snapshots, of which there can be thousands. */
function writeAll(steps: readonly Step[], action: ChangeAction): Promise<void> {
  return inBatches(steps, write, action === 'clear-snapshots' ? 64 : 1);
}

export class ChangeLog {
  private lastAt = 0;

  constructor(private readonly records: Records) {}

  /** Newest first. */
  async list(): Promise<Change[]> {
    const changes = await Promise.all((await this.ids()).map((id) => this.records.get<Change>(`change-${id}`)));
    return changes.filter((change) => change !== undefined);
  }

  /** If a write fails, those before it are taken back. */
  async apply({ action, subject }: Plan, steps: readonly Step[], roots: readonly string[]): Promise<Change> {
    const at = (this.lastAt = Math.max(Date.now(), this.lastAt + 1));
    const id = `${at.toString(36)}${randomBytes(2).toString('hex')}`;
    const change: Change = { id, at, action, subject, fileCount: steps.length, path: steps[0]?.path ?? '' };
    await this.records.put(`steps-${id}`, { roots, steps } satisfies SavedSteps);
    await this.records.put(`change-${id}`, change);
    try {
      await writeAll(steps, action);
    } catch (error) {
      // Should this fail too, the record stays, so that it can be undone later.
      await this.undo(id).then(
        () => this.forget(id),
        () => undefined,
      );
      throw error;
    }
    for (const old of (await this.ids()).slice(keptChanges)) await this.forget(old);
    return change;
  }

  /** Without an id, the newest that is not undone yet. Refuses to overwrite what someone changed since. */
  async undo(id?: string): Promise<Change> {
    const change = (await this.list()).find((each) => (id === undefined ? !each.undoneAt : each.id === id));
    const saved = change && (await this.records.get<SavedSteps>(`steps-${change.id}`));
    if (!change || !saved) throw new ConfdeskError('not-found', `There is no change ${id ?? 'left'} to undo.`);
    if (change.undoneAt) throw new ConfdeskError('conflict', 'That change is already undone.');

    await checkInside(
      saved.roots,
      saved.steps.map(({ path }) => path),
    );
    const reversals: Step[] = [];
    await inSlices(saved.steps, ({ path, before, state, isSwitch }) => {
      const current = stateOf(path);
      if (fingerprint(current) === fingerprint(state))
        reversals.push({ path, state: before, before: current, isSwitch });
      // A snapshot that its SDK has written again is newer than the one that we kept.
      else if (fingerprint(current) !== fingerprint(before) && change.action !== 'clear-snapshots') {
        throw new ConfdeskError('conflict', `${path} was changed since, so nothing was undone.`, { path });
      }
    });
    await writeAll(reversals, change.action);
    const undone = { ...change, undoneAt: Date.now() };
    await this.records.put(`change-${change.id}`, undone);
    return undone;
  }

  private async ids(): Promise<string[]> {
    const names = await this.records.names();
    return names
      .flatMap((name) => /^change-(\w+)$/.exec(name)?.[1] ?? [])
      .sort()
      .reverse();
  }

  private async forget(id: string): Promise<void> {
    await this.records.put(`change-${id}`, undefined);
    await this.records.put(`steps-${id}`, undefined);
  }
}
