import { validateConfig } from '../../formats/parse.ts';
import type { ConfigType } from '../../model/config-type.ts';
import type { Message } from '../../model/messages/message.ts';
import { serveCalls } from '../../runtime/threads.ts';

export interface SyntaxQuestion {
  readonly id: string;
  readonly content: string;
  readonly type: ConfigType;
}

export interface Verdict {
  readonly id: string;
  /** The first error in the text, if it has any. */
  readonly error?: { readonly line: number; readonly reason: Message };
}

function verdictOn({ id, content, type }: SyntaxQuestion): Verdict {
  return { id, error: validateConfig(content, type).find(({ severity }) => severity === 'error') };
}

const functions = { check: (questions: readonly SyntaxQuestion[]): Verdict[] => questions.map(verdictOn) };
export type SyntaxFunctions = typeof functions;

serveCalls(functions);
