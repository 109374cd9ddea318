/** Finds the apps in a folder. */
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { defaultResources } from './build.ts';
import { readCode, type Code } from './code.ts';
import { entriesOf } from './disk.ts';
import type { Workspace } from './workspace.ts';

const configFile = /^(?:application|bootstrap)(?:-(.+))?\.(?:ya?ml|properties)$/;
const buildFiles = ['pom.xml', 'build.gradle', 'build.gradle.kts'];
const skippedFolders = /^(\.|node_modules$|target$|build$|src$)/;
const maxModuleDepth = 7;
const maxSearchedFolders = 20_000;

export function codeOf(module: string, workspace: Workspace): Promise<Code> {
  return workspace.once(`code ${module}`, () => readCode(module));
}

/** Someone who picks the resources folder or the build file means the module. */
export async function moduleMeant(given: string): Promise<string> {
  const folder = resolve(given).replace(/[\\/](src[\\/]main[\\/]resources|pom\.xml|build\.gradle(\.kts)?)$/, '');
  await readdir(folder).catch((cause: unknown) => {
    throw new ConfdeskError('not-found', say('explain.unreadable-folder', { given }), { field: 'folder' }, { cause });
  });
  return folder;
}

/** Whether the folder is an app by its own config files, whatever lies below it. */
export function isConfigured(folder: string): boolean {
  return (
    configFilesIn(join(folder, defaultResources)).length > 0 ||
    entriesOf(folder).some(({ name }) => configFile.test(name))
  );
}

/** The apps at and below a folder, sorted. A folder with no app below it is taken for one. Links are not followed. */
export async function appsIn(root: string, workspace: Workspace): Promise<string[]> {
  const [apps, libraries]: [string[], string[]] = [[], []];
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    const entries = entriesOf(folder);
    if (entries.some(({ name }) => name === 'src')) {
      const { main, hasSources } = await codeOf(folder, workspace);
      if (main) apps.push(folder);
      else if (configFilesIn(join(folder, defaultResources)).length > 0) (hasSources ? libraries : apps).push(folder);
    }
    if (depth === maxModuleDepth) continue;
    for (const entry of entries) {
      if (entry.isDirectory() && !skippedFolders.test(entry.name))
        queue.push({ folder: join(folder, entry.name), depth: depth + 1 });
    }
    if (queue.length > maxSearchedFolders)
      throw new ConfdeskError('too-large', say('explain.too-many-folders', { root }), { field: 'folder' });
  }
  // With no main class anywhere, they are apps of another kind, such as WARs.
  const found = apps.length > 0 ? apps : libraries;
  if (found.length > 0) return found.sort();
  if (buildFiles.some((name) => existsSync(join(root, name))) || configFilesIn(root).length > 0) return [root];
  throw new ConfdeskError('invalid', say('explain.not-a-project', { folder: root }), { field: 'folder' });
}

/** The profiles that have a file of their own in these folders. */
export function profilesWithFiles(folders: readonly string[]): string[] {
  return [...new Set(folders.flatMap(configFilesIn).flatMap((name) => configFile.exec(name)?.[1] ?? []))].sort();
}

function configFilesIn(folder: string): string[] {
  return [folder, join(folder, 'config')].flatMap(entriesOf).flatMap(({ name }) => (configFile.test(name) ? name : []));
}
