import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { XmlElement } from '@rgrove/parse-xml';
import { ConfdeskError } from '../../../model/errors.ts';
import { dollarToken, replaceTokens, variableReader } from './build.ts';
import { resolveWritten } from './disk.ts';
import { readPom, select, textAt, textsAt } from './pom.ts';
import type { Workspace } from './workspace.ts';

/** A POM together with its parents and active profiles. */
export interface Module {
  readonly folder: string;
  /** False for a POM from the local repository. */
  readonly hasSources: boolean;
  /** Each `<project>` and active `<profile>`; the first wins. */
  readonly layers: readonly XmlElement[];
  readonly variables: ReadonlyMap<string, string>;
  /** A parent that is not on this disk, as `group:artifact`. */
  readonly unreadParent?: string;
  readonly interpolate: (text: string) => string;
}

const publicParents = /^spring-(boot|cloud)-/;

/** Finds POMs by path, among the project's modules and in the local repository. It downloads nothing. */
export class MavenModules {
  private readonly repository: string;
  private readonly roots: string[];

  constructor(
    folder: string,
    private readonly chosenProfiles: readonly string[],
    private readonly workspace: Workspace,
  ) {
    this.repository = join(workspace.home, '.m2', 'repository');
    this.roots = foldersAbove(folder);
  }

  at(path: string): Promise<Module | undefined> {
    return this.workspace.once(`module ${this.chosenProfiles.join()} ${path}`, () => this.readModule(path));
  }

  private async readModule(path: string): Promise<Module | undefined> {
    const poms: XmlElement[] = [];
    let unreadParent: string | undefined;
    for (let current: string | undefined = path; current;) {
      const pom = await this.read(current);
      if (!pom || poms.includes(pom)) break;
      poms.push(pom);
      const [parent] = select(pom, 'parent');
      if (!parent || publicParents.test(textAt(parent, 'artifactId') ?? '')) break;
      current = await this.parentPath(current, parent);
      if (!current) unreadParent = ['groupId', 'artifactId'].map((name) => textAt(parent, name)).join(':');
    }
    const [own] = poms;
    if (!own) return undefined;

    const layers = poms.flatMap((pom) => [...this.activeProfiles(pom).reverse(), pom]);
    const variables = new Map([
      ...layers
        .toReversed()
        .flatMap((layer) => select(layer, 'properties/*').map(({ name, text }) => [name, text.trim()] as const)),
      ...projectVariables(own, dirname(path)),
    ]);
    const read = variableReader(variables);
    const interpolate = (text: string): string => replaceTokens(text, dollarToken, read);
    return {
      folder: dirname(path),
      hasSources: !path.startsWith(this.repository),
      layers,
      variables,
      unreadParent,
      interpolate,
    };
  }

  /** The path of an artifact's POM among the project's own modules. */
  async inReactor(artifact: string): Promise<string | undefined> {
    for (const root of this.roots) {
      const path = (await this.workspace.once(`reactor ${root}`, () => this.listReactor(root))).get(artifact);
      if (path !== undefined) return path;
    }
    return undefined;
  }

  inRepository(group: string, artifact: string, version: string): string | undefined {
    if (![group, artifact, version].every((part) => /^\w[\w.+-]*$/.test(part))) return undefined;
    const path = join(this.repository, ...group.split('.'), artifact, version, `${artifact}-${version}.pom`);
    return existsSync(path) ? path : undefined;
  }

  private read(path: string): Promise<XmlElement | undefined> {
    return this.workspace.once(`pom ${path}`, () => readPom(path));
  }

  private async parentPath(childPath: string, parent: XmlElement): Promise<string | undefined> {
    const [group = '', artifact = '', version = ''] = ['groupId', 'artifactId', 'version'].map((name) =>
      textAt(parent, name),
    );
    const beside = pomPath(dirname(childPath), textAt(parent, 'relativePath') ?? '..');
    const pom = await this.read(beside);
    if (pom && textAt(pom, 'artifactId') === artifact) return beside;
    return (await this.inReactor(artifact)) ?? this.inRepository(group, artifact, version);
  }

  /** A POM's default profiles are active only while none of its profiles is chosen. */
  private activeProfiles(pom: XmlElement): XmlElement[] {
    const profiles = select(pom, 'profiles/profile');
    const chosen = profiles.filter((profile) => this.chosenProfiles.includes(textAt(profile, 'id') ?? ''));
    return chosen.length > 0
      ? chosen
      : profiles.filter((each) => textAt(each, 'activation/activeByDefault') === 'true');
  }

  private async listReactor(root: string): Promise<Map<string, string>> {
    const byArtifact = new Map<string, string>();
    const paths = new Set([join(root, 'pom.xml')]);
    for (const path of paths) {
      // A module whose POM is broken counts as unread for the apps that need it, and is nothing to the others.
      const pom = await this.read(path).catch((error: unknown) => {
        if (!(error instanceof ConfdeskError)) throw error;
      });
      if (!pom) continue;
      byArtifact.set(textAt(pom, 'artifactId') ?? '', path);
      for (const module of ['', 'profiles/profile/'].flatMap((at) => textsAt(pom, `${at}modules/module`)))
        paths.add(pomPath(dirname(path), module));
    }
    return byArtifact;
  }
}

/** The folder and those above it that have a POM. One that only groups modules, such as `services/`, has none. */
function foldersAbove(folder: string): string[] {
  const above = [dirname(folder), dirname(dirname(folder))];
  const next = above.find((each) => each !== folder && existsSync(join(each, 'pom.xml')));
  return next === undefined ? [folder] : [folder, ...foldersAbove(next)];
}

function pomPath(folder: string, written: string): string {
  return join(resolveWritten(folder, written), written.endsWith('.xml') ? '' : 'pom.xml');
}

function projectVariables(pom: XmlElement, folder: string): [string, string][] {
  const own = (name: string): string | undefined => textAt(pom, name);
  return Object.entries({
    basedir: folder,
    groupId: own('groupId') ?? own('parent/groupId'),
    artifactId: own('artifactId'),
    version: own('version') ?? own('parent/version'),
    name: own('name') ?? own('artifactId'),
    description: own('description'),
    'parent.version': own('parent/version'),
    'parent.artifactId': own('parent/artifactId'),
  }).flatMap(([name, value]) =>
    value === undefined ? [] : ['project.', 'pom.', ''].map((prefix): [string, string] => [prefix + name, value]),
  );
}
