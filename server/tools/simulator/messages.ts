/** What passes between the server's thread and the simulator's. */
import type { ErrorCode, Facts } from '../../errors.ts';
import type { Fleet } from './fleet.ts';
import type { Summary } from './views.ts';

export type Method = keyof Fleet;

export interface Call {
  readonly id: number;
  readonly method: Method;
  readonly args: readonly unknown[];
}

export interface Failure {
  /** Absent for a surprise. */
  readonly code?: ErrorCode;
  readonly message: string;
  readonly facts?: Facts;
}

/** Without an id, it only says that something changed. */
export interface Reply {
  readonly summary: Summary;
  readonly id?: number;
  readonly result?: unknown;
  readonly failure?: Failure;
}
