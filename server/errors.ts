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

/** An expected failure. Callers branch on `code`; `message` says what failed and what to do next. */
export class ConfdeskError extends Error {
  override readonly name = 'ConfdeskError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly facts: Facts = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Receives what an operator should know. Never given config content or credentials. */
export type Log = (message: string, error?: unknown) => void;

export function describeFailure(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The operating system's code for a failed call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'errno' in error && 'code' in error ? String(error.code) : undefined;
}
