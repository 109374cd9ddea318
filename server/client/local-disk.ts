/** File access as the Java client has it: blocking, in place, UTF-8 with nothing trimmed. For a thread of its own. */
import { mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Undefined unless there is a file that can be read. */
export function modifiedAt(path: string): number | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats.mtimeMs : undefined;
  } catch {
    return undefined;
  }
}

export function readText(path: string): string | undefined {
  try {
    return modifiedAt(path) === undefined ? undefined : readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

/** Without text, it deletes the file. */
export function writeText(path: string, text: string | undefined): void {
  if (text === undefined) {
    rmSync(path, { force: true });
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** For files that a client watches: it notices a new modification time, which two quick writes can share. */
export function writeNewer(path: string, text: string | undefined): void {
  const seconds = Math.max(Date.now(), (modifiedAt(path) ?? 0) + 2) / 1000;
  writeText(path, text);
  if (text !== undefined) utimesSync(path, seconds, seconds);
}
