import { setTimeout as sleep } from 'node:timers/promises';
import { keyOf, type ConfigKey } from '../../model/config-key.ts';
import type { ConfigType } from '../../model/config-type.ts';
import type { StoredConfig } from '../../model/config.ts';
import type { Log } from '../../model/errors.ts';
import { inSlices, Slices } from '../../runtime/slices.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { Catalog, characterMaskOf, type Entry, type Folder } from './catalog.ts';
import { TextSearch, type Snippet } from './text-search.ts';

export const views = ['tree', 'recent', 'drafts', 'gray', 'deleted'] as const;
export type View = (typeof views)[number];

export interface ListQuery {
  readonly namespace: string;
  readonly view: View;
  /** Every word must be in the name, or the whole text in the content. Letter case is ignored. */
  readonly text: string;
  /** Whether folders are closed unless `toggled` names them. */
  readonly collapsed: boolean;
  readonly toggled: readonly string[];
  /** How long to wait for a large namespace's texts to be read before taking a partial answer. */
  readonly patienceMs?: number;
  /** Lets a long search answer, partially, as soon as it has the rows asked for. */
  readonly hurried?: boolean;
  /** Ends a search that nobody waits for any more. */
  readonly signal?: AbortSignal;
  /** Hides secrets in snippets. The page cannot, since a snippet may lack the key that marks its value as secret. */
  readonly masked?: boolean;
}

export interface FolderRow {
  kind: 'folder';
  id: string;
  name: string;
  depth: number;
  open: boolean;
  count: number;
}

export interface ConfigRow {
  kind: 'config';
  key: ConfigKey;
  name: string;
  depth: number;
  type: ConfigType;
  modifiedAt: number;
  draft: boolean;
  gray: boolean;
  snippet?: Snippet;
}

export interface ListWindow {
  /** The rows from `offset` on, out of `rowCount`. */
  rows: (FolderRow | ConfigRow)[];
  offset: number;
  rowCount: number;
  configCount: number;
  flat: boolean;
  /** Some content has not been searched yet; ask again. */
  partial: boolean;
  /** The row of the selected config, or -1. */
  selectedIndex: number;
}

interface Arranged {
  readonly matches: readonly Entry[];
  readonly rows: readonly (Entry | FolderRow)[];
  /** The rows from here on matched by content. */
  readonly firstByContent: number;
  readonly partial: boolean;
}

/** A search quicker than this always runs to its end, so that the count of matches does not flicker. */
const unhurriedMs = 10;

/** A `*` separates words as a space does, because Nacos's console has users type it as a wildcard. */
const searchWordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[\s*]+/)
    .filter(Boolean);

export function nameMatcher(text: string): (lowerCaseName: string) => boolean {
  const words = searchWordsOf(text);
  return (name) => words.every((word) => name.includes(word));
}

const needleOf = (query: ListQuery): string => query.text.trim().toLowerCase();

/** The rows of the Configs page. The page asks only for those in view, so a namespace may be of any size. */
export class Listing implements Tool {
  private readonly catalog: Catalog;
  private readonly texts: TextSearch;
  private readonly log: Log;
  private readAhead: NodeJS.Timeout | undefined;

  constructor({ core, tools }: ToolHost) {
    this.catalog = tools.get(Catalog);
    this.texts = tools.get(TextSearch);
    this.log = core.log;
  }

  async window(query: ListQuery, offset: number, limit: number, selected?: StoredConfig): Promise<ListWindow> {
    const prepared = this.prepare(query).then(() => false);
    const unread = await (query.patienceMs === undefined
      ? prepared
      : Promise.race([prepared, sleep(query.patienceMs, true, { ref: false })]));
    const enough = query.hurried ? offset + limit : Infinity;
    const { matches, rows, firstByContent, partial } = await this.arrange(query, unread, enough);
    const flat = rows === matches;
    const describe = (row: Entry | FolderRow, index: number): FolderRow | ConfigRow => {
      if ('kind' in row) return row;
      const { config } = row;
      return {
        kind: 'config',
        key: keyOf(config),
        name: flat ? config.dataId : row.name,
        depth: flat ? 0 : row.folder.chain.length,
        type: config.details.type,
        modifiedAt: config.modifiedAt,
        draft: config.draft !== undefined,
        gray: config.grays.length > 0,
        snippet:
          offset + index >= firstByContent ? this.texts.snippet(config, needleOf(query), query.masked) : undefined,
      };
    };
    return {
      rows: rows.slice(offset, offset + limit).map(describe),
      offset,
      rowCount: rows.length,
      configCount: matches.length,
      flat,
      partial,
      selectedIndex: selected ? rows.findIndex((row) => 'config' in row && row.id === selected.id) : -1,
    };
  }

  /** Of all matches, or only of those in one folder or in a range of rows. */
  async keys(query: ListQuery, within: { folder?: string; range?: [number, number] }): Promise<ConfigKey[]> {
    await this.prepare(query);
    const { matches, rows } = await this.arrange(query);
    const { folder, range } = within;
    return (range ? rows.slice(range[0], range[1] + 1).filter((row) => 'config' in row) : matches)
      .filter((entry) => folder === undefined || entry.folder.id.startsWith(folder))
      .map(({ config }) => keyOf(config));
  }

  /** How many configs match in each of these namespaces, leaving out those with none. */
  async countsIn(namespaces: readonly string[], query: ListQuery): Promise<{ namespace: string; count: number }[]> {
    const counts = [];
    for (const namespace of namespaces) {
      if (query.signal?.aborted) break;
      await this.read(namespace);
      const { matches } = await this.arrange({ ...query, namespace });
      if (matches.length > 0) counts.push({ namespace, count: matches.length });
    }
    return counts;
  }

  /** Sorts a namespace and reads its texts ahead of need. */
  readSoon(namespace: string, delayMs: number): void {
    this.readAhead ??= setTimeout(() => {
      this.readAhead = undefined;
      this.read(namespace).catch((error: unknown) => this.log('Configs could not be read for searching.', error));
    }, delayMs).unref();
  }

  close(): void {
    clearTimeout(this.readAhead);
  }

  private async read(namespace: string): Promise<void> {
    await this.texts.prepare(namespace, await this.catalog.entries(namespace));
  }

  /** Someone who opens the list may search next, so the texts are read once the list has been drawn. */
  private async prepare(query: ListQuery): Promise<void> {
    if (needleOf(query) === '') this.readSoon(query.namespace, 300);
    else await this.read(query.namespace);
  }

  /** With `unread`, only the texts that have been read are searched. */
  private async arrange(query: ListQuery, unread = false, enough = Infinity): Promise<Arranged> {
    const shown = await this.inView(query);
    const needle = needleOf(query);
    if (needle === '') {
      const rows = query.view === 'tree' ? treeRows(shown, query) : shown;
      return { matches: shown, rows, firstByContent: Infinity, partial: false };
    }
    const isNamed = nameMatcher(needle);
    const mask = characterMaskOf(searchWordsOf(needle).join(''));
    const matches: Entry[] = [];
    const others: Entry[] = [];
    for (const entry of shown) {
      if ((entry.characterMask & mask) === mask && isNamed(entry.lowerCasePath)) matches.push(entry);
      else others.push(entry);
    }
    const arranged = { matches, rows: matches, firstByContent: matches.length, partial: unread };

    const slices = new Slices();
    for (const entry of this.texts.candidates(others, needle, unread)) {
      if (this.texts.contains(entry, needle)) matches.push(entry);
      if (!slices.due) continue;
      if (query.signal?.aborted || (matches.length >= enough && slices.busyMs > unhurriedMs))
        return { ...arranged, partial: true };
      await slices.pause();
    }
    return arranged;
  }

  private async inView({ namespace, view }: ListQuery): Promise<Entry[]> {
    const filters: Record<View, (entry: Entry) => boolean> = {
      tree: (entry) => entry.exists,
      recent: (entry) => entry.exists,
      drafts: ({ config }) => config.draft !== undefined,
      gray: ({ config }) => config.grays.length > 0,
      deleted: (entry) => this.catalog.isRestorable(entry),
    };
    const all = await this.catalog.entries(namespace);
    // Asking the history about each deleted config is slow the first time.
    if (view === 'deleted') await inSlices(all, filters.deleted);
    const entries = all.filter(filters[view]);
    return view === 'tree' ? entries : entries.sort((a, b) => b.config.modifiedAt - a.config.modifiedAt);
  }
}

function treeRows(entries: readonly Entry[], { collapsed, toggled }: ListQuery): (Entry | FolderRow)[] {
  const exceptions = new Set(toggled);
  const rows: (Entry | FolderRow)[] = [];
  let folder: Folder | undefined;
  /** The rows of the folders that contain the current entry, outermost first, down to the first closed one. */
  let ancestors: FolderRow[] = [];
  for (const entry of entries) {
    if (entry.folder !== folder) {
      folder = entry.folder;
      const { chain } = folder;
      ancestors = ancestors.filter((row) => chain[row.depth]?.id === row.id);
      for (const { id, name } of chain.slice(ancestors.length)) {
        if (ancestors.at(-1)?.open === false) break;
        const open = collapsed === exceptions.has(id);
        const row: FolderRow = { kind: 'folder', id, name, depth: ancestors.length, open, count: 0 };
        ancestors.push(row);
        rows.push(row);
      }
    }
    for (const row of ancestors) row.count++;
    if (ancestors.at(-1)?.open) rows.push(entry);
  }
  return rows;
}
