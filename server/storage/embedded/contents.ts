import { LRUCache } from 'lru-cache';
import type { ContentRef } from '../../model/config.ts';
import { drain } from './drain.ts';
import type { Sql } from './sql.ts';

const cachedCharacters = 24 * 1024 * 1024;
const cacheEntryOverhead = 100;

/**
 * References to a text that SQL has not counted yet. `text` is absent if SQL has it. `release` lowers this count before
 * SQL's, so the row is never deleted while an entry here depends on it.
 */
interface Unsaved {
  readonly text: string | undefined;
  readonly size: number;
  uses: number;
}

/** Text, stored once per distinct value and served from a bounded cache. */
export class Contents {
  unsavedBytes = 0;
  private readonly unsaved = new Map<string, Unsaved>();
  private readonly cache = new LRUCache<string, string>({
    maxSize: cachedCharacters,
    sizeCalculation: (text) => text.length + cacheEntryOverhead,
  });

  constructor(private readonly sql: Sql) {}

  text(ref: ContentRef): string {
    let text = this.cache.get(ref.hash);
    if (text === undefined) {
      text = this.unsaved.get(ref.hash)?.text ?? this.load(ref);
      this.cache.set(ref.hash, text);
    }
    return text;
  }

  /** Counts one more use. `text` may be left out if the content is in use already. */
  retain(ref: ContentRef, text: string | undefined): void {
    const known = this.unsaved.get(ref.hash);
    if (known) {
      known.uses++;
      return;
    }
    const size = text === undefined ? 0 : ref.size;
    this.unsaved.set(ref.hash, { text, size, uses: 1 });
    this.unsavedBytes += size;
  }

  release(hash: string): void {
    const unsaved = this.unsaved.get(hash);
    if (!unsaved) {
      const deleted = this.sql.run('DELETE FROM contents WHERE hash = ? AND uses = 1', [hash]);
      if (deleted === 0) this.addUses(hash, -1);
    } else if (--unsaved.uses === 0) {
      this.unsaved.delete(hash);
      this.unsavedBytes -= unsaved.size;
    }
  }

  /** Drops replaced text from the cache, where a burst of publishes would otherwise crowd out live text. */
  uncache(ref: ContentRef): void {
    this.cache.delete(ref.hash);
  }

  save(): Generator<void> {
    return drain(this.unsaved, ({ text, size, uses }, hash) => {
      if (text === undefined) {
        this.addUses(hash, uses);
      } else {
        const insert = 'INSERT INTO contents VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET uses = uses + ?2';
        this.sql.run(insert, [hash, uses, Buffer.from(text)]);
      }
      this.unsavedBytes -= size;
    });
  }

  private addUses(hash: string, uses: number): void {
    this.sql.run('UPDATE contents SET uses = uses + ? WHERE hash = ?', [uses, hash]);
  }

  private load(ref: ContentRef): string {
    const bytes = this.sql.value('SELECT bytes FROM contents WHERE hash = ?', [ref.hash]);
    if (!(bytes instanceof Uint8Array)) throw new Error(`Content ${ref.hash} is not in the database.`);
    // Unlike TextDecoder, Buffer keeps a byte-order mark.
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  }
}
