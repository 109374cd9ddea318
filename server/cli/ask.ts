import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';

/** Whether a person is there to answer. Questions go to stderr, so stdout may be redirected. */
export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

export async function askPassword(question: string): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const answer = ask('', unseen);
  // Only now is the terminal's echo off.
  process.stderr.write(`${question} `);
  return answer.finally(() => process.stderr.write('\n'));
}

export async function askYesOrNo(question: string): Promise<boolean> {
  return /^y(es)?$/i.test((await ask(`${question} [y/N] `, process.stderr)).trim());
}

/** Ctrl+C and Ctrl+D reject. */
function ask(question: string, output: Writable): Promise<string> {
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  return new Promise<string>((resolve, reject) => {
    const cancel = (): void => reject(new Error('Cancelled.'));
    lines.once('close', cancel).question(question).then(resolve, cancel);
  }).finally(() => lines.close());
}
