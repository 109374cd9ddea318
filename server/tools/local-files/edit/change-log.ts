/** Makes planned changes, after saving what they replace, and takes them back. */
import { randomBytes } from 'node:crypto';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { inSlices } from '../../../runtime/slices.ts';
import { checkInside, fingerprint, stateOf } from './disk.ts';
import type { ChangeAction, Plan } from './plan.ts';
import type { Records } from './records.ts';
import { partsOf, writeAll, type Step } from './steps.ts';

const keptChanges = 200;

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

/** A change's steps are kept in one or more of these. */
interface SavedPart extends SavedSteps {
  readonly continues?: boolean;
}

const partName = (id: string, index: number): string => (index === 0 ? `steps-${id}` : `steps-${id}-${index}`);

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
    await this.save(id, { roots, steps });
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
    const saved = change && (await this.load(change.id));
    if (!change || !saved) {
      const reason = id === undefined ? say('files.nothing-to-undo') : say('files.no-change', { id });
      throw new ConfdeskError('not-found', reason);
    }
    if (change.undoneAt) throw new ConfdeskError('conflict', say('files.already-undone'));

    await checkInside(saved.roots, saved.steps);
    const reversals: Step[] = [];
    await inSlices(saved.steps, ({ path, before, state, isSwitch }) => {
      const current = stateOf(path);
      if (fingerprint(current) === fingerprint(state))
        reversals.push({ path, state: before, before: current, isSwitch });
      // A snapshot that its SDK has written again is newer than the one that we kept.
      else if (fingerprint(current) !== fingerprint(before) && change.action !== 'clear-snapshots') {
        throw new ConfdeskError('conflict', say('files.changed-before-undo', { path }), { path });
      }
    });
    await writeAll(reversals, change.action);
    const undone = { ...change, undoneAt: Date.now() };
    await this.records.put(`change-${change.id}`, undone);
    return undone;
  }

  private async save(id: string, { roots, steps }: SavedSteps): Promise<void> {
    const parts = partsOf(steps);
    for (const [index, part] of parts.entries()) {
      const saved: SavedPart = { roots, steps: part, continues: index < parts.length - 1 };
      await this.records.put(partName(id, index), saved);
    }
  }

  /** Undefined unless every part is there. */
  private async load(id: string): Promise<SavedSteps | undefined> {
    const parts: SavedPart[] = [];
    for (;;) {
      const part = await this.records.get<SavedPart>(partName(id, parts.length));
      if (!part) return undefined;
      parts.push(part);
      if (!part.continues) return { roots: part.roots, steps: parts.flatMap(({ steps }) => steps) };
    }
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
    const parts = (await this.records.names()).filter((name) => name.startsWith(partName(id, 0)));
    for (const name of parts) await this.records.put(name, undefined);
  }
}
