/** Saves each plan before it is written, so that any process can undo it later, also after a crash halfway. */
import { randomBytes } from 'node:crypto';
import {
  fileMedium,
  fileTargets,
  fingerprintAt,
  touched,
  untouched,
  type FilePlan,
  type FileStep,
  type PathState,
} from '../../../core/plans/file-medium.ts';
import { applyPlan, fingerprintOf, inverseOf, PartlyApplied, type Medium } from '../../../core/plans/plan.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { inSlices } from '../../../runtime/slices.ts';
import { boundsOf, type ChangeAction, type Proposal } from './plan.ts';
import type { Records } from './records.ts';

/** Small enough to be encoded or decoded without a pause. */
const partLength = 1024 * 1024;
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

type SavedState = PathState | { readonly is: 'absent' };

interface SavedStep {
  readonly path: string;
  readonly before: SavedState;
  readonly state: SavedState;
  readonly isSwitch?: boolean;
}

/** A change's steps are kept in one or more of these. */
interface SavedPart {
  readonly roots: readonly string[];
  readonly steps: readonly SavedStep[];
  readonly continues?: boolean;
}

function toSaved({ target, seen, wanted }: FileStep): SavedStep {
  const absent = { is: 'absent' } as const;
  const isSwitch = wanted?.is === 'file' ? wanted.touch : undefined;
  return { path: target, before: seen ?? absent, state: untouched(wanted) ?? absent, isSwitch };
}

function fromSaved({ path, before, state }: SavedStep): FileStep {
  const [seen, wanted] = [before, state].map((each) => (each.is === 'absent' ? undefined : each));
  return { target: path, seen, wanted };
}

/** Switches come last here too, and in the same order, since apps load the data when a switch's time rises. */
function undoPlanOf(steps: readonly SavedStep[]): FilePlan {
  const switches = inverseOf(steps.filter(({ isSwitch }) => isSwitch).map(fromSaved)).toReversed();
  return [
    ...inverseOf(steps.filter(({ isSwitch }) => !isSwitch).map(fromSaved)),
    ...switches.map((step) => ({ ...step, wanted: touched(step.wanted) })),
  ];
}

const partName = (id: string, index: number): string => (index === 0 ? `steps-${id}` : `steps-${id}-${index}`);

export class ChangeLog {
  /** The last one that this process made. */
  latest: Change | undefined;

  constructor(private readonly records: Records) {}

  /** Newest first. */
  async list(): Promise<Change[]> {
    const changes = await Promise.all((await this.ids()).map((id) => this.records.get<Change>(`change-${id}`)));
    return changes.filter((change) => change !== undefined);
  }

  /** The file medium, with a record of `plan` saved first. If a write fails, those before it are taken back. */
  recording({ action, subject }: Proposal, plan: FilePlan, roots: readonly string[]): Medium<string, PathState> {
    const medium = fileMedium(boundsOf(roots), plan);
    const open: typeof medium.open = async (use, purpose) => {
      const at = Math.max(Date.now(), (this.latest?.at ?? 0) + 1);
      const id = `${at.toString(36)}${randomBytes(2).toString('hex')}`;
      const change: Change = { id, at, action, subject, fileCount: plan.length, path: plan[0]?.target ?? '' };
      await this.save(id, roots, plan.map(toSaved));
      await this.records.put(`change-${id}`, change);
      const result = await medium.open(use, purpose).catch(async (error: unknown) => {
        if (error instanceof PartlyApplied) {
          const written = undoPlanOf(plan.slice(0, error.written.length).map(toSaved));
          // Should this fail too, the record stays, so that it can be undone later.
          await applyPlan(medium, written, 'undo').catch(() => Promise.reject(error));
        }
        await this.forget(id);
        throw error instanceof PartlyApplied ? error.cause : error;
      });
      this.latest = change;
      for (const old of (await this.ids()).slice(keptChanges)) await this.forget(old);
      return result;
    };
    return { ...medium, open };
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

    const plan: FileStep[] = [];
    await inSlices(undoPlanOf(saved.steps), (step) => {
      const current = fingerprintAt(step.target);
      // A snapshot that its SDK has written again is newer than the one that we kept.
      const needsNoUndo =
        change.action === 'clear-snapshots' || current === fingerprintOf(fileTargets, untouched(step.wanted));
      if (current === fingerprintOf(fileTargets, step.seen) || !needsNoUndo) plan.push(step);
    });
    await applyPlan(fileMedium(boundsOf(saved.roots), plan), plan, 'undo');
    const undone = { ...change, undoneAt: Date.now() };
    await this.records.put(`change-${change.id}`, undone);
    return undone;
  }

  private async save(id: string, roots: readonly string[], steps: readonly SavedStep[]): Promise<void> {
    const lengthOf = (state: SavedState): number => (state.is === 'file' ? state.base64.length : 0);
    const parts: SavedStep[][] = [];
    let length = Infinity;
    for (const step of steps) {
      if (length > partLength) {
        parts.push([]);
        length = 0;
      }
      parts.at(-1)?.push(step);
      length += step.path.length + lengthOf(step.before) + lengthOf(step.state);
    }
    for (const [index, part] of parts.entries()) {
      const saved: SavedPart = { roots, steps: part, continues: index < parts.length - 1 };
      await this.records.put(partName(id, index), saved);
    }
  }

  /** Undefined unless every part is there. */
  private async load(id: string): Promise<SavedPart | undefined> {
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
