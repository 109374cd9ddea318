/** Reads Gradle scripts, in Groovy or Kotlin, for the literal values and coordinates in them. It runs nothing. */
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Notes } from '../notes.ts';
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
import { readProjectText } from './disk.ts';
import { blocksNamed, catalogOf, coordinatesIn, literalAssignments, withoutComments } from './gradle-script.ts';

interface GradleModule {
  /** The module's own script, and what the scripts above it apply to all modules. */
  readonly script: string;
  /** All of those scripts, for versions. */
  readonly everything: string;
  readonly read: (name: string) => string | undefined;
}

const runtimeLine = /^.*\b(implementation|api|compile|runtimeOnly|runtime)\b\s*\(?\s*(.*)$/gm;

/** Undefined if the folder has no build script. */
export async function readGradle(folder: string, notes: Notes): Promise<Build | undefined> {
  if ((await readScript(folder, 'build')) === undefined) return undefined;
  notes.add('info', 'gradle-not-run');
  const root = rootOf(folder);
  const catalog = catalogOf(await readVariables(join(root, 'gradle/libs.versions.toml'), 'toml'));
  const used = new Map<string, string>();
  const managed = new Map<string, string>();
  const resources: ResourceFolder[] = [];

  const folders = new Set([folder]);
  for (const each of folders) {
    const module = await readModule(each, root);
    const runtime =
      module.script
        .replace(/\(\s*\n\s*/g, '(')
        .match(runtimeLine)
        ?.join('\n') ?? '';
    for (const [artifact, version] of coordinatesIn(runtime, module.read, catalog))
      if (!used.get(artifact)) used.set(artifact, version);
    for (const [artifact, version] of coordinatesIn(module.everything, module.read, catalog)) {
      if (!managed.get(artifact)) managed.set(artifact, version);
    }
    for (const [, path = ''] of runtime.matchAll(/project\(\s*(?:path\s*[:=]\s*)?['"]([\w.:-]+)['"]/g)) {
      folders.add(join(root, ...path.split(':')));
    }
    resources.push(...resourcesOf(join(each, defaultResources), module));
  }
  const artifacts = readArtifacts(used, managed);
  // Without the starter in sight, a plugin or a library must be adding dependencies.
  return { tool: 'gradle', ...artifacts, complete: artifacts.configStarter, resources, profiles: [] };
}

async function readScript(folder: string, name: 'build' | 'settings'): Promise<string | undefined> {
  const text =
    (await readProjectText(join(folder, `${name}.gradle.kts`))) ??
    (await readProjectText(join(folder, `${name}.gradle`)));
  return text && withoutComments(text);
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
  for (const at of [root, ...steps.map((_, index) => join(root, ...steps.slice(0, index + 1)))]) {
    const script = (await readScript(at, 'build')) ?? '';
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
