/** A plan's writes together with what they replace, and the order in which they reach the disk. */
import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { inSlices } from '../../../runtime/slices.ts';
import { inBatches } from '../../../runtime/user-files.ts';
import { checkInside, fingerprint, putState, stateOf, type PathState } from './disk.ts';
import type { ChangeAction, Plan, Write } from './plan.ts';

const maxSavedBytes = 200 * 1024 * 1024;
const partLength = 1024 * 1024;

export interface Step extends Write {
  readonly before: PathState;
}

/** The writes that would change something. */
export async function stepsOf({ writes }: Plan, roots: readonly string[]): Promise<Step[]> {
  await checkInside(roots, writes);
  const steps: Step[] = [];
  let savedBytes = 0;
  await inSlices(new Map(writes.map((each) => [each.path, each])).values(), ({ path, state, isSwitch }) => {
    const before = stateOf(path);
    if (isSwitch || fingerprint(before) !== fingerprint(state)) steps.push({ path, state, isSwitch, before });
    savedBytes += before.is === 'file' ? Buffer.byteLength(before.base64, 'base64') : 0;
    if (savedBytes > maxSavedBytes) {
      throw new ConfdeskError('too-large', say('files.too-much-to-undo'));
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

/** Parts that are each small enough to be encoded or decoded without a pause. */
export function partsOf(steps: readonly Step[]): Step[][] {
  const lengthOf = (state: PathState): number => (state.is === 'file' ? state.base64.length : 0);
  const parts: Step[][] = [];
  let length = Infinity;
  for (const step of steps) {
    if (length > partLength) {
      parts.push([]);
      length = 0;
    }
    parts.at(-1)?.push(step);
    length += step.path.length + lengthOf(step.before) + lengthOf(step.state);
  }
  return parts;
}

async function write({ path, state, before, isSwitch }: Step): Promise<void> {
  if (!isSwitch || state.is !== 'file') return putState(path, state);
  // At least a whole second, because Java 8 reads modification times in seconds.
  const earliest = before.is === 'file' ? Math.floor((before.modifiedAt ?? 0) / 1000 + 1) * 1000 : 0;
  return putState(path, { ...state, modifiedAt: Math.max(Date.now() + 1, earliest) });
}

/** Order matters to apps, except among snapshots and among like changes in one folder, which can be thousands. */
export async function writeAll(steps: readonly Step[], action: ChangeAction): Promise<void> {
  const areUnordered = (a: Step, b: Step): boolean =>
    action === 'clear-snapshots' ||
    (!a.isSwitch && !b.isSwitch && a.state.is === b.state.is && dirname(a.path) === dirname(b.path));
  const runs: Step[][] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (run?.[0] && areUnordered(run[0], step)) run.push(step);
    else runs.push([step]);
  }
  for (const run of runs) await inBatches(run, write, 64);
}
