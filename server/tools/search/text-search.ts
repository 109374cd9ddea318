import type { Configs } from '../../core/configs/configs.ts';
import { maskSecrets } from '../../formats/secrets.ts';
import type { ContentRef, StoredConfig } from '../../model/config.ts';
import { Slices } from '../../runtime/slices.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import type { Entry } from './catalog.ts';
import { Trigrams } from './trigrams.ts';

const idleMs = 15 * 60_000;
/** Text beyond this is read from the database for each search. */
const maxKeptCharacters = 192 * 1024 * 1024;
/** A search reads this many new texts on its way, for less than it costs to look for them beforehand. */
const fewUnread = 500;
const snippetLead = 16;
const snippetLength = 120;

interface Folded {
  readonly config: StoredConfig;
  /** The description and all live texts, in lower case. */
  readonly text: string;
  /** The last needle that it did not hold, which rules out every longer one that is typed next. */
  lacks: string | undefined;
  /** The last needle that it held, since the list asks again whenever anything is published. */
  has: string | undefined;
  /** The last snippet shown, for the same reason. */
  found?: { needle: string; masked: boolean; snippet: Snippet | undefined };
}

export interface Snippet {
  readonly where: 'content' | 'draft' | 'gray' | 'description';
  readonly line: number;
  readonly text: string;
}

/** Searches content in copies kept in memory, since SQL is too slow to follow typing. Idleness frees them. */
export class TextSearch implements Tool {
  private readonly configs: Configs;
  private byConfigId: (Folded | undefined)[] = [];
  /** Repeats each one's `config`, which spares a scan a trip to memory for each. */
  private readAs: (StoredConfig | undefined)[] = [];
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
    if (entries.length < (this.readCounts.get(namespace) ?? -Infinity) + fewUnread) return Promise.resolve();
    const reading =
      this.reading.get(namespace) ?? this.read(namespace, entries).finally(() => this.reading.delete(namespace));
    this.reading.set(namespace, reading);
    return reading;
  }

  /** Those that may hold `needle`, which is in lower case. With `onlyRead`, a text that is still unread cannot. */
  candidates(entries: readonly Entry[], needle: string, onlyRead: boolean): Entry[] {
    const mayHold = this.trigrams.mayHold(needle);
    return entries.filter(({ id, config }) => {
      const read = this.readAs[id];
      return read === config ? mayHold[id] === 1 : read !== undefined || !onlyRead;
    });
  }

  holds({ id, config }: Entry, needle: string): boolean {
    const folded = (this.readAs[id] === config && this.byConfigId[id]) || this.fold(config);
    if (folded.has === needle) return true;
    if (folded.lacks !== undefined && needle.includes(folded.lacks)) return false;
    const held = folded.text.includes(needle);
    if (held) folded.has = needle;
    else folded.lacks = needle;
    return held;
  }

  /** The line of the first match. */
  snippet(config: StoredConfig, needle: string, masked = false): Snippet | undefined {
    const folded = this.fold(config);
    if (folded.found?.needle !== needle || folded.found.masked !== masked) {
      folded.found = { needle, masked, snippet: this.findLine(folded.config, needle, masked) };
    }
    return folded.found.snippet;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.idle);
  }

  private async read(namespace: string, entries: readonly Entry[]): Promise<void> {
    const slices = new Slices();
    for (const { config } of entries.filter(({ id }) => !this.readAs[id])) {
      if (slices.due) await slices.pause();
      if (this.closed || this.keptCharacters > maxKeptCharacters) return;
      this.fold(config);
    }
    this.readCounts.set(namespace, entries.length);
  }

  private findLine(config: StoredConfig, needle: string, masked: boolean): Snippet | undefined {
    for (const [where, text] of this.textsOf(config)) {
      const folded = text.toLowerCase();
      const at = folded.indexOf(needle);
      if (at < 0) continue;
      // A few letters, such as İ, grow in lower case, so offsets hold only within the line.
      const before = folded.slice(0, at).split(/\r\n?|\n/);
      const line = (masked ? maskSecrets(text) : text).split(/\r\n?|\n/, before.length).at(-1) ?? '';
      const column = masked ? line.toLowerCase().indexOf(needle) : (before.at(-1)?.length ?? 0);
      const start = Math.max(0, column - snippetLead);
      const cut = line.slice(0, start).trim() === '' ? '' : '…';
      return { where, line: before.length, text: cut + line.slice(start, start + snippetLength).trim() };
    }
    return undefined;
  }

  private fold(listed: StoredConfig): Folded {
    // It may have changed during a pause, and its text be gone.
    const config = this.configs.get(listed) ?? listed;
    const known = this.byConfigId[config.id];
    if (known?.config === config) return known;
    const text = Array.from(this.textsOf(config), ([, part]) => part.toLowerCase()).join('\n');
    const folded = { config, text, lacks: undefined, has: undefined };
    if (known || this.keptCharacters <= maxKeptCharacters) {
      this.keptCharacters += text.length - (known?.text.length ?? 0);
      // An array that is first written far past its end becomes a slow dictionary.
      while (this.readAs.length < config.id) for (const list of [this.readAs, this.byConfigId]) list.push(undefined);
      this.byConfigId[config.id] = folded;
      this.readAs[config.id] = config;
      this.trigrams.set(config.id, text);
    }
    return folded;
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
    this.readAs = [];
    this.readCounts.clear();
    this.trigrams = new Trigrams();
    this.keptCharacters = 0;
  }
}
