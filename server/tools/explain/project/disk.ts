import { existsSync, readdirSync, readFileSync, statSync, type Dirent } from 'node:fs';
import { resolve } from 'node:path';
import { ConfdeskError, reasonFor } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { decodeLossily } from '../../../runtime/text.ts';

const maxFileBytes = 10 * 1024 * 1024;

/** Undefined unless a regular file is there: reading a pipe or a device might never end. */
export function readProjectFile(path: string): Promise<Buffer | undefined> {
  return Promise.resolve(path).then(readAtOnce);
}

/** A repository has thousands of small files, and each takes several trips if it goes through the thread pool. */
function readAtOnce(path: string): Buffer | undefined {
  // Spring tries dozens of names for each file that exists, and a failed `stat` costs far more than this.
  if (!existsSync(path)) return undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    if (stats.size <= maxFileBytes) return readFileSync(path);
  } catch (cause) {
    const message = say('files.cannot-read', { path, reason: reasonFor(cause) });
    throw new ConfdeskError('invalid', message, { path }, { cause });
  }
  throw new ConfdeskError('too-large', say('explain.file-too-large', { path }), { path });
}

/** None if the folder is missing or cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  } catch {
    return [];
  }
}

/** A path that a project's file names. It never becomes a network path, which Windows would open a connection for. */
export function resolveWritten(folder: string, written: string): string {
  return resolve(folder, written.replace(/[\\/]+/g, '/'));
}

export async function readProjectText(path: string): Promise<string | undefined> {
  const bytes = await readProjectFile(path);
  return bytes && decodeLossily(bytes);
}
