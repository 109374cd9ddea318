/** Reads Gradle scripts, in Groovy or Kotlin, for the literal values and coordinates in them. It runs nothing. */
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import {
  atToken,
  defaultResources,
  readArtifacts,
  readVariables,
  replaceTokens,
  variableReader,
  type Build,
  type ResourceFolder,
} from './build.ts';
import { readProjectText, resolveWritten } from './disk.ts';
import {
  blocksNamed,
  catalogOf,
  coordinatesIn,
  literalAssignments,
  modulePaths,
  pluginsIn,
  projectsIn,
  withoutComments,
} from './gradle-script.ts';
import { isWellKnown, mayConfigure, type Unread } from './unread.ts';
import type { Workspace } from './workspace.ts';

interface GradleModule {
  /** The module's own script, and what the scripts above it apply to all modules. */
  readonly script: string;
  /** All of those scripts, for versions. */
  readonly everything: string;
  readonly read: (name: string) => string | undefined;
  readonly unread: Unread[];
}

const runtimeLine = /^.*\b(implementation|api|compile|runtimeOnly|runtime)\b\s*\(?\s*(.*)$/gm;

/** Undefined if the folder has no build script. */
export async function readGradle(folder: string, workspace: Workspace): Promise<Build | undefined> {
  if ((await readScript(folder, 'build')) === undefined) return undefined;
  const root = rootOf(folder);
  const { catalog, paths } = await workspace.once(`gradle ${root}`, async () => ({
    catalog: catalogOf(await readVariables(join(root, 'gradle/libs.versions.toml'), 'toml')),
    paths: modulePaths((await readScript(root, 'settings')) ?? ''),
  }));
  const unread: Unread[] = [];
  const used = new Map<string, string>();
  const managed = new Map<string, string>();
  const resources: ResourceFolder[] = [];

  const folders = new Set([folder]);
  for (const each of folders) {
    const module = await workspace.once(`module ${each}`, () => readModule(each, root));
    unread.push(...module.unread);
    const runtime =
      module.script
        .replace(/([(,])\s*\n\s*/g, '$1')
        .match(runtimeLine)
        ?.join('\n') ?? '';
    for (const [artifact, version] of coordinatesIn(runtime, module.read, catalog))
      if (!used.get(artifact)) used.set(artifact, version);
    for (const [artifact, version] of coordinatesIn(module.everything, module.read, catalog)) {
      if (!managed.get(artifact)) managed.set(artifact, version);
    }
    for (const [, group = '', artifact = ''] of runtime.matchAll(/['"]([\w.-]+):([\w.-]+)[:'"]/g)) {
      if (mayConfigure(group, artifact, module.read('group') ?? ''))
        unread.push({ kind: 'library', name: `${group}:${artifact}` });
    }
    for (const { name, path } of projectsIn(runtime, paths)) {
      const library = resolveWritten(root, path);
      if (existsSync(library)) folders.add(library);
      else unread.push({ kind: 'library', name });
    }
    resources.push(...resourcesOf(join(each, defaultResources), module));
  }
  const libraries = [...folders].slice(1);
  return { tool: 'gradle', ...readArtifacts(used, managed), unread, libraries, resources, profiles: [] };
}

async function readScript(folder: string, name: 'build' | 'settings'): Promise<string | undefined> {
  const text =
    (await readProjectText(join(folder, `${name}.gradle.kts`))) ??
    (await readProjectText(join(folder, `${name}.gradle`)));
  return text && withoutComments(text);
}

/** The script with those that it applies: files, and convention plugins of the same repository. */
async function withApplied(script: string, folder: string, root: string, unread: Unread[]): Promise<string> {
  const scripts = [script];
  const seen = new Set<string>();
  for (const each of scripts) {
    const files = Array.from(each.matchAll(/\bapply\b\s*\(?\s*from\b[^'"\n]*['"]([^'"\n]+)['"]/g), ([, name = '']) => ({
      name,
      paths: [folder, root].map((base) => resolveWritten(base, name.replace(/^\$\{?[\w.]+\}?\//, ''))),
    }));
    const plugins = pluginsIn(each)
      .filter((id) => !isWellKnown(id))
      .map((name) => ({
        name,
        paths: ['buildSrc', 'build-logic'].flatMap((base) =>
          [`groovy/${name}.gradle`, `kotlin/${name}.gradle.kts`].map((file) => join(root, base, 'src/main', file)),
        ),
      }));
    for (const { name, paths } of [...files, ...plugins].filter(
      (entry) => !seen.has(entry.name) && seen.add(entry.name),
    )) {
      const text = await readProjectText(paths.find((path) => existsSync(path)) ?? '');
      if (text !== undefined) scripts.push(withoutComments(text));
      else if (name.includes('.')) unread.push({ kind: 'script', name: name.replace(/\/\/[^/]*@/, '//') });
    }
  }
  return scripts.join('\n');
}

function rootOf(folder: string): string {
  for (let at = folder; dirname(at) !== at; at = dirname(at)) {
    if (['settings.gradle', 'settings.gradle.kts'].some((name) => existsSync(join(at, name)))) return at;
  }
  return folder;
}

async function readModule(folder: string, root: string): Promise<GradleModule> {
  const steps = relative(root, folder).split(sep).filter(Boolean);
  const settings = (await readScript(root, 'settings')) ?? '';
  const variables = new Map<string, string>();
  const scripts: string[] = [];
  const unread: Unread[] = [];
  for (const at of [root, ...steps.map((_, index) => join(root, ...steps.slice(0, index + 1)))]) {
    const script = await withApplied((await readScript(at, 'build')) ?? '', at, root, unread);
    for (const entry of [
      ...(await readVariables(join(at, 'gradle.properties'), 'properties')),
      ...literalAssignments(script),
    ]) {
      variables.set(...entry);
    }
    scripts.unshift(script);
  }
  const rootName = new Map(literalAssignments(settings)).get('name') ?? basename(root);
  variables.set('name', folder === root ? rootName : basename(folder));

  const [own = '', ...above] = scripts;
  const inherited = above.flatMap((script) =>
    blocksNamed(script, /\b(subprojects|allprojects|configure\(.{0,500}\))\s*\{/g),
  );
  const read = variableReader(variables);
  return {
    script: [own, ...inherited].join('\n'),
    unread,
    everything: [...scripts, settings].join('\n'),
    read: (name) => read(name.replace(/^((root)?[pP]roject\.|ext\.|extra\.)+/, '')),
  };
}

/** Knows `expand` and `ReplaceTokens` in `processResources`, and a `filesMatching` around them. */
function resourcesOf(path: string, { script, read }: GradleModule): ResourceFolder[] {
  const task = blocksNamed(script, /[pP]rocessResources\b[^{\n]{0,200}\{/g).join('\n');
  const expands = /\bexpand\b/.test(task);
  if (!expands && !task.includes('ReplaceTokens')) return [{ path }];

  const given = new Map(
    Array.from(
      task.matchAll(/(?<![\w.-])([\w.-]+)['"]?\s*(?::|\bto\b)\s*(?:['"]([^'"\n]*)['"]|([\w.]+)\b(?![.(]))/g),
      ([, name, text, variable = '']) => [
        name,
        text === undefined ? read(variable) : replaceTokens(text, /\$\{?([\w.]+)\}?/g, read),
      ],
    ),
  );
  const token = (name: string): string | undefined => given.get(name) ?? read(name);
  const filter = (text: string): string =>
    expands
      ? replaceTokens(text, /(?<!\\)\$\{([\w.]+)\}/g, token).replaceAll('\\$', '$')
      : replaceTokens(text, atToken, token);
  const globs = Array.from(task.matchAll(/filesMatching\(([^)]{0,1000})\)/g)).flatMap(
    ([, list = '']) => list.match(/(?<=['"])[^'",\s]+(?=['"])/g) ?? [],
  );
  return [{ path, filter, includes: globs.length > 0 ? picomatch(globs) : undefined }, { path }];
}
