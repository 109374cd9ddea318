/**
 * How Spring Boot 2.4 and later load config files and imports. Each document is a node whose imports are its children,
 * and children beat their parent. The tree is walked twice, before and after the profiles are fixed. What an import can
 * see depends on this order, which is why it is followed step by step.
 */
import { posix } from 'node:path';
import { isAtLeast } from '../../../formats/version-numbers.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import { StartFailure, type Notes } from '../notes.ts';
import { Environment } from './environment.ts';
import { matchesProfiles, profilesOf, type Profiles } from './profiles.ts';
import { fileExtensions, type ProjectFiles } from './project-files.ts';
import { uniqueByName, type Source } from './source.ts';

const maxDocuments = 2000;
const defaultLocations = [
  'optional:classpath:/;optional:classpath:/config/',
  'optional:file:./;optional:file:./config/;optional:file:./config/*/',
];

export interface Imported {
  /** The last document first. */
  readonly sources: Source[];
  /** It ranks with the profile files, above its siblings. */
  readonly profileSpecific: boolean;
  /** The imports in its own text count. */
  readonly mayImport: boolean;
}

/** What an import can see of the other sources. */
export interface ImportView {
  readonly visible: Environment;
  /** Those that were read before the profiles were fixed. Each document for a profile is still inactive. */
  readonly beforeProfiles: readonly Source[];
}

export interface ConfigDataOptions {
  /** `application` or `bootstrap`. */
  readonly names: readonly string[];
  readonly locations: readonly string[];
  readonly additionalLocations: readonly string[];
  /** The sources that are there before any file is read. */
  readonly existing: Environment;
  readonly files: ProjectFiles;
  readonly notes: Notes;
  readonly importNacos: (location: string, optional: boolean, view: ImportView) => Promise<Imported | undefined>;
}

export interface Loaded {
  readonly sources: Source[];
  readonly profiles: Profiles;
}

interface Node {
  readonly source?: Source;
  /** As a location, for relative imports. */
  readonly folder?: string;
  profileSpecific?: boolean;
  readonly mayImport?: boolean;
  onProfile: string[];
  imports: string[];
  before?: Node[];
  after?: Node[];
}

export async function loadConfigData(options: ConfigDataOptions): Promise<Loaded> {
  return new ConfigData(options).load();
}

class ConfigData {
  private readonly roots: Node[];
  private readonly loadedFiles = new Set<string>();
  private documents = 0;
  private profiles: Profiles | undefined;
  private beforeProfiles: readonly Source[] = [];

  constructor(private readonly options: ConfigDataOptions) {
    const { existing, locations, additionalLocations } = options;
    this.roots = [
      ...(locations.length > 0 ? locations : defaultLocations),
      ...additionalLocations,
      ...existing.bindList('spring.config.import'),
    ]
      .reverse()
      .map((location) => ({ onProfile: [], imports: [location] }));
  }

  async load(): Promise<Loaded> {
    await this.process('before');
    this.beforeProfiles = [...this.options.existing.sources, ...this.sources()];
    const profiles = (this.profiles = profilesOf(this.visible()));
    await this.process('after');
    // A source that is added again moves down.
    return { sources: uniqueByName(this.sources().reverse()).reverse(), profiles };
  }

  private async process(phase: 'before' | 'after'): Promise<void> {
    const isDue = (node: Node): boolean => !node[phase] && node.imports.length > 0 && this.isActive(node);
    for (let node; (node = inOrder(this.roots).find(isDue));) {
      const children = await this.importAll(node);
      if ((this.documents += children.length) > maxDocuments) {
        throw new ConfdeskError('too-large', say('explain.too-many-documents', { max: maxDocuments }));
      }
      node[phase] = phase === 'after' ? [...takeProfileSpecific(node.before ?? []), ...children] : children;
      // Conditions first, so that a placeholder in an import never takes its value from an inactive document.
      for (const step of [bindCondition, bindImports]) {
        const environment = this.visible();
        for (const child of children) if (child.source) step(child, child.source, environment);
      }
    }
  }

  /** The winner first. */
  private async importAll(parent: Node): Promise<Node[]> {
    const nodes: Node[] = [];
    for (const entry of parent.imports.toReversed()) {
      const optional = entry.startsWith('optional:');
      const location = entry.replace(/^optional:/, '');
      if (location.startsWith('nacos:')) {
        const view = this.profiles && { visible: this.visible(), beforeProfiles: this.beforeProfiles };
        const imported = view && (await this.options.importNacos(location, optional, view));
        const { sources = [], ...options } = imported ?? {};
        nodes.push(...sources.map((source) => ({ source, ...options, onProfile: [], imports: [] })));
      } else if (/^(?!classpath|file:)\w{2,}:/.test(location)) {
        this.options.notes.add('warning', 'import-unseen', { location: location.replace(/\/\/[^/]*@/, '//') });
      } else nodes.push(...(await this.importFiles(entry.split(';'), parent.folder)));
    }
    return nodes;
  }

  private async importFiles(group: string[], parentFolder = ''): Promise<Node[]> {
    const nodes: Node[] = [];
    for (const profile of this.profiles?.accepted.toReversed() ?? [])
      nodes.push(...(await this.filesFor(group, parentFolder, profile)));
    return [...nodes, ...(await this.filesFor(group, parentFolder))];
  }

  private async filesFor(group: string[], parentFolder: string, profile?: string): Promise<Node[]> {
    const { files, names } = this.options;
    const suffix = profile === undefined ? '' : `-${profile}`;
    const nodes: Node[] = [];
    for (const entry of group.toReversed()) {
      const [, optional, written = '', hint] = /^(optional:)?(.*?)(?:\[(\.\w+)\])?$/s.exec(entry) ?? [];
      const location = /^(\/|[\w*]+:)/.test(written) ? written : parentFolder + written;
      const isFolder = location.endsWith('/');
      const candidates = isFolder
        ? (await files.folders(location))
            .reverse()
            .flatMap((folder) =>
              names
                .toReversed()
                .flatMap((name) => fileExtensions.map((ending) => `${folder}${name}${suffix}.${ending}`)),
            )
        : [location.replace(/(\.\w+)?$/, (ending) => suffix + ending)];

      for (const candidate of candidates) {
        const sources = await files.load(candidate, hint);
        if (!sources && !optional && !isFolder && !suffix) {
          if (!files.mayBeInLibrary(location)) throw new StartFailure(say('explain.import-not-found', { location }));
          this.options.notes.add('warning', 'file-unseen', { location });
        }
        const folder = candidate.slice(0, candidate.length - posix.basename(candidate.replace(/^\w+:/, '')).length);
        const unread = sources?.filter(({ name }) => !this.loadedFiles.has(name) && this.loadedFiles.add(name)) ?? [];
        nodes.push(
          ...unread.map((source) => ({ source, folder, profileSpecific: suffix !== '', onProfile: [], imports: [] })),
        );
      }
    }
    return nodes;
  }

  private isActive({ onProfile }: Node): boolean {
    const { profiles } = this;
    return onProfile.length === 0 || (!!profiles && onProfile.some((each) => matchesProfiles(each, profiles.accepted)));
  }

  private sources(): Source[] {
    return inOrder(this.roots).flatMap((node) => {
      if (!node.source) return [];
      return this.isActive(node) ? node.source : { ...node.source, inactive: node.onProfile.join(', ') };
    });
  }

  private visible(): Environment {
    const { sources, boot } = this.options.existing;
    return new Environment([...sources, ...this.sources()], boot);
  }
}

function inOrder(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node) => [...inOrder(node.after ?? []), ...inOrder(node.before ?? []), node]);
}

/** Profile-specific imports move up one level, to rank with the profile files of the importing file's location. */
function takeProfileSpecific(parents: readonly Node[]): Node[] {
  return parents.flatMap((parent) => {
    const taken = parent.after?.filter(({ profileSpecific }) => profileSpecific) ?? [];
    parent.after = parent.after?.filter(({ profileSpecific }) => !profileSpecific);
    for (const node of taken) node.profileSpecific = false;
    return taken;
  });
}

function bindCondition(node: Node, source: Source, environment: Environment): void {
  if (source.kind === 'file') checkProfileKeys(source, node.profileSpecific, environment);
  // Boot 2 still takes the older spelling.
  const keys = [
    'spring.config.activate.on-profile',
    ...(isAtLeast(environment.boot, '3.0') ? [] : ['spring.profiles']),
  ];
  node.onProfile = keys.flatMap((key) => environment.bindList(key, source));
}

function bindImports(node: Node, source: Source, environment: Environment): void {
  if (source.kind !== 'file' && !node.mayImport) return;
  const list = 'spring.config.import';
  node.imports = environment.bindList(list, source);
  if (environment.bind(list, source) === undefined)
    new Environment([source], environment.boot).checkNoGap(list, node.imports.length);
}

function checkProfileKeys(source: Source, profileSpecific: boolean | undefined, environment: Environment): void {
  const has = (key: string): boolean => environment.bindList(key, source).length > 0;
  if (isAtLeast(environment.boot, '3.0') && has('spring.profiles')) {
    throw new StartFailure(say('explain.legacy-profiles-key', { source: source.name }));
  }
  const key = ['active', 'include', 'default'].map((name) => `spring.profiles.${name}`).find(has);
  if (key && (profileSpecific || has('spring.config.activate.on-profile'))) {
    throw new StartFailure(say('explain.profile-sets-profiles', { source: source.name, key }));
  }
}
