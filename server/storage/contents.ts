import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { ContentRef } from './records.ts';
import type { Sql } from './sql.ts';

const cachedCharacters = 24 * 1024 * 1024;
const cacheEntryOverhead = 100;

export function describeContent(text: string): ContentRef {
  const bytes = Buffer.from(text);
  return {
    hash: hash('sha256', bytes, 'buffer').toString('base64url', 0, 18),
    md5: hash('md5', bytes),
    size: bytes.length,
  };
}

/** Text, stored once per distinct value and served from a bounded cache. */
export class Contents {
  private readonly cache = new LRUCache<string, string>({
    maxSize: cachedCharacters,
    sizeCalculation: (text) => text.length + cacheEntryOverhead,
  });

  constructor(private readonly sql: Sql) {}

  text(ref: ContentRef): string {
    let text = this.cache.get(ref.hash);
    if (text === undefined) {
      const bytes = this.sql.value('SELECT bytes FROM contents WHERE hash = ?', [ref.hash]);
      if (!(bytes instanceof Uint8Array)) throw new Error(`Content ${ref.hash} is not in the database.`);
      // Unlike TextDecoder, Buffer keeps a byte-order mark.
      text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
      this.cache.set(ref.hash, text);
    }
    return text;
  }

  /** Counts one more use. `text` may be left out if the content is in use already. */
  retain(ref: ContentRef, text: string | undefined): void {
    if (text === undefined) {
      this.sql.run('UPDATE contents SET uses = uses + 1 WHERE hash = ?', [ref.hash]);
    } else {
      this.sql.run('INSERT INTO contents VALUES (?, 1, ?) ON CONFLICT DO UPDATE SET uses = uses + 1', [
        ref.hash,
        Buffer.from(text),
      ]);
    }
  }

  /** Ends one use for each listing of a hash. */
  release(hashes: readonly string[]): void {
    const counted = 'SELECT value AS hash, count(*) AS ended FROM json_each(?) GROUP BY value';
    const list = [JSON.stringify(hashes)];
    this.sql.run(`DELETE FROM contents WHERE (hash, uses) IN (${counted})`, list);
    this.sql.run(`UPDATE contents SET uses = uses - ended FROM (${counted}) AS c WHERE contents.hash = c.hash`, list);
  }

  /** Drops replaced text from the cache, where a burst of publishes would otherwise crowd out live text. */
  uncache(ref: ContentRef): void {
    this.cache.delete(ref.hash);
  }
}
