import { readdir } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import type { Notes } from '../notes.ts';
import { defaultResources, noBuild, type Build } from './build.ts';
import { readProjectFile } from './disk.ts';
import { readGradle } from './gradle.ts';
import { readMaven } from './maven.ts';

export interface Resource {
  readonly path?: string;
  readonly bytes: Buffer;
  readonly filter?: (text: string) => string;
}

export interface Project {
  /** The app's module, taken for its working folder too. Absent for an app described by a form. */
  readonly folder?: string;
  readonly build: Build;
  /** A file on the class path. */
  resource(name: string): Promise<Resource | undefined>;
}

const configFile = /^(application|bootstrap)(-.+)?\.(ya?ml|properties)$/;
const skippedFolders = /^(\.|node_modules$|target$|build$|src$)/;
const maxModuleDepth = 4;
const maxSearchedFolders = 2000;

export async function openProject(
  given: string,
  home: string,
  buildProfiles: readonly string[],
  notes: Notes,
): Promise<Project> {
  const folder = await findApp(resolve(given));
  const build = (await readMaven(folder, home, buildProfiles, notes)) ??
    (await readGradle(folder, notes)) ?? { ...noBuild, resources: [{ path: join(folder, defaultResources) }] };
  return {
    folder,
    build,
    async resource(name) {
      for (const { path: root, includes, filter } of build.resources) {
        const path = join(root, name);
        const bytes = includes?.(name.replaceAll(sep, '/')) === false ? undefined : await readProjectFile(path);
        if (bytes) return { path, bytes, filter };
      }
      return undefined;
    },
  };
}

/** The folder itself if it holds an app, else its only module that does. */
async function findApp(given: string): Promise<string> {
  // Someone who picks the resources folder or the build file means the module.
  const folder = given.replace(/[\\/](src[\\/]main[\\/]resources|pom\.xml|build\.gradle(\.kts)?)$/, '');
  const entries = await readdir(folder).catch((cause: unknown) => {
    throw new ConfdeskError('not-found', say('explain.unreadable-folder', { given }), { field: 'folder' }, { cause });
  });
  if ((await holdsConfigFiles(join(folder, defaultResources))) || entries.some((name) => configFile.test(name)))
    return folder;

  const apps = await modulesBelow(folder);
  if (apps.length > 1) {
    const names = apps.map((app) => relative(folder, app)).join(', ');
    throw new ConfdeskError('invalid', say('explain.several-apps', { folder, names }), {
      modules: apps.join('\n'),
    });
  }
  const hasBuild = entries.some((name) => /^(pom\.xml|build\.gradle(\.kts)?)$/.test(name));
  const app = apps[0] ?? (hasBuild || (await holdsConfigFiles(folder)) ? folder : undefined);
  if (app) return app;
  const message = say('explain.not-a-project', { folder });
  throw new ConfdeskError('invalid', message, { field: 'folder' });
}

async function holdsConfigFiles(folder: string): Promise<boolean> {
  const listings = await Promise.all([folder, join(folder, 'config')].map((each) => readdir(each).catch(() => [])));
  return listings.flat().some((name) => configFile.test(name));
}

/** Links are not followed. */
async function modulesBelow(root: string): Promise<string[]> {
  const apps: string[] = [];
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    if (entries.some(({ name }) => name === 'src') && (await holdsConfigFiles(join(folder, defaultResources))))
      apps.push(folder);
    if (depth === maxModuleDepth) continue;
    for (const entry of entries) {
      if (entry.isDirectory() && !skippedFolders.test(entry.name))
        queue.push({ folder: join(folder, entry.name), depth: depth + 1 });
    }
    if (queue.length > maxSearchedFolders) {
      throw new ConfdeskError('too-large', say('explain.too-many-folders', { root }), {
        field: 'folder',
      });
    }
  }
  return apps.sort();
}
