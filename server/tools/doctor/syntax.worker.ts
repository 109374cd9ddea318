import { parentPort } from 'node:worker_threads';
import type { ConfigType } from '../../formats/config-type.ts';
import { validateConfig } from '../../formats/parse.ts';

export interface SyntaxQuestion {
  readonly content: string;
  readonly type: ConfigType;
}

/** The first error, or null. */
export type Verdict = { readonly line: number; readonly message: string } | null;

function verdictOn({ content, type }: SyntaxQuestion): Verdict {
  const error = validateConfig(content, type).find(({ severity }) => severity === 'error');
  return error ? { line: error.line, message: error.message } : null;
}

parentPort?.on('message', (questions: SyntaxQuestion[]) => parentPort?.postMessage(questions.map(verdictOn)));
