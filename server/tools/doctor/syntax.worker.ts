import { validateConfig } from '../../formats/parse.ts';
import type { ConfigType } from '../../model/config-type.ts';
import { serveCalls } from '../../runtime/threads.ts';

export interface SyntaxQuestion {
  readonly id: string;
  readonly content: string;
  readonly type: ConfigType;
}

export interface Verdict {
  readonly id: string;
  /** The first one. */
  readonly error?: { readonly line: number; readonly message: string };
}

function verdictOn({ id, content, type }: SyntaxQuestion): Verdict {
  return { id, error: validateConfig(content, type).find(({ severity }) => severity === 'error') };
}

const functions = { check: (questions: readonly SyntaxQuestion[]): Verdict[] => questions.map(verdictOn) };
export type SyntaxFunctions = typeof functions;

serveCalls(functions);
