import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** By path. */
export type Files = Record<string, string | Uint8Array>;

export async function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}
