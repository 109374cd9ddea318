import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { ConfdeskError } from '../../errors.ts';

/** A path as people type or paste it: with `~`, or in the quotes that Windows copies. */
export function pathInput(typed: string): string {
  const path = typed
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .replace(/^~(?=$|[\\/])/, () => homedir());
  if (isAbsolute(path) && !path.includes('\0')) return resolve(path);
  throw new ConfdeskError('invalid', 'Give the full path, from the top of the disk or from ~.', { field: 'path' });
}
