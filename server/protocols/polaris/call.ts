import type { EventEmitter } from 'node:events';
import type { Caller } from '../serve-call.ts';
import type { Groups } from './groups.ts';

export interface PolarisCall extends Caller {
  readonly groups: Groups;
  /** Emits `close` when the client hangs up. */
  readonly response: EventEmitter & { readonly destroyed: boolean };
}
