import { flattenConfig } from '../../../formats/parse.ts';
import { readProjectText } from './disk.ts';
import type { Unread } from './unread.ts';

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
  /** `cloud` is Spring Cloud Alibaba's starter, and `plain` its library for apps without Spring Cloud. */
  readonly configStarter?: 'cloud' | 'plain';
  /** Nacos's own starter for Spring Boot, which reads `nacos.config.*`. */
  readonly bootStarter: boolean;
  readonly bootstrapStarter: boolean;
  /** False for a build that shows no Spring dependency at all, so that something unseen must add them. */
  readonly showsSpring: boolean;
  readonly unread: readonly Unread[];
  /** The folders of the project's own modules that the app depends on. */
  readonly libraries: readonly string[];
  /** In class path order. */
  readonly resources: readonly ResourceFolder[];
  /** The Maven profiles on offer, and those that are active. */
  readonly profiles: readonly { readonly id: string; readonly active: boolean; readonly setsProperties: boolean }[];
}

export const noBuild: Build = {
  tool: 'none',
  bootStarter: false,
  bootstrapStarter: false,
  showsSpring: false,
  unread: [],
  libraries: [],
  resources: [],
  profiles: [],
};

export const defaultResources = 'src/main/resources';

/** Each artifact's version; blank where it is given elsewhere. */
export type Artifacts = ReadonlyMap<string, string>;

const cloudStarters = ['spring-cloud-starter-alibaba-nacos-config', 'spring-cloud-alibaba-nacos-config'];
const plainStarter = 'spring-alibaba-nacos-config';

/** `used` are the app's dependencies; `managed` are parents, BOMs, plugins and other declared versions. */
export function readArtifacts(
  used: Artifacts,
  managed: Artifacts,
): Omit<Build, 'tool' | 'unread' | 'libraries' | 'resources' | 'profiles'> {
  const versionOf = (...names: string[]): string | undefined =>
    names.flatMap((name) => [used.get(name), managed.get(name)]).find((version) => /^\d+\.\d/.test(version ?? ''));
  return {
    alibabaVersion: versionOf(...cloudStarters, plainStarter, 'spring-cloud-alibaba-dependencies'),
    bootVersion: versionOf('spring-boot-starter-parent', 'spring-boot-dependencies', 'spring-boot-gradle-plugin'),
    clientVersion: versionOf('nacos-client'),
    configStarter: cloudStarters.some((name) => used.has(name))
      ? 'cloud'
      : used.has(plainStarter)
        ? 'plain'
        : undefined,
    bootStarter: used.has('nacos-config-spring-boot-starter'),
    showsSpring: [...used.keys()].some((name) => name.includes('spring-')),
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
