export type ProblemCode =
  | 'syntax'
  | 'duplicate-key'
  | 'bad-escape'
  | 'unknown-alias'
  | 'unknown-tag'
  | 'json-comment'
  | 'too-large'
  | 'too-deep'
  | 'expands-too-far';

/** What a parser found, between two offsets (UTF-16 units, end excluded). */
export interface Flaw {
  readonly code: ProblemCode;
  /** An error stops an app's parser. A warning does not, or means that the text was past our limits and not checked. */
  readonly severity: 'error' | 'warning';
  /** In English. It may name a key, never a value. */
  readonly message: string;
  readonly from: number;
  readonly to: number;
  /** The key that `duplicate-key` is about. */
  readonly key?: string;
}

/** Lines and columns count from 1. */
export interface Problem extends Flaw {
  readonly line: number;
  readonly column: number;
}

export type Report = (flaw: Flaw) => void;

export const parseLimits = {
  characters: 2 * 1024 * 1024,
  depth: 100,
  /** Counted after aliases and merge keys are expanded. */
  nodes: 500_000,
  expandedCharacters: 32 * 1024 * 1024,
  problems: 100,
} as const;

/** Ends a parse that cannot or must not go on. */
export class Refusal extends Error {
  constructor(readonly flaw: Flaw) {
    super(flaw.message);
  }
}

export function errorAt(code: ProblemCode, message: string, from: number, to = from + 1): Flaw {
  return { code, severity: 'error', message, from, to };
}

export function duplicateKey(key: string, severity: Flaw['severity'], from: number, to: number): Flaw {
  const outcome = severity === 'error' ? 'so the whole config is rejected' : 'and the last one wins';
  return { code: 'duplicate-key', severity, message: `The key "${key}" appears twice, ${outcome}.`, from, to, key };
}

export function tooDeep(from: number): Refusal {
  return new Refusal(errorAt('too-deep', `The text is nested more than ${parseLimits.depth} levels deep.`, from));
}

export function expandsTooFar(from: number): Refusal {
  return new Refusal(errorAt('expands-too-far', 'The text expands to more keys and values than can be read.', from));
}

export type Spend = (characters: number, from: number) => void;

/** For keys and values that a parser builds out of other text, of which a short input can ask for any amount. */
export function characterBudget(): Spend {
  let left = parseLimits.expandedCharacters;
  return (characters, from) => {
    if ((left -= characters) < 0) throw expandsTooFar(from);
  };
}
