import { appendFileSync, renameSync, statSync } from 'node:fs';

export type Log = (line: string) => void;

const maxBytes = 1024 * 1024;

/** A log of bounded size: this file and one older. Writes are synchronous so that the last line before exit lands. */
export function logToFile(file: string): Log {
  return (line) => {
    try {
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > maxBytes) renameSync(file, `${file}.1`);
      appendFileSync(file, `${new Date().toISOString()} ${line}\n`);
    } catch {
      // A full disk must not turn a log line into a crash.
      console.error(line);
    }
  };
}
