import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { versionNumber } from '../../formats/version-numbers.ts';
import type { Notes } from './notes.ts';
import { formProject, type AppForm } from './project/form.ts';
import { openProject, type Project } from './project/project.ts';
import { namesOf, type Unread } from './project/unread.ts';
import type { Workspace } from './project/workspace.ts';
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
  /** These two replace what the build file says, and say that the app has Spring Cloud Alibaba's starter. */
  readonly version?: string;
  readonly mode?: App['mode'];
  /** See the app as it would start with its server down. */
  readonly offline?: boolean;
  /** The id or nickname of the app's client. Default: the one that fits the project. Null: use no client's record. */
  readonly client?: string | null;
}

export async function describeApp(request: AppRequest, workspace: Workspace, notes: Notes): Promise<App> {
  const launch = launchSources(request.profiles ?? [], request.overrides ?? []);
  const project =
    typeof request.project === 'string'
      ? await openProject(request.project, request.buildProfiles ?? [], workspace)
      : formProject(request.project, request.mode ?? 'bootstrap');
  const { build } = project;
  const bootstrapFile = await findBootstrapFile(project);
  const starter = starterOf(project, request);
  noteUnread(project, notes);

  const version = request.version ?? build.alibabaVersion;
  const release =
    version === undefined ? likelyRelease(build.bootVersion, bootstrapFile !== undefined) : releaseOf(version);
  if (starter !== 'none') {
    if (version === undefined) notes.add('warning', 'version-assumed', { version: release.version });
    else if (versionNumber(version) !== release.version)
      notes.add('info', 'version-unknown', { version, known: release.version });
    if (release.ownParsers) notes.add('info', 'old-parsers');
  }

  const boot = (request.version === undefined ? build.bootVersion : undefined) ?? release.boot;
  const environment = new Environment(launch, boot);
  const chosenMode = request.mode ?? modeOf(project, starter, release, environment);
  const mode = chosenMode ?? (bootstrapFile ? 'bootstrap' : 'import');
  if (bootstrapFile && !chosenMode) notes.add('info', 'bootstrap-assumed', { file: bootstrapFile });
  if (bootstrapFile && mode === 'import') notes.add('warning', 'bootstrap-ignored', { file: bootstrapFile });
  return {
    project,
    starter,
    prefix: starter === 'plain' ? 'spring.nacos' : 'spring.cloud.nacos',
    release,
    version: version ?? release.version,
    boot,
    client: build.clientVersion ?? (starter === 'none' && build.bootStarter ? bootStarterClient : release.client),
    charset: launch.find(({ kind }) => kind === 'system-properties')?.properties.get('file.encoding')?.value,
    mode,
    launch,
  };
}

const bootStarterClient = '2.1.0';

function starterOf({ build }: Project, request: AppRequest): App['starter'] {
  if (build.configStarter) return build.configStarter;
  if (request.version !== undefined || request.mode !== undefined) return 'cloud';
  if (build.bootStarter) return 'none';
  return build.showsSpring && build.unread.length === 0 ? 'none' : 'unseen';
}

function noteUnread({ build, unread }: Project, notes: Notes): void {
  if (build.tool === 'gradle') notes.add('info', 'gradle-not-run');
  const ofKind = (kind: Unread['kind']): Unread[] => unread.filter((each) => each.kind === kind);
  for (const { name } of ofKind('parent')) notes.add('warning', 'parent-unseen', { name });
  for (const kind of ['bom', 'library', 'script', 'code'] as const) {
    const parts = ofKind(kind);
    const matters = kind === 'code' || !(build.configStarter ?? build.bootStarter);
    if (parts.length > 0) notes.add(matters ? 'warning' : 'info', `${kind}-unseen`, { names: namesOf(parts) });
  }
}

/** Undefined if the build cannot tell. */
function modeOf(
  { build }: Project,
  starter: App['starter'],
  release: Release,
  launch: Environment,
): App['mode'] | undefined {
  const enabled = launch.bindFlag('spring.cloud.bootstrap.enabled');
  if (starter === 'plain' || (starter === 'none' && build.bootStarter))
    return build.bootstrapStarter ? 'bootstrap' : 'import';
  if (release.bootstrap === 'default') return enabled === false ? 'import' : 'bootstrap';
  if (build.bootstrapStarter || enabled || launch.bindFlag('spring.config.use-legacy-processing')) return 'bootstrap';
  return build.showsSpring && build.unread.length === 0 ? 'import' : undefined;
}

async function findBootstrapFile(project: Project): Promise<string | undefined> {
  const names = fileExtensions.flatMap((ending) => [`bootstrap.${ending}`, `config/bootstrap.${ending}`]);
  for (const name of names) {
    const beside = project.folder !== undefined && existsSync(join(project.folder, name));
    if (beside || (await project.resource(name))) return name;
  }
  return undefined;
}
