import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';

export interface Recipe {
  name: string;
  /** Copied into the folder before the commands run. */
  files: string[];
  commands: string[][];
}

/** `folder` holds a module with a driver's commands. */
export const goBuild = (folder: string): Omit<Recipe, 'name'> => ({
  files: [
    ...['main.go', 'go.mod', 'go.sum'].map((file) => join(folder, file)),
    join(import.meta.dirname, 'driver-loop.go'),
  ],
  commands: [['go', 'build', '-buildvcs=false', '.']],
});

const cacheRoot = resolve(process.env.CONFDESK_SDK_CACHE ?? join(import.meta.dirname, '../../../.cache/sdks'));
const preparing = new Map<string, Promise<string>>();

/**
 * Resolves to a folder in which the recipe has been run. The folder is named for the recipe's content and appears by
 * one rename, so a changed driver is rebuilt, an interrupted build is never used, and processes may race freely.
 */
export function prepare(recipe: Recipe): Promise<string> {
  if (!preparing.has(recipe.name)) preparing.set(recipe.name, findOrBuild(recipe));
  return preparing.get(recipe.name)!;
}

async function findOrBuild({ name, files, commands }: Recipe): Promise<string> {
  const sources = await Promise.all(files.map((file) => readFile(file, 'utf8')));
  const digest = createHash('sha256').update(JSON.stringify([sources, commands]));
  const folder = join(cacheRoot, `${name}-${digest.digest('hex').slice(0, 12)}`);
  if (existsSync(folder)) return folder;

  await mkdir(cacheRoot, { recursive: true });
  const staging = await mkdtemp(`${folder}.partial-`);
  try {
    await Promise.all(files.map((file, index) => writeFile(join(staging, basename(file)), sources[index]!)));
    for (const command of commands) await run(name, command, staging);
    await rename(staging, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
    return folder;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function run(name: string, [program, ...args]: string[], cwd: string): Promise<void> {
  try {
    // npm and mvn are batch files on Windows, which only a shell can start.
    await promisify(execFile)(program!, args, { cwd, shell: process.platform === 'win32', maxBuffer: Infinity });
  } catch (error: any) {
    const reason = error.code === 'ENOENT' ? `${program} is not on the PATH.` : `${error.message}\n${error.stdout}`;
    throw new Error(`Could not prepare the SDK ${name}: ${reason}`, { cause: error });
  }
}
