/**
 * What was shown is what is written. A plan lists, for each target, the state that a person saw and the state that
 * they want. It is applied only if every target is still as it was seen, and its inverse undoes it under the same check.
 */
import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message, type MessageValue } from '../../model/messages/message.ts';
import { Slices } from '../../runtime/slices.ts';

/** A refusal names this many targets, and counts the others. */
const maxNamed = 3;

/** An `undefined` state means that the target does not exist. */
export interface Step<Target, State> {
  readonly target: Target;
  readonly seen: State | undefined;
  readonly wanted: State | undefined;
}

/** At most one step for each target. */
export type Plan<Target, State> = readonly Step<Target, State>[];

export type Purpose = 'apply' | 'undo';

export interface OpenMedium<Target, State> {
  read(target: Target): State | undefined | Promise<State | undefined>;
  /** Returns the state as it was stored, which is what an undo must find. */
  write(step: Step<Target, State>): State | undefined | Promise<State | undefined>;
}

/** Where one kind of target lives: the config store, a folder, a remote server. */
export interface Medium<Target, State> {
  /** Such as `configs`. Each kind keeps its own latest previews and undos. */
  readonly kind: string;
  /** Whether `open` saves all of its writes or none. If not, each target is checked again just before its write. */
  readonly atomic: boolean;
  name(target: Target): MessageValue;
  /** Short, never empty, and different for states that differ in anything that a write would replace. */
  fingerprint(state: State): string;
  /** Runs `use` inside whatever keeps other writers out: a transaction, a lock, a session. */
  open<Result>(use: (opened: OpenMedium<Target, State>) => Promise<Result>, purpose: Purpose): Promise<Result>;
}

/** Targets are no longer as they were seen. */
export class MovedOn<Target> extends ConfdeskError {
  constructor(
    readonly targets: readonly Target[],
    reason: Message,
  ) {
    super('conflict', reason, { movedOn: targets.length });
  }
}

/** A medium that is not atomic failed after its first write. `written` holds the steps that were made. */
export class PartlyApplied<Target, State> extends ConfdeskError {
  /** Set by `Plans`: it takes back the steps that were made. */
  declare readonly facts: { undo?: string };

  constructor(
    readonly written: Plan<Target, State>,
    total: number,
    cause: unknown,
  ) {
    const reason = say('configs.partly-applied', { done: written.length, total, reason: reasonFor(cause) });
    super(cause instanceof ConfdeskError ? cause.code : 'disk-failed', reason, {}, { cause });
  }
}

/** Empty for a target that does not exist. */
export function fingerprintOf<State>(
  medium: Pick<Medium<unknown, State>, 'fingerprint'>,
  state: State | undefined,
): string {
  return state === undefined ? '' : medium.fingerprint(state);
}

/** Short, and different for JSON values that differ. */
export function fingerprintJson(value: object): string {
  return hash('sha256', JSON.stringify(value), 'base64url').slice(0, 22);
}

/** What a preview says of a step. */
export function actionOf<Target, State>(
  medium: Pick<Medium<Target, State>, 'fingerprint'>,
  { seen, wanted }: Step<Target, State>,
): 'create' | 'update' | 'delete' | 'none' {
  if (fingerprintOf(medium, seen) === fingerprintOf(medium, wanted)) return 'none';
  return seen === undefined ? 'create' : wanted === undefined ? 'delete' : 'update';
}

/** Last step first, so that a target is put back before those that were written ahead of it. */
export function inverseOf<Target, State>(plan: Plan<Target, State>): Plan<Target, State> {
  return plan.map(({ target, seen, wanted }) => ({ target, seen: wanted, wanted: seen })).reverse();
}

/** Returns the items for which `hasMovedOn` holds, pausing as it goes. */
export async function findMovedOn<Item>(
  items: Iterable<Item>,
  hasMovedOn: (item: Item) => boolean | Promise<boolean>,
): Promise<Item[]> {
  const slices = new Slices();
  const moved: Item[] = [];
  for (const item of items) {
    if (await hasMovedOn(item)) moved.push(item);
    if (slices.due) await slices.pause();
  }
  return moved;
}

/** Throws `MovedOn` if there are any such targets. */
export function refuseMovedOn<Target>(
  medium: Pick<Medium<Target, unknown>, 'name'>,
  targets: readonly Target[],
  purpose: Purpose,
): void {
  if (targets.length === 0) return;
  const named = targets
    .slice(0, maxNamed)
    .map((target) => medium.name(target))
    .reduce((first, next) => say('configs.name-list', { first, next }));
  const more = targets.length - maxNamed;
  // `count` picks the singular wording.
  const values = { names: more > 0 ? say('configs.names-and-more', { named, more }) : named, count: targets.length };
  throw new MovedOn(targets, say(`configs.${purpose}-refused`, values));
}

/** For a form that replaces one small value: throws `MovedOn` unless it is still the value that the form showed. */
export function expectAsSeen(name: MessageValue, seen: unknown, current: unknown): void {
  if (!isDeepStrictEqual(seen, current)) refuseMovedOn({ name: () => name }, [name], 'apply');
}

/** Checks every target, then writes those that differ. Returns the steps made, each with the state as it was stored. */
export function applyPlan<Target, State>(
  medium: Medium<Target, State>,
  plan: Plan<Target, State>,
  purpose: Purpose = 'apply',
): Promise<Plan<Target, State>> {
  return medium.open(async (opened) => {
    const hasMovedOn = async ({ target, seen }: Step<Target, State>): Promise<boolean> =>
      fingerprintOf(medium, await opened.read(target)) !== fingerprintOf(medium, seen);
    const moved = await findMovedOn(plan, hasMovedOn);
    refuseMovedOn(
      medium,
      moved.map(({ target }) => target),
      purpose,
    );

    const slices = new Slices();
    const written: Step<Target, State>[] = [];
    try {
      for (const step of plan) {
        if (slices.due) await slices.pause();
        if (actionOf(medium, step) === 'none') continue;
        if (!medium.atomic && (await hasMovedOn(step))) {
          throw new MovedOn([step.target], say('configs.changed-meanwhile', { key: medium.name(step.target) }));
        }
        written.push({ ...step, wanted: await opened.write(step) });
      }
    } catch (error) {
      if (medium.atomic || written.length === 0) throw error;
      throw new PartlyApplied(written, plan.filter((step) => actionOf(medium, step) !== 'none').length, error);
    }
    return written;
  }, purpose);
}
