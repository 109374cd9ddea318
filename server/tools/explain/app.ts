import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { versionNumber } from '../../formats/version-numbers.ts';
import type { Notes } from './notes.ts';
import { formProject, type AppForm } from './project/form.ts';
import { openProject, type Project } from './project/project.ts';
import { likelyRelease, releaseOf, type Release } from './releases.ts';
import { Environment } from './spring/environment.ts';
import { launchSources } from './spring/launch.ts';
import { fileExtensions } from './spring/project-files.ts';
import type { App } from './spring/start.ts';

/** Which app to explain, and how it is started. */
export interface AppRequest {
  /** A project's folder, or a form. */
  readonly project: string | AppForm;
  readonly profiles?: readonly string[];
  /** Each `--key=value`, `-Dkey=value` or `NAME=value`. */
  readonly overrides?: readonly string[];
  readonly buildProfiles?: readonly string[];
  /** These two replace what the build file says. */
  readonly version?: string;
  readonly mode?: App['mode'];
  /** See the app as it would start with its server down. */
  readonly offline?: boolean;
}

export async function describeApp(request: AppRequest, home: string, notes: Notes): Promise<App> {
  const launch = launchSources(request.profiles ?? [], request.overrides ?? []);
  const project =
    typeof request.project === 'string'
      ? await openProject(request.project, home, request.buildProfiles ?? [], notes)
      : formProject(request.project, request.mode ?? 'bootstrap');
  const { build } = project;
  const bootstrapFile = await findBootstrapFile(project);

  const version = request.version ?? build.alibabaVersion;
  const release =
    version === undefined ? likelyRelease(build.bootVersion, bootstrapFile !== undefined) : releaseOf(version);
  if (version === undefined) notes.add('warning', 'version-assumed', { version: release.version });
  else if (versionNumber(version) !== release.version)
    notes.add('info', 'version-unknown', { version, known: release.version });
  if (release.ownParsers) notes.add('info', 'old-parsers');
  if (build.tool !== 'none' && !build.configStarter) notes.add('warning', 'no-starter');

  const boot = (request.version === undefined ? build.bootVersion : undefined) ?? release.boot;
  const chosenMode = request.mode ?? modeOf(project, release, new Environment(launch, boot));
  const mode = chosenMode ?? (bootstrapFile ? 'bootstrap' : 'import');
  if (bootstrapFile && !chosenMode) notes.add('info', 'bootstrap-assumed', { file: bootstrapFile });
  if (bootstrapFile && mode === 'import') notes.add('warning', 'bootstrap-ignored', { file: bootstrapFile });
  return {
    project,
    release,
    version: version ?? release.version,
    boot,
    client: build.clientVersion ?? release.client,
    mode,
    launch,
  };
}

/** Undefined if the build cannot tell. */
function modeOf({ build }: Project, release: Release, launch: Environment): App['mode'] | undefined {
  const enabled = launch.bindFlag('spring.cloud.bootstrap.enabled');
  if (release.bootstrap === 'default') return enabled === false ? 'import' : 'bootstrap';
  if (build.bootstrapStarter || enabled || launch.bindFlag('spring.config.use-legacy-processing')) return 'bootstrap';
  return build.complete ? 'import' : undefined;
}

async function findBootstrapFile(project: Project): Promise<string | undefined> {
  const names = fileExtensions.flatMap((ending) => [`bootstrap.${ending}`, `config/bootstrap.${ending}`]);
  for (const name of names) {
    const beside = project.folder !== undefined && existsSync(join(project.folder, name));
    if (beside || (await project.resource(name))) return name;
  }
  return undefined;
}
