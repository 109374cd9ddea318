import { existsSync, readdirSync, type Dirent } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { ConfdeskError, reasonFor } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { decodeLossily } from '../../../runtime/text.ts';

const maxFileBytes = 10 * 1024 * 1024;

/** Undefined unless a regular file is there: reading a pipe or a device might never end. */
export async function readProjectFile(path: string): Promise<Buffer | undefined> {
  // Spring tries dozens of names for each file that exists, and a failed `stat` costs far more than this.
  if (!existsSync(path)) return undefined;
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) return undefined;
  if (stats.size > maxFileBytes)
    throw new ConfdeskError('too-large', say('explain.file-too-large', { path }), { path });
  return readFile(path).catch((cause: unknown) => {
    throw new ConfdeskError(
      'invalid',
      say('files.cannot-read', { path, reason: reasonFor(cause) }),
      { path },
      { cause },
    );
  });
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
