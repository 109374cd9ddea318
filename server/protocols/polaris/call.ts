import type { EventEmitter } from 'node:events';
import type { Caller } from '../serve-call.ts';

export interface PolarisCall extends Caller {
  /** Emits `close` when the client hangs up. */
  readonly response: EventEmitter & { readonly destroyed: boolean };
}
