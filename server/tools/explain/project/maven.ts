import { join } from 'node:path';
import type { XmlElement } from '@rgrove/parse-xml';
import picomatch from 'picomatch';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import {
  atToken,
  defaultResources,
  dollarToken,
  readArtifacts,
  readVariables,
  replaceTokens,
  variableReader,
  type Build,
  type ResourceFolder,
} from './build.ts';
import { resolveWritten } from './disk.ts';
import { MavenModules, type Module } from './maven-modules.ts';
import { select, textAt, textsAt } from './pom.ts';
import { isWellKnown, mayConfigure, type Unread } from './unread.ts';
import type { Workspace } from './workspace.ts';

interface Dependency {
  readonly group: string;
  readonly artifact: string;
  readonly version: string;
  readonly scope: string;
  readonly optional: boolean;
  readonly exclusions: string[];
}

const bootParent = 'spring-boot-starter-parent';

/** Undefined if the folder has no `pom.xml`. */
export async function readMaven(
  folder: string,
  chosenProfiles: readonly string[],
  workspace: Workspace,
): Promise<Build | undefined> {
  const modules = new MavenModules(folder, chosenProfiles, workspace);
  const app = await modules.at(join(folder, 'pom.xml'));
  if (!app) return undefined;

  const ownGroup = app.interpolate('${project.groupId}');
  const unread: Unread[] = [];
  const seen = new Set<string>();
  async function follow({ group, artifact, version }: Dependency, kind: Unread['kind']): Promise<Module | undefined> {
    if (seen.has(artifact)) return undefined;
    seen.add(artifact);
    const matters = kind === 'bom' ? !isWellKnown(group) : mayConfigure(group, artifact, ownGroup);
    const path =
      (await modules.inReactor(artifact)) ?? (matters ? modules.inRepository(group, artifact, version) : undefined);
    if (path === undefined && matters) unread.push({ kind, name: `${group}:${artifact}` });
    return path === undefined ? undefined : modules.at(path);
  }

  const managed = new Map<string, string>();
  async function manage(module: Module): Promise<void> {
    const entries = [
      ...dependenciesOf(module, 'dependencyManagement/dependencies/dependency'),
      ...dependenciesOf(module, 'parent'),
    ];
    for (const { artifact, version } of entries) if (!managed.has(artifact)) managed.set(artifact, version);
    for (const entry of entries) {
      const bom = entry.scope === 'import' && (await follow(entry, 'bom'));
      if (bom) await manage(bom);
    }
  }
  await manage(app);

  const used = new Map<string, string>();
  const resources: ResourceFolder[] = [];
  const queue = [{ module: app, excluded: [] as string[] }];
  for (const { module, excluded } of queue) {
    if (module.unreadParent) unread.push({ kind: 'parent', name: module.unreadParent });
    if (module.hasSources) resources.push(...(await resourcesOf(module)));
    for (const dependency of dependenciesOf(module, 'dependencies/dependency')) {
      const { artifact, scope, optional, exclusions } = dependency;
      const staysBehind = module !== app && (optional || scope === 'provided');
      if (scope === 'test' || staysBehind || excluded.includes(artifact) || used.has(artifact)) continue;
      used.set(artifact, module !== app && managed.has(artifact) ? '' : dependency.version);
      const version = dependency.version || (managed.get(artifact) ?? '');
      const library = await follow({ ...dependency, version }, 'library');
      if (library) queue.push({ module: library, excluded: [...excluded, ...exclusions] });
    }
  }
  return {
    tool: 'maven',
    ...readArtifacts(used, managed),
    unread,
    libraries: queue.slice(1).flatMap(({ module }) => (module.hasSources ? module.folder : [])),
    resources,
    profiles: profilesOf(app, chosenProfiles),
  };
}

/** A parent's long lists are read for every module below it. */
const uninterpolated = new WeakMap<XmlElement, Dependency>();

function dependenciesOf({ layers, interpolate }: Module, path: string): Dependency[] {
  return layers
    .flatMap((layer) => select(layer, path))
    .map((element) => {
      const own = uninterpolated.get(element) ?? dependencyIn(element);
      uninterpolated.set(element, own);
      const [group = '', artifact = '', version = '', scope = ''] = [
        own.group,
        own.artifact,
        own.version,
        own.scope,
      ].map(interpolate);
      return { ...own, group, artifact, version, scope };
    });
}

function dependencyIn(element: XmlElement): Dependency {
  const field = (name: string): string => textAt(element, name) ?? '';
  return {
    group: field('groupId'),
    artifact: field('artifactId'),
    version: field('version'),
    scope: field('scope'),
    optional: field('optional') === 'true',
    exclusions: textsAt(element, 'exclusions/exclusion/artifactId'),
  };
}

function profilesOf({ layers }: Module, chosen: readonly string[]): Build['profiles'] {
  const idOf = (profile: XmlElement): string => textAt(profile, 'id') ?? '';
  const profiles = layers.flatMap((layer) => select(layer, 'profiles/profile'));
  const ids = new Set(profiles.map(idOf));
  const unknown = chosen.find((id) => !ids.has(id));
  if (unknown !== undefined) {
    const message =
      ids.size > 0
        ? say('explain.unknown-maven-profile', { unknown, known: [...ids].join(', ') })
        : say('explain.no-maven-profiles', { unknown });
    throw new ConfdeskError('invalid', message, { field: 'buildProfiles' });
  }
  return Array.from(ids, (id) => ({
    id,
    setsProperties: profiles.some((each) => idOf(each) === id && select(each, 'properties/*').length > 0),
    active: layers.some((layer) => layer.name === 'profile' && idOf(layer) === id),
  }));
}

async function resourcesOf(module: Module): Promise<ResourceFolder[]> {
  const { folder, layers, interpolate } = module;
  const pathOf = (written: string): string => resolveWritten(folder, interpolate(written));
  const underBoot = layers.some((layer) => textAt(layer, 'parent/artifactId') === bootParent);
  const filter = await filterOf(module, underBoot, pathOf);

  // The nearest POM that lists resources replaces its parents' list; its profiles add to it.
  const declared: XmlElement[] = [];
  for (const layer of layers) {
    declared.push(...select(layer, 'build/resources/resource'));
    if (layer.name !== 'profile' && declared.length > 0) break;
  }
  if (declared.length === 0) {
    const path = pathOf(defaultResources);
    return underBoot
      ? [{ path, includes: picomatch('**/application*.{yml,yaml,properties}'), filter }, { path }]
      : [{ path }];
  }

  const folders = declared.map((resource): ResourceFolder => {
    const globs = (path: string): string[] =>
      textsAt(resource, path)
        .map((glob) => interpolate(glob).replace(/\/$/, '/**'))
        .filter(Boolean);
    const included = globs('includes/include');
    return {
      path: pathOf(textAt(resource, 'directory') ?? defaultResources),
      includes: picomatch(included.length > 0 ? included : '**', { ignore: globs('excludes/exclude'), dot: true }),
      filter: interpolate(textAt(resource, 'filtering') ?? '') === 'true' ? filter : undefined,
    };
  });
  // Maven always writes a filtered copy over a plain one.
  return [...folders.filter((each) => each.filter).reverse(), ...folders.filter((each) => !each.filter)];
}

/** Spring Boot's parent turns `${name}` off, since Spring uses it too. */
async function filterOf(
  { layers, variables }: Module,
  underBoot: boolean,
  pathOf: (written: string) => string,
): Promise<(text: string) => string> {
  const files = layers.flatMap((layer) => textsAt(layer, 'build/filters/filter'));
  const fromFiles = await Promise.all(files.map((file) => readVariables(pathOf(file), 'properties')));
  const read = variableReader(new Map([...fromFiles.flat(), ...variables]));
  const [useDefaults = String(!underBoot)] = layers
    .flatMap((layer) => [
      ...select(layer, 'build/plugins/plugin'),
      ...select(layer, 'build/pluginManagement/plugins/plugin'),
    ])
    .flatMap((plugin) => textsAt(plugin, 'configuration/useDefaultDelimiters'));
  const tokens = useDefaults === 'true' ? [atToken, dollarToken] : [atToken];
  return (text) => tokens.reduce((result, token) => replaceTokens(result, token, read), text);
}
