import type { SqlValue } from 'sql.js';
import type { Contents } from './contents.ts';
import { liveReleases, type Revision, type StoredConfig, type StoredRevision } from './records.ts';
import type { Sql } from './sql.ts';

/** What a revision costs beyond its content, so that the budget also bounds tiny configs. */
const rowOverheadBytes = 512;
const sliceRows = 1000;

export interface Retention {
  readonly maxAgeMs: number;
  readonly budgetBytes: number;
  /** Spared whatever the age and budget say. For a deleted config, spared only until `maxAgeMs`. */
  readonly keptPerConfig: number;
}

/** The history of every config. */
export class Revisions {
  private totalBytes: number;

  constructor(
    private readonly sql: Sql,
    private readonly contents: Contents,
  ) {
    this.totalBytes = sql.number(`SELECT total(size + ${rowOverheadBytes}) FROM revisions`);
  }

  get bytes(): number {
    return this.totalBytes;
  }

  /** Newest first. */
  of(configId: number, limit = -1, offset = 0): StoredRevision[] {
    const query = 'SELECT id, config_id, json FROM revisions WHERE config_id = ? ORDER BY id DESC LIMIT ? OFFSET ?';
    return this.sql.rows(query, [configId, limit, offset]).map(toRevision);
  }

  count(configId: number): number {
    return this.sql.number('SELECT count(*) FROM revisions WHERE config_id = ?', [configId]);
  }

  get(id: number): StoredRevision | undefined {
    return this.sql.rows('SELECT id, config_id, json FROM revisions WHERE id = ?', [id]).map(toRevision)[0];
  }

  add(configId: number, revision: Revision, text: string | undefined): void {
    const { ordinal, at, size, hash } = revision;
    this.contents.retain(revision, text);
    this.sql.run('INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?, ?, ?)', [
      configId,
      ordinal,
      at,
      size,
      hash,
      JSON.stringify(revision),
    ]);
    this.totalBytes += size + rowOverheadBytes;
  }

  /** Removes all of a config's revisions but those of its live releases. */
  forget(config: StoredConfig): void {
    const live = JSON.stringify(liveReleases(config).map((release) => release.ordinal));
    this.remove(
      this.select(
        `SELECT id, hash, size, at FROM revisions
         WHERE config_id = ? AND ordinal NOT IN (SELECT value FROM json_each(?))`,
        [config.id, live],
      ),
    );
  }

  /**
   * Applies the retention to one slice of the revisions after `afterId`, oldest first. Returns where to go
   * on, or nothing when done. Stale `configs` rows only make it spare more, unless they miss a live release.
   */
  cleanSlice(retention: Retention, now: number, afterId: number): number | undefined {
    const cutoff = now - retention.maxAgeMs;
    const first = this.sql.rows('SELECT id, at FROM revisions WHERE id > ? ORDER BY id LIMIT 1', [afterId])[0];
    let excess = this.totalBytes - retention.budgetBytes;
    if (!first || (excess <= 0 && Number(first[1]) >= cutoff)) return undefined;

    const lastId = Number(first[0]) + sliceRows;
    const unprotected = this.select(
      `SELECT r.id, hash, size, at FROM revisions AS r JOIN configs AS c ON c.id = config_id
       WHERE r.id > ? AND r.id <= ? AND ordinal <= revision_count
         AND (ordinal <= revision_count - ? OR (live_ordinals = '[]' AND at < ?))
         AND ordinal NOT IN (SELECT value FROM json_each(live_ordinals))
       ORDER BY r.id`,
      [afterId, lastId, retention.keptPerConfig, cutoff],
    );
    const doomed = unprotected.filter(([, , size, at]) => {
      if (excess <= 0 && at >= cutoff) return false;
      excess -= size + rowOverheadBytes;
      return true;
    });
    this.remove(doomed);
    // Going on past a spared revision would take newer ones before it.
    return doomed.length === unprotected.length ? lastId : undefined;
  }

  /** One JSON array crosses from WebAssembly far faster than its cells one by one. */
  private select(query: string, values: SqlValue[]): Doomed[] {
    const json = this.sql.value(`SELECT json_group_array(json_array(id, hash, size, at)) FROM (${query})`, values);
    return JSON.parse(String(json)) as Doomed[];
  }

  private remove(rows: readonly Doomed[]): void {
    if (rows.length === 0) return;
    const ids = JSON.stringify(rows.map(([id]) => id));
    this.sql.run('DELETE FROM revisions WHERE id IN (SELECT value FROM json_each(?))', [ids]);
    this.contents.release(rows.map(([, hash]) => hash));
    for (const [, , size] of rows) this.totalBytes -= size + rowOverheadBytes;
  }
}

type Doomed = [id: number, hash: string, size: number, at: number];

function toRevision([id, configId, json]: SqlValue[]): StoredRevision {
  return { ...(JSON.parse(String(json)) as Revision), id: Number(id), configId: Number(configId) };
}
