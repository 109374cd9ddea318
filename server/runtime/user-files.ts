/** What all code that works on a user's own files shares. The data folder has its own, in storage/embedded/disk.ts. */
import { randomUUID } from 'node:crypto';
import { closeSync, fchmodSync, fsync, openSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import { Slices } from './slices.ts';

const writesAtOnce = 32;

/** A path as people type or paste it: with `~`, or in the quotes that Windows copies. */
export function typedPath(typed: string, home: string, field = 'path'): string {
  const path = typed
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .replace(/^~(?=$|[\\/])/, () => home);
  if (isAbsolute(path) && !path.includes('\0')) return resolve(path);
  throw new ConfdeskError('invalid', say('files.relative-path'), { field });
}

/** Where a file waits to be renamed into place. No SDK asks for such a name, and imports pass over it. */
export const stagingPath = (folder: string): string => join(folder, `~confdesk-${randomUUID()}`);

/** Creates a file that must not exist yet. Given a `mode`, it has exactly that one, whatever the umask. */
export async function createFile(
  path: string,
  content: string | Uint8Array,
  { mode, flush }: { mode: number | undefined; flush: boolean },
): Promise<void> {
  // Only the flush is slow enough to be worth a trip to another thread.
  const file = openSync(path, 'wx', mode);
  try {
    writeFileSync(file, content);
    if (mode !== undefined) setMode(file, mode);
    if (flush) await promisify(fsync)(file);
  } finally {
    closeSync(file);
  }
}

function setMode(file: number, mode: number): void {
  try {
    fchmodSync(file, mode);
  } catch {
    // FAT and some network mounts have no modes to set.
  }
}

/** Fails only once all that it started has ended, so that cleaning up misses nothing. */
export async function inBatches<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<void>,
  atOnce = writesAtOnce,
): Promise<void> {
  const slices = new Slices();
  for (let start = 0; start < items.length; start += atOnce) {
    const results = await Promise.allSettled(items.slice(start, start + atOnce).map(work));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    if (slices.due) await slices.pause();
  }
}
