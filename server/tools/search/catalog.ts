import type { Configs } from '../../core/configs/configs.ts';
import { pathOf } from '../../model/config-path.ts';
import { exists, type StoredConfig } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import { Turns } from '../../runtime/turns.ts';
import type { Tool, ToolHost } from '../toolbox.ts';

const maxInserted = 200;
const runLength = 4000;

export interface Folder {
  readonly id: string;
  readonly name: string;
  /** From the group down to this folder itself. */
  readonly chain: readonly Folder[];
  readonly sortKey: string;
}

export interface Entry {
  config: StoredConfig;
  /** `id` and `exists` are copied from the config, so that a scan of all entries need not load each config. */
  readonly id: number;
  exists: boolean;
  readonly folder: Folder;
  /** The last part of the data ID. */
  readonly name: string;
  /** `group/dataId` in lower case. */
  readonly lowerCasePath: string;
  /** The `characterMaskOf` that path. */
  readonly characterMask: number;
  readonly sortKey: string;
  /** Whether a deleted config has a version to restore. Undefined until `isRestorable` has looked it up. */
  hasHistory: boolean | undefined;
}

/**
 * Sets one bit for each character in the text. A name that lacks a bit of the search text cannot match, which is
 * quicker to test than the name itself. There are 30 bits because V8 stores such integers without allocating.
 */
export function characterMaskOf(text: string): number {
  let mask = 0;
  for (let at = 0; at < text.length; at++) mask |= 1 << (text.charCodeAt(at) % 30);
  return mask;
}

/** Orders `a2` before `A10` under plain comparison, which is many times quicker than a collator's. */
function naturalKey(name: string): string {
  return name.toLowerCase().replace(/\d+/g, (digits) => `0${String.fromCharCode(digits.length + 1)}${digits}`);
}

const order = (a: Entry, b: Entry): number => (a.sortKey < b.sortKey ? -1 : a.sortKey > b.sortKey ? 1 : 0);

/** Sorts the added entries in short runs, pausing between them, so that the final sort only has to merge. */
async function sortedWith(entries: readonly Entry[], added: readonly Entry[]): Promise<Entry[]> {
  const runs = Array.from({ length: Math.ceil(added.length / runLength) }, (_, run) =>
    added.slice(run * runLength, (run + 1) * runLength),
  );
  await inSlices(runs, (run) => run.sort(order));
  return entries.concat(...runs).sort(order);
}

/** Inserts by binary search, so that a few new configs do not cause a sort of the whole namespace. */
function withInserted(sorted: readonly Entry[], added: readonly Entry[]): Entry[] {
  const entries = sorted.slice();
  for (const entry of added) {
    let [low, high] = [0, entries.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (order(entries[middle] ?? entry, entry) <= 0) low = middle + 1;
      else high = middle;
    }
    entries.splice(low, 0, entry);
  }
  return entries;
}

/** The configs of each namespace in the order of the tree. It is updated when read, so it never slows a publish. */
export class Catalog implements Tool {
  private readonly configs: Configs;
  private readonly byConfigId: (Entry | undefined)[] = [];
  private readonly byNamespace = new Map<string, { entries: readonly Entry[]; added: Entry[] }>();
  private readonly folders = new Map<string, Folder>();
  private readonly turns = new Turns();
  private entryCount = 0;
  private stale = true;
  readonly close: () => void;

  constructor({ core }: ToolHost) {
    this.configs = core.configs;
    this.close = core.changes.subscribe((topic) => (this.stale ||= topic === 'configs'));
  }

  /** Deleted configs included. */
  entries(namespace: string): Promise<readonly Entry[]> {
    return this.turns.take(async () => {
      if (this.stale) await this.catchUp();
      const list = this.byNamespace.get(namespace);
      if (!list) return [];
      const added = list.added.splice(0);
      if (added.length > maxInserted) list.entries = await sortedWith(list.entries, added);
      else if (added.length > 0) list.entries = withInserted(list.entries, added);
      return list.entries;
    });
  }

  /** Deleted, with a version or a draft left to restore. */
  isRestorable(entry: Entry): boolean {
    return !entry.exists && (entry.hasHistory ??= this.configs.isRestorable(entry.config));
  }

  historyErased(config: StoredConfig): void {
    const entry = this.byConfigId[config.id];
    if (entry) entry.hasHistory = undefined;
  }

  private async catchUp(): Promise<void> {
    this.stale = false;
    const unknown: StoredConfig[] = [];
    let configCount = 0;
    for (const config of this.configs.all()) {
      configCount++;
      const entry = this.byConfigId[config.id];
      if (!entry) unknown.push(config);
      else if (entry.config !== config) Object.assign(entry, { config, exists: exists(config), hasHistory: undefined });
    }
    if (configCount - unknown.length < this.entryCount) this.removeDropped();
    await inSlices(unknown, (config) => this.add(config));
  }

  /** Clean-up drops a deleted config that has no history left. */
  private removeDropped(): void {
    for (const entry of this.byConfigId) {
      if (!entry || this.configs.get(entry.config)?.id === entry.id) continue;
      this.byConfigId[entry.id] = undefined;
      this.entryCount--;
    }
    for (const list of this.byNamespace.values()) {
      list.entries = list.entries.filter(({ id }) => this.byConfigId[id]);
      list.added = list.added.filter(({ id }) => this.byConfigId[id]);
    }
  }

  private add(config: StoredConfig): void {
    const { folders, name } = pathOf(config);
    const folder = folders.reduce<Folder | undefined>((parent, next) => this.folder(next, parent), undefined);
    if (!folder) return;
    const lowerCasePath = `${config.group}/${config.dataId}`.toLowerCase();
    // `join` makes a flat string, which sorts faster than one made with `+`. \x02 puts configs after subfolders (\x01).
    const sortKey = [folder.sortKey, naturalKey(name)].join('\x02');
    const entry = {
      config,
      id: config.id,
      exists: exists(config),
      folder,
      name,
      lowerCasePath,
      characterMask: characterMaskOf(lowerCasePath),
      sortKey,
      hasHistory: undefined,
    };
    this.byConfigId[config.id] = entry;
    this.entryCount++;
    let list = this.byNamespace.get(config.namespace);
    if (!list) this.byNamespace.set(config.namespace, (list = { entries: [], added: [] }));
    list.added.push(entry);
  }

  private folder({ id, name }: { id: string; name: string }, parent: Folder | undefined): Folder {
    let folder = this.folders.get(id);
    if (!folder) {
      const chain = [...(parent?.chain ?? [])];
      // The exact name keeps apart folders that differ only by letter case.
      const sortKey = `${parent?.sortKey ?? ''}\x01${naturalKey(name)}\0${name}\0`;
      chain.push((folder = { id, name, chain, sortKey }));
      this.folders.set(id, folder);
    }
    return folder;
  }
}
