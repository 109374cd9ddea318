import { join, relative, sep } from 'node:path';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { defaultResources, noBuild, type Build } from './build.ts';
import type { SourceAnnotation } from './code.ts';
import { readProjectFile } from './disk.ts';
import { readGradle } from './gradle.ts';
import { readMaven } from './maven.ts';
import { appsIn, codeOf, isConfigured, moduleMeant } from './modules.ts';
import type { Unread } from './unread.ts';
import type { Workspace } from './workspace.ts';

export interface Resource {
  readonly path?: string;
  readonly bytes: Buffer;
  readonly filter?: (text: string) => string;
}

export interface Project {
  /** The app's module, taken for its working folder too. Absent for an app described by a form. */
  readonly folder?: string;
  readonly build: Build;
  /** Of the build and the code. */
  readonly unread: readonly Unread[];
  /** Those on classes that the app loads, in the order of loading as far as that is known. */
  readonly annotations: readonly SourceAnnotation[];
  /** The keys that the app's own `@Value`s need, each with a file that asks for it. */
  readonly injected: ReadonlyMap<string, string>;
  /** A file on the class path. */
  resource(name: string): Promise<Resource | undefined>;
}

export async function openProject(
  given: string,
  buildProfiles: readonly string[],
  workspace: Workspace,
): Promise<Project> {
  const folder = await findApp(given, workspace);
  const build = (await readMaven(folder, buildProfiles, workspace)) ??
    (await readGradle(folder, workspace)) ?? { ...noBuild, resources: [{ path: join(folder, defaultResources) }] };
  const own = await codeOf(folder, workspace);
  const libraries = await Promise.all(build.libraries.map((library) => codeOf(library, workspace)));
  const isScanned = ({ package: name }: SourceAnnotation): boolean =>
    own.main?.scanned.some((scanned) => `${name}.`.startsWith(`${scanned}.`)) ?? true;
  return {
    folder,
    build,
    unread: [
      ...[own, ...libraries].flatMap(({ setters }) => setters.map((name): Unread => ({ kind: 'code', name }))),
      ...build.unread,
    ],
    annotations: [
      ...own.annotations,
      ...libraries.flatMap(({ annotations }) => annotations.filter((each) => each.automatic || isScanned(each))),
    ],
    injected: own.injected,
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
async function findApp(given: string, workspace: Workspace): Promise<string> {
  const folder = await moduleMeant(given);
  if (isConfigured(folder) || (await codeOf(folder, workspace)).main) return folder;
  const apps = await appsIn(folder, workspace);
  if (apps.length <= 1) return apps[0] ?? folder;
  const names = apps.map((app) => relative(folder, app)).join(', ');
  throw new ConfdeskError('invalid', say('explain.several-apps', { folder, names }), { modules: apps.join('\n') });
}
