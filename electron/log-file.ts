import { appendFileSync, renameSync, statSync } from 'node:fs';
import { inspect } from 'node:util';
import type { Log } from '../server/model/errors.ts';

const maxBytes = 1024 * 1024;

/** A log of bounded size: this file and one older. Writes are synchronous so that the last line before exit lands. */
export function logToFile(file: string): Log {
  return (message, error) => {
    const line = error === undefined ? message : `${message} ${error instanceof Error ? error.stack : inspect(error)}`;
    try {
      appendFileSync(file, `${new Date().toISOString()} ${line}\n`);
      // After the append: a rename that a viewer blocks is then tried again with the next line, and loses none.
      if (statSync(file).size > maxBytes) renameSync(file, `${file}.1`);
    } catch {
      // A full disk must not turn a log line into a crash.
      console.error(line);
    }
  };
}
