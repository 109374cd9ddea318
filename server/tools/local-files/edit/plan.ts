import type { Reason } from '../../../model/messages/file-reasons.ts';
import type { PathState } from './disk.ts';

export type ChangeAction =
  'set-failover' | 'disable' | 'enable' | 'remove' | 'clear-snapshots' | 'switch-on' | 'switch-off' | 'set-instances';

export interface Write {
  readonly path: string;
  readonly state: PathState;
  /** Apps reread a switch file only when its modification time rises, so it is always written, and after the data. */
  readonly isSwitch?: boolean;
}

/** A change that has not been made yet. */
export interface Plan {
  readonly action: ChangeAction;
  /** A dataId, service or namespace. */
  readonly subject: string;
  readonly writes: readonly Write[];
  /** How running apps will react to the change. */
  readonly effects: readonly Reason[];
  readonly warnings: readonly Reason[];
}
