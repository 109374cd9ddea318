import type { Configs } from '../../core/configs/configs.ts';
import { maskSecrets } from '../../formats/secrets.ts';
import type { ContentRef, StoredConfig } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import type { Entry } from './catalog.ts';
import { Trigrams } from './trigrams.ts';

const idleMs = 15 * 60_000;
/** Text beyond this is read from the database for each search. */
const maxKeptCharacters = 192 * 1024 * 1024;
/** With fewer new configs than this, nothing is read ahead: the search itself reads them as it meets them. */
const minToReadAhead = 500;
const snippetLead = 16;
const snippetLength = 120;

interface CachedText {
  readonly config: StoredConfig;
  /** The description and all live texts, in lower case. */
  readonly text: string;
  /** The last needle found in it. An open list repeats its search whenever anything is published. */
  lastMatch: string | undefined;
  /** Kept for those repeats too, since making a snippet reads and splits the whole text. */
  lastSnippet?: { needle: string; masked: boolean; snippet: Snippet | undefined };
}

export interface Snippet {
  readonly where: 'content' | 'draft' | 'gray' | 'description';
  readonly line: number;
  readonly text: string;
}

/** Searches a lower-case cache of the texts, since SQL is too slow to follow typing. The cache is freed when idle. */
export class TextSearch implements Tool {
  private readonly configs: Configs;
  private byConfigId: (CachedText | undefined)[] = [];
  private trigrams = new Trigrams();
  private readonly reading = new Map<string, Promise<void>>();
  /** How many entries each namespace had when it was last read. Entries are never removed. */
  private readonly readCounts = new Map<string, number>();
  private keptCharacters = 0;
  private closed = false;
  private readonly idle = setTimeout(() => this.free(), idleMs).unref();

  constructor({ core }: ToolHost) {
    this.configs = core.configs;
  }

  /** Reads the texts ahead of a search, in slices that keep the server answering. */
  prepare(namespace: string, entries: readonly Entry[]): Promise<void> {
    this.idle.refresh();
    if (entries.length < (this.readCounts.get(namespace) ?? -Infinity) + minToReadAhead) return Promise.resolve();
    const reading =
      this.reading.get(namespace) ?? this.read(namespace, entries).finally(() => this.reading.delete(namespace));
    this.reading.set(namespace, reading);
    return reading;
  }

  /** The entries that the index cannot rule out for `needle`, which is in lower case. */
  candidates(entries: readonly Entry[], needle: string, skipUncached: boolean): Entry[] {
    const mayContain = this.trigrams.mayContain(needle);
    return entries.filter(({ id, config }) => {
      const cached = this.byConfigId[id];
      if (!cached) return !skipUncached;
      // The index knows nothing of a config that has changed since it was cached.
      return cached.config !== config || mayContain[id] === 1;
    });
  }

  contains({ id, config }: Entry, needle: string): boolean {
    const known = this.byConfigId[id];
    const cached = known?.config === config ? known : this.load(config);
    const matches = cached.lastMatch === needle || cached.text.includes(needle);
    if (matches) cached.lastMatch = needle;
    return matches;
  }

  /** The line of the first match. */
  snippet(config: StoredConfig, needle: string, masked = false): Snippet | undefined {
    const cached = this.load(config);
    if (cached.lastSnippet?.needle !== needle || cached.lastSnippet.masked !== masked) {
      cached.lastSnippet = { needle, masked, snippet: this.findLine(cached.config, needle, masked) };
    }
    return cached.lastSnippet.snippet;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.idle);
  }

  private async read(namespace: string, entries: readonly Entry[]): Promise<void> {
    await inSlices(this.uncached(entries), (config) => this.load(config));
    if (this.takesMore) this.readCounts.set(namespace, entries.length);
  }

  private get takesMore(): boolean {
    return !this.closed && this.keptCharacters <= maxKeptCharacters;
  }

  /** Ends early once the cache is full or closed. */
  private *uncached(entries: readonly Entry[]): Generator<StoredConfig> {
    for (const { id, config } of entries) {
      if (!this.takesMore) return;
      if (!this.byConfigId[id]) yield config;
    }
  }

  private findLine(config: StoredConfig, needle: string, masked: boolean): Snippet | undefined {
    for (const [where, text] of this.textsOf(config)) {
      const lowerCase = text.toLowerCase();
      const at = lowerCase.indexOf(needle);
      if (at < 0) continue;
      // A few letters, such as İ, grow in lower case, so offsets hold only within the line.
      const before = lowerCase.slice(0, at).split(/\r\n?|\n/);
      const line = (masked ? maskSecrets(text) : text).split(/\r\n?|\n/, before.length).at(-1) ?? '';
      const column = masked ? line.toLowerCase().indexOf(needle) : (before.at(-1)?.length ?? 0);
      const start = Math.max(0, column - snippetLead);
      const cut = line.slice(0, start).trim() === '' ? '' : '…';
      return { where, line: before.length, text: cut + line.slice(start, start + snippetLength).trim() };
    }
    return undefined;
  }

  private load(listed: StoredConfig): CachedText {
    // The config may have changed since it was listed, and its old text may no longer be stored.
    const config = this.configs.get(listed) ?? listed;
    const known = this.byConfigId[config.id];
    if (known?.config === config) return known;
    const text = Array.from(this.textsOf(config), ([, part]) => part.toLowerCase()).join('\n');
    const cached = { config, text, lastMatch: undefined };
    if (known || this.keptCharacters <= maxKeptCharacters) {
      this.keptCharacters += text.length - (known?.text.length ?? 0);
      // Fills any gap first, because V8 turns an array with a large gap into a slower hash table.
      while (this.byConfigId.length < config.id) this.byConfigId.push(undefined);
      this.byConfigId[config.id] = cached;
      this.trigrams.set(config.id, text);
    }
    return cached;
  }

  private *textsOf({ draft, formal, grays, details }: StoredConfig): Generator<[Snippet['where'], string]> {
    const read = (content: ContentRef): string => this.configs.text(content);
    // The draft first, since that is what the editor shows.
    if (draft) yield ['draft', read(draft)];
    if (formal) yield ['content', read(formal)];
    for (const gray of grays) yield ['gray', read(gray)];
    if (details.description) yield ['description', details.description];
  }

  private free(): void {
    this.byConfigId = [];
    this.readCounts.clear();
    this.trigrams = new Trigrams();
    this.keptCharacters = 0;
  }
}
