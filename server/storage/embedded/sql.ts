import initSqlJs, { type Database, type SqlJsStatic, type SqlValue, type Statement } from 'sql.js';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { releasedMigrations } from './schema.ts';

/** Less free space than this is not worth a rebuild. */
const minReclaimedBytes = 4 * 1024 * 1024;

let engine: Promise<SqlJsStatic> | undefined;

export function databaseFailure(cause: unknown): ConfdeskError {
  return new ConfdeskError('read-only', say('storage.database-failed'), {}, { cause });
}

/**
 * One sql.js database with its statements prepared once. The journal gives atomicity and durability, so
 * SQLite's own are off, and one transaction stays open between exports: that triples the insert rate.
 */
export class Sql {
  private readonly statements = new Map<string, Statement>();
  /** Without SQLite's journal a failed statement may leave half of its work, which must never be exported. */
  private failure: ConfdeskError | undefined;

  private constructor(private readonly database: Database) {}

  /** Opens a checkpoint, or a new database, and migrates it. Takes `bytes` over and writes into them. */
  static async open(bytes?: Uint8Array, migrations = releasedMigrations): Promise<Sql> {
    const { Database } = await (engine ??= initSqlJs());
    const database = new Database(bytes);
    const sql = new Sql(database);
    database.run(`PRAGMA page_size = 16384; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF;
                  PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -8192; BEGIN`);
    try {
      for (const migration of migrations.slice(sql.number('PRAGMA user_version'))) database.run(migration);
    } catch (error) {
      database.close();
      throw error;
    }
    database.run(`PRAGMA user_version = ${migrations.length}`);
    return sql;
  }

  /** Returns how many rows it changed. */
  run(text: string, values: SqlValue[] = []): number {
    try {
      this.prepare(text).run(values);
    } catch (cause) {
      throw (this.failure = databaseFailure(cause));
    }
    return this.database.getRowsModified();
  }

  rows(text: string, values: SqlValue[] = []): SqlValue[][] {
    const statement = this.prepare(text);
    try {
      statement.bind(values);
      const rows: SqlValue[][] = [];
      while (statement.step()) rows.push(statement.get());
      return rows;
    } finally {
      statement.reset();
    }
  }

  value(text: string, values?: SqlValue[]): SqlValue | undefined {
    return this.rows(text, values)[0]?.[0];
  }

  number(text: string, values?: SqlValue[]): number {
    return Number(this.value(text, values) ?? 0);
  }

  /**
   * One JSON value for each row of a table, in the order of its `id`. They cross from WebAssembly a batch at a time,
   * which is far faster than cell by cell.
   */
  *jsonRows<Row>(table: string, expression: string): Generator<Row> {
    const batch = `SELECT id, ${expression} AS json FROM ${table} WHERE id > ? ORDER BY id LIMIT 1000`;
    const query = `SELECT max(id), '[' || group_concat(json) || ']' FROM (${batch})`;
    for (let after: SqlValue = 0; ;) {
      const [last, json]: SqlValue[] = this.rows(query, [after])[0] ?? [];
      if (!last) return;
      yield* JSON.parse(String(json)) as Row[];
      after = last;
    }
  }

  get usedBytes(): number {
    return this.number('PRAGMA page_count') * this.number('PRAGMA page_size') - this.freeBytes;
  }

  private get freeBytes(): number {
    return this.number('PRAGMA freelist_count') * this.number('PRAGMA page_size');
  }

  /**
   * SQLite reuses the pages of deleted rows but never gives them back. This rebuilds a database that is mostly such
   * pages, and says whether it did. It blocks for as long as it takes to copy the rest twice.
   */
  shrink(): boolean {
    if (this.failure) throw this.failure;
    if (this.freeBytes <= Math.max(minReclaimedBytes, this.usedBytes)) return false;
    for (const statement of ['COMMIT', 'VACUUM', 'BEGIN']) this.run(statement);
    return true;
  }

  /** Blocks for about a millisecond per megabyte. */
  export(): Uint8Array {
    if (this.failure) throw this.failure;
    this.database.run('COMMIT');
    try {
      return this.database.export();
    } finally {
      this.database.run('BEGIN');
    }
  }

  close(): void {
    this.database.close();
  }

  private prepare(text: string): Statement {
    let statement = this.statements.get(text);
    if (!statement) this.statements.set(text, (statement = this.database.prepare(text)));
    return statement;
  }
}
