/** Decides which of a repository's files gives each config, from what it ships and what its apps ask for. */
import { join, posix } from 'node:path';
import { defaultGroup, defaultNamespace, keyOf, nameId, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { explainRow } from '../../model/messages/import-rows.ts';
import { say, type Message } from '../../model/messages/message.ts';
import {
  releaseId,
  type Candidate,
  type ImportItem,
  type LeftOut,
  type PortableNamespace,
} from '../../model/transfer.ts';
import { openSource } from '../../transfer/sources/source.ts';
import type { Archive } from './archives.ts';
import { isGroupFolder, isNacosFolder } from './find.ts';
import type { ProjectRequest, ShippedSource } from './model.ts';

export interface Shipment {
  readonly root: string;
  readonly archives: readonly Archive[];
  readonly files: readonly string[];
}

export interface Chosen {
  /** Each `path` is the repository's file. */
  readonly items: readonly Candidate[];
  readonly namespaces: readonly PortableNamespace[];
  readonly sources: readonly ShippedSource[];
}

/** Nothing but comments, such as "paste the file's content here". */
export const isStub = (content: string): boolean => !/^[ \t]*(?!#|\/\/)\S/m.test(content);

/** Kubernetes and Compose files are often named after the app that they deploy. */
const isDeployment = (content: string): boolean =>
  (/^apiVersion:/m.test(content) && /^kind:/m.test(content)) ||
  (/^services:/m.test(content) && /^[ \t]+(image|build):/m.test(content));
const nacosOwnFile = /^((application|custom)\.properties|.*logback.*)$/;

export function chooseConfigs(
  shipment: Shipment,
  asked: readonly ConfigKey[],
  request: ProjectRequest,
): Promise<Chosen> {
  return new Choice(shipment, asked, request).make();
}

class Choice {
  private readonly chosen = new Map<string, { item: Candidate; source: string }>();
  private readonly sources = new Map<string, { outranked: number; notes: Message[]; needsEncoding?: boolean }>();
  private readonly filesByName = new Map<string, string[]>();
  private readonly texts = new Map<string, string | undefined>();
  /** Where the apps look. */
  private readonly namespaces: string[];

  constructor(
    private readonly shipment: Shipment,
    private readonly asked: readonly ConfigKey[],
    private readonly request: ProjectRequest,
  ) {
    this.namespaces = asked.length > 0 ? namespacesOf(asked) : [defaultNamespace];
    for (const path of shipment.files) {
      const name = posix.basename(path);
      this.filesByName.set(name, [...(this.filesByName.get(name) ?? []), path]);
    }
  }

  async make(): Promise<Chosen> {
    const { archives } = this.shipment;
    for (const archive of archives) this.addArchive(archive);
    const hasArchived = this.chosen.size > 0;
    const archived = [...this.chosen.values()].flatMap(({ item }) => (item.config.gray ? [] : item.config));
    const keys = [...archived, ...this.asked, ...(hasArchived ? [] : this.keysOfNacosFolders())];
    for (const key of new Map(keys.map((key) => [releaseId(key), keyOf(key)])).values()) await this.addFile(key);

    const chosen = [...this.chosen.values()];
    const namespaces = new Map(
      archives
        .flatMap((archive) => archive.namespaces)
        .toReversed()
        .map((one) => [one.id, one]),
    );
    return {
      items: chosen.map(({ item }) => item),
      namespaces: [...namespaces.values()].reverse(),
      sources: [...this.sources].map(([path, facts]) => ({
        path,
        used: chosen.filter(({ source }) => source === path).length,
        ...facts,
      })),
    };
  }

  private addArchive({ path, items, notes, hasNamespaces }: Archive): void {
    this.source(path).notes.push(...notes);
    const configs = items.flatMap((item) => ('config' in item ? item.config : []));
    const names = new Set(configs.map(nameId));
    const askedIn = namespacesOf(this.asked.filter((key) => names.has(nameId(key))));
    for (const config of configs) {
      const namespaces = hasNamespaces ? [config.namespace] : askedIn.length > 0 ? askedIn : this.namespaces;
      for (const namespace of namespaces) this.offer(path, { path, config: { ...config, namespace } });
    }
    for (const item of items) if (isRefused(item)) this.leaveOut(path, item);
  }

  /** With no dump or export to say what belongs in Nacos, a folder named `nacos` does, also for apps that cannot be read. */
  private keysOfNacosFolders(): ConfigKey[] {
    const askedNames = new Set(this.asked.map(({ dataId }) => dataId));
    return this.shipment.files.flatMap((path) => {
      const [dataId = '', folder = ''] = path.split('/').reverse();
      if (!isNacosFolder(folder) || nacosOwnFile.test(dataId) || askedNames.has(dataId)) return [];
      const group = isGroupFolder(folder) ? folder : defaultGroup;
      return this.namespaces.map((namespace) => ({ namespace, group, dataId }));
    });
  }

  /** Of several files with the config's name, the one whose folders name its namespace, group or profile is meant. */
  private async addFile(key: ConfigKey): Promise<void> {
    const { prefer, profiles = [] } = this.request;
    const rivals = new Set([...this.namespaces, ...this.shipment.archives.flatMap(idsOfNamespaces)]);
    const fitting: { path: string; content: string; fit: number }[] = [];
    for (const path of this.filesByName.get(key.dataId) ?? []) {
      const folders = path.split('/').slice(0, -1);
      const isElsewhere = !folders.includes(key.namespace) && folders.some((name) => rivals.has(name));
      const content = isElsewhere ? undefined : await this.textOf(path);
      if (content === undefined) continue;
      const named = [key.namespace, key.group, ...profiles].filter((name) => folders.includes(name)).length;
      fitting.push({ path, content, fit: posix.dirname(path) === prefer ? Infinity : named });
    }
    const [best, ...others] = fitting.sort((a, b) => (a.fit === b.fit ? 0 : b.fit - a.fit));
    if (!best) return;
    const rival = others.find(({ fit, content }) => fit === best.fit && content !== best.content);
    if (rival) {
      this.source(posix.dirname(best.path)).outranked++;
      const { notes } = this.source(posix.dirname(rival.path));
      notes.push(say('setup.two-files', { first: best.path, other: rival.path }));
      this.source(posix.dirname(rival.path)).outranked++;
      return;
    }
    const described = this.chosen.get(releaseId(key))?.item.config;
    const config = { ...key, details: described?.details, content: best.content };
    this.offer(posix.dirname(best.path), { path: best.path, config });
  }

  /** The first offer stands, unless it is a stub or the user prefers a later one. */
  private offer(source: string, item: Candidate): void {
    const id = releaseId(item.config);
    const earlier = this.chosen.get(id);
    const [before, { content }] = [earlier?.item.config.content, item.config];
    const isPreferred = source === this.request.prefer;
    if (before === content && !isPreferred) return;
    const facts = this.source(source);
    if (earlier && !(isStub(before ?? '') && !isStub(content))) {
      if (before !== content && !isStub(content)) (isPreferred ? this.source(earlier.source) : facts).outranked++;
      if (!isPreferred || isStub(content)) return;
    }
    this.chosen.set(id, { item, source });
  }

  private async textOf(path: string): Promise<string | undefined> {
    if (!this.texts.has(path)) this.texts.set(path, await this.read(path));
    return this.texts.get(path);
  }

  private async read(path: string): Promise<string | undefined> {
    try {
      const source = await openSource(join(this.shipment.root, path));
      const [item] = (await source.read({ namespace: defaultNamespace, encoding: this.request.encoding })).items;
      if (item && 'config' in item) return isDeployment(item.config.content) ? undefined : item.config.content;
      if (item) this.leaveOut(posix.dirname(path), item);
    } catch (error) {
      if (!(error instanceof ConfdeskError)) throw error;
      this.source(posix.dirname(path)).notes.push(error.reason);
    }
    return undefined;
  }

  private leaveOut(source: string, item: LeftOut): void {
    const facts = this.source(source);
    facts.notes.push(say('setup.left-out', { path: item.path, why: explainRow(item) }));
    if (/not-utf8|wrong-encoding/.test(item.reason)) facts.needsEncoding = true;
  }

  private source(path: string): { outranked: number; notes: Message[]; needsEncoding?: boolean } {
    const facts = this.sources.get(path) ?? { outranked: 0, notes: [] };
    this.sources.set(path, facts);
    return facts;
  }
}

const namespacesOf = (keys: readonly ConfigKey[]): string[] => [...new Set(keys.map(({ namespace }) => namespace))];
const idsOfNamespaces = ({ namespaces }: Archive): string[] => namespaces.map(({ id }) => id);
const isRefused = (item: ImportItem): item is LeftOut => !('config' in item) && item.outcome === 'invalid';
