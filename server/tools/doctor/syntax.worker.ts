import { markBreaksKey } from '../../formats/byte-order-mark.ts';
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
  readonly markBreaksKey: boolean;
}

function verdictOn({ id, content, type }: SyntaxQuestion): Verdict {
  const error = validateConfig(content, type).find(({ severity }) => severity === 'error');
  return { id, error, markBreaksKey: markBreaksKey(content, type) };
}

const functions = { check: (questions: readonly SyntaxQuestion[]): Verdict[] => questions.map(verdictOn) };
export type SyntaxFunctions = typeof functions;

serveCalls(functions);
