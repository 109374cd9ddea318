import { parentPort } from 'node:worker_threads';
import type { ConfigType } from '../../formats/config-type.ts';
import { validateConfig } from '../../formats/parse.ts';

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

parentPort?.on('message', (questions: SyntaxQuestion[]) => parentPort?.postMessage(questions.map(verdictOn)));
