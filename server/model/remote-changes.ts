/** How a config can differ from a remote's, and what pulling or pushing it would do. */
import type { ConfigKey } from './config-key.ts';

export type Direction = 'pull' | 'push';
export type Change = 'added' | 'changed' | 'deleted';
export type DifferenceState = `local-${Change}` | `remote-${Change}` | 'conflict';

/** A config as a preview showed it. A pull or push that finds it otherwise does not go ahead. */
export interface Previewed extends ConfigKey {
  /** 0 where it is not published here. */
  readonly localVersion: number;
  /** Empty where the remote has none. */
  readonly remoteMd5: string;
}

export interface Difference extends Previewed {
  readonly state: DifferenceState;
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
