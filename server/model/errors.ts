import { say, wordsOf, type Message, type MessageCode } from './messages/message.ts';
import { system } from './messages/parts/system.ts';

export type ErrorCode =
  | 'invalid'
  | 'too-large'
  | 'not-found'
  | 'exists'
  | 'conflict'
  | 'denied'
  | 'throttled'
  | 'unreachable'
  | 'port-taken'
  | 'folder-in-use'
  | 'damaged'
  | 'newer-format'
  | 'disk-full'
  | 'disk-failed'
  | 'database-full'
  | 'read-only'
  | 'stopped';

export type Facts = Readonly<Record<string, string | number | boolean | undefined>>;

/** An expected failure. Callers branch on `code`; `reason` says what failed and what to do next. */
export class ConfdeskError extends Error {
  override readonly name = 'ConfdeskError';

  constructor(
    readonly code: ErrorCode,
    readonly reason: Message,
    readonly facts: Facts = {},
    options?: ErrorOptions,
  ) {
    super(wordsOf(reason), options);
  }
}

/** Receives what an operator should know. Never given config content or credentials. */
export type Log = (message: string, error?: unknown) => void;

/** In English, for logs and terminals. */
export function describeFailure(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The operating system's code for a failed call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'errno' in error && 'code' in error ? String(error.code) : undefined;
}

/** Why a call failed, for a page. The system's or a library's own text is left to the log. */
export function reasonFor(error: unknown): Message {
  if (error instanceof ConfdeskError) return error.reason;
  if (isMissingModule(error)) return say('general.program-replaced');
  const code = systemCode(error) ?? threadStartCode(error);
  return code === undefined ? say('general.unexpected') : reasonForSystemCode(code);
}

/** For a thread that could not start, Node gives the system's code only in the message. */
function threadStartCode(error: unknown): string | undefined {
  const isStart = error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_INIT_FAILED';
  return isStart ? /\bE[A-Z]+$/.exec(error.message)?.[0] : undefined;
}

function isMissingModule(error: unknown): boolean {
  return error instanceof Error && 'code' in error && String(error.code).endsWith('MODULE_NOT_FOUND');
}

export function reasonForSystemCode(code: string): Message {
  return `system.${code}` in system ? { code: `system.${code}` as MessageCode } : say('system.other', { code });
}
