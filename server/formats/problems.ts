import { say, type Message } from '../model/messages/message.ts';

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
  /** Our own wording may name a key, never a value. A parser's diagnostic may quote a piece of the text. */
  readonly reason: Message;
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
    super(flaw.code);
  }
}

export function errorAt(code: ProblemCode, reason: Message, from: number, to = from + 1): Flaw {
  return { code, severity: 'error', reason, from, to };
}

/** `diagnostic` is the parsing library's own English text, which is shown as a quotation. */
export function syntaxError(diagnostic: string, from: number, to?: number): Flaw {
  return errorAt('syntax', say('formats.syntax', { diagnostic }), from, to);
}

export function duplicateKey(key: string, severity: Flaw['severity'], from: number, to: number): Flaw {
  const reason = say(severity === 'error' ? 'formats.duplicate-key-rejected' : 'formats.duplicate-key-replaced', {
    key,
  });
  return { code: 'duplicate-key', severity, reason, from, to, key };
}

export function tooDeep(from: number): Refusal {
  return new Refusal(errorAt('too-deep', say('formats.too-deep', { max: parseLimits.depth }), from));
}

export function expandsTooFar(from: number): Refusal {
  return new Refusal(errorAt('expands-too-far', say('formats.expands-too-far'), from));
}

export type Spend = (characters: number, from: number) => void;

/** Limits the total length of the keys and values that a parser builds, since a short input can expand without bound. */
export function characterBudget(): Spend {
  let left = parseLimits.expandedCharacters;
  return (characters, from) => {
    if ((left -= characters) < 0) throw expandsTooFar(from);
  };
}
