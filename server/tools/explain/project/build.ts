import { flattenConfig } from '../../../formats/parse.ts';
import { readProjectText } from './disk.ts';

/** A folder whose files the build puts on the class path. */
export interface ResourceFolder {
  readonly path: string;
  /** Takes a path relative to the folder. */
  readonly includes?: (name: string) => boolean;
  /** The build's replacement of tokens such as `@profile@`. */
  readonly filter?: (text: string) => string;
}

/** What a build file says about the app. */
export interface Build {
  readonly tool: 'maven' | 'gradle' | 'none';
  readonly alibabaVersion?: string;
  readonly bootVersion?: string;
  /** Set where the build picks its own Nacos client. */
  readonly clientVersion?: string;
  readonly configStarter: boolean;
  readonly bootstrapStarter: boolean;
  /** False if a part that might add dependencies could not be read. */
  readonly complete: boolean;
  /** In class path order. */
  readonly resources: readonly ResourceFolder[];
  /** The Maven profiles on offer, and those that are active. */
  readonly profiles: readonly { readonly id: string; readonly active: boolean }[];
}

export const noBuild: Build = {
  tool: 'none',
  configStarter: false,
  bootstrapStarter: false,
  complete: false,
  resources: [],
  profiles: [],
};

export const defaultResources = 'src/main/resources';

/** Each artifact's version; blank where it is given elsewhere. */
export type Artifacts = ReadonlyMap<string, string>;

const configStarter = 'spring-cloud-starter-alibaba-nacos-config';

/** `used` are the app's dependencies; `managed` are parents, BOMs, plugins and other declared versions. */
export function readArtifacts(
  used: Artifacts,
  managed: Artifacts,
): Pick<Build, 'alibabaVersion' | 'bootVersion' | 'clientVersion' | 'configStarter' | 'bootstrapStarter'> {
  const versionOf = (...names: string[]): string | undefined =>
    names.flatMap((name) => [used.get(name), managed.get(name)]).find((version) => /^\d+\.\d/.test(version ?? ''));
  return {
    alibabaVersion: versionOf(configStarter, 'spring-cloud-alibaba-dependencies'),
    bootVersion: versionOf('spring-boot-starter-parent', 'spring-boot-dependencies', 'spring-boot-gradle-plugin'),
    clientVersion: versionOf('nacos-client'),
    configStarter: used.has(configStarter),
    bootstrapStarter: used.has('spring-cloud-starter-bootstrap'),
  };
}

/** The entries of a properties or TOML file; none if it is missing. */
export async function readVariables(path: string, type: 'properties' | 'toml'): Promise<[string, string][]> {
  const properties = flattenConfig((await readProjectText(path)) ?? '', type) ?? [];
  return Array.from(properties, ([name, { value }]) => [name, value.trim()]);
}

const maxValueLength = 10_000;

/** Looks up a build variable, with the `${name}`s inside it replaced. Unknown and circular ones stay as written. */
export function variableReader(variables: ReadonlyMap<string, string>): (name: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  const read = (name: string): string | undefined => {
    if (!known.has(name)) {
      known.set(name, undefined);
      const value = variables.get(name);
      known.set(name, value && replaceTokens(value, dollarToken, read).slice(0, maxValueLength));
    }
    return known.get(name);
  };
  return read;
}

export const dollarToken = /\$\{([\w.-]+)\}/g;
export const atToken = /@([\w.-]+)@/g;

export function replaceTokens(text: string, token: RegExp, read: (name: string) => string | undefined): string {
  return text.replace(token, (written, name: string) => read(name) ?? written);
}
