import type { StoredConfig } from '../../model/config.ts';
import { Contents } from './contents.ts';
import { Documents } from './documents.ts';
import type { Sql } from './sql.ts';

/** Reads a backup without building a `State` of it: history is never loaded, and no config is kept. */
export class BackupReader {
  readonly contents: Contents;
  readonly documents: Documents;

  constructor(private readonly sql: Sql) {
    this.contents = new Contents(sql);
    this.documents = new Documents(sql);
  }

  /** Deleted configs included. */
  configs(): Iterable<StoredConfig> {
    return this.sql.jsonRows<StoredConfig>('configs', 'json');
  }

  close(): void {
    this.sql.close();
  }
}
