/** How a config can differ from a remote's, and what pulling or pushing it would do. */
import type { Details } from './config-details.ts';
import type { ConfigKey } from './config-key.ts';
import type { Message } from './messages/message.ts';

export type Direction = 'pull' | 'push';
export type Change = 'added' | 'changed' | 'deleted';
export const differenceStates = [
  'local-added',
  'local-changed',
  'local-deleted',
  'remote-added',
  'remote-changed',
  'remote-deleted',
  'conflict',
] as const;
export type DifferenceState = (typeof differenceStates)[number];

export interface Difference extends ConfigKey {
  readonly state: DifferenceState;
  /** 0 where it is not published here. */
  readonly localVersion: number;
  /** Empty where the remote has none. */
  readonly remoteMd5: string;
}

/** A row as it was confirmed. A pull or push that finds the config otherwise does not go ahead. */
export interface Previewed extends Difference {
  /** From the preview of its content and details, if there was one. */
  readonly shown?: string;
}

/** All of a config that a pull or push can replace. */
export interface Side {
  readonly content: string;
  readonly details: Details;
  readonly encryptedDataKey?: string;
}

export const detailFields = ['type', 'description', 'appName', 'tags', 'use', 'effect', 'schema'] as const;

/** For a publish, which keeps a field that is undefined and clears one that is empty. */
export function withEveryField(details: Details): Details {
  return { ...Object.fromEntries(detailFields.map((field) => [field, details[field] ?? ''])), type: details.type };
}

export function changedDetails(before: Side, after: Side): { field: keyof Details; before: string; after: string }[] {
  return detailFields
    .map((field) => ({ field, before: before.details[field] ?? '', after: after.details[field] ?? '' }))
    .filter((change) => change.before !== change.after);
}

export interface PushFailure extends ConfigKey {
  readonly reason: Message;
  /** It was sent and got no reply, so the remote may have it all the same. */
  readonly unconfirmed?: boolean;
}

export interface Step {
  readonly action: 'create' | 'update' | 'delete';
  /** Whether a change on the receiving side would be lost. */
  readonly overwrites: boolean;
}

export function stepOf({ state, localVersion, remoteMd5 }: Difference, direction: Direction): Step {
  const [here, there] = [localVersion !== 0, remoteMd5 !== ''];
  const [source, target] = direction === 'pull' ? [there, here] : [here, there];
  return {
    action: !source ? 'delete' : target ? 'update' : 'create',
    overwrites: !state.startsWith(direction === 'pull' ? 'remote-' : 'local-'),
  };
}

/** What is pulled or pushed without being asked for: nothing is deleted, and nobody's change is lost. */
export function isRoutine(difference: Difference, direction: Direction): boolean {
  const { action, overwrites } = stepOf(difference, direction);
  return action !== 'delete' && !overwrites;
}
