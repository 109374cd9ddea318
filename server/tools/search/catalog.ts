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
  /** These two repeat the config's, which spares a scan of many entries a trip to memory for each. */
  readonly id: number;
  exists: boolean;
  readonly folder: Folder;
  /** The last part of the data ID. */
  readonly name: string;
  /** `group/dataId` in lower case. */
  readonly foldedPath: string;
  /** `lettersOf` that. */
  readonly letters: number;
  readonly sortKey: string;
  /** For a deleted config; unknown until asked. */
  hasHistory: boolean | undefined;
}

/** A bit for each character, so that most names can be ruled out without being read. 30 bits stay unboxed. */
export function lettersOf(text: string): number {
  let letters = 0;
  for (let at = 0; at < text.length; at++) letters |= 1 << (text.charCodeAt(at) % 30);
  return letters;
}

/** Orders `a2` before `A10` under plain comparison, which is many times quicker than a collator's. */
function naturalKey(name: string): string {
  return name.toLowerCase().replace(/\d+/g, (digits) => `0${String.fromCharCode(digits.length + 1)}${digits}`);
}

const order = (a: Entry, b: Entry): number => (a.sortKey < b.sortKey ? -1 : a.sortKey > b.sortKey ? 1 : 0);

/** Sorts short runs first, between pauses, which leaves the last sort only to merge them. */
async function sortedWith(entries: readonly Entry[], added: readonly Entry[]): Promise<Entry[]> {
  const runs = Array.from({ length: Math.ceil(added.length / runLength) }, (_, run) =>
    added.slice(run * runLength, (run + 1) * runLength),
  );
  await inSlices(runs, (run) => run.sort(order));
  return entries.concat(...runs).sort(order);
}

/** Finds the places of the added entries by halving, so that a few new configs cost no sort of all the others. */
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

/** The configs of each namespace in the order of the tree. A query brings it up to date, so publishing pays nothing. */
export class Catalog implements Tool {
  private readonly configs: Configs;
  private readonly byConfigId: (Entry | undefined)[] = [];
  private readonly byNamespace = new Map<string, { entries: readonly Entry[]; added: Entry[] }>();
  private readonly folders = new Map<string, Folder>();
  private readonly turns = new Turns();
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
      const shelf = this.byNamespace.get(namespace);
      if (!shelf) return [];
      const added = shelf.added.splice(0);
      if (added.length > maxInserted) shelf.entries = await sortedWith(shelf.entries, added);
      else if (added.length > 0) shelf.entries = withInserted(shelf.entries, added);
      return shelf.entries;
    });
  }

  /** Deleted, with a version left to restore. */
  isRestorable(entry: Entry): boolean {
    return !entry.exists && (entry.hasHistory ??= this.configs.historyLength(entry.config) > 0);
  }

  historyErased(config: StoredConfig): void {
    const entry = this.byConfigId[config.id];
    if (entry) entry.hasHistory = undefined;
  }

  private async catchUp(): Promise<void> {
    this.stale = false;
    const unknown: StoredConfig[] = [];
    for (const config of this.configs.all()) {
      const entry = this.byConfigId[config.id];
      if (!entry) unknown.push(config);
      else if (entry.config !== config) Object.assign(entry, { config, exists: exists(config), hasHistory: undefined });
    }
    await inSlices(unknown, (config) => this.add(config));
  }

  private add(config: StoredConfig): void {
    const { folders, name } = pathOf(config);
    const folder = folders.reduce<Folder | undefined>((parent, next) => this.folder(next, parent), undefined);
    if (!folder) return;
    const foldedPath = `${config.group}/${config.dataId}`.toLowerCase();
    // Joined, not added, so that the sort compares flat strings. Its \x02 follows the \x01 of a subfolder.
    const sortKey = [folder.sortKey, naturalKey(name)].join('\x02');
    const entry = {
      config,
      id: config.id,
      exists: exists(config),
      folder,
      name,
      foldedPath,
      letters: lettersOf(foldedPath),
      sortKey,
      hasHistory: undefined,
    };
    this.byConfigId[config.id] = entry;
    let shelf = this.byNamespace.get(config.namespace);
    if (!shelf) this.byNamespace.set(config.namespace, (shelf = { entries: [], added: [] }));
    shelf.added.push(entry);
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
