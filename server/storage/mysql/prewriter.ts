/**
 * A transaction rereads its rows, builds its statements and waits for them, so the node and the database would each
 * idle half the time. But a node knows the rows that it wrote last. For those it builds the statements while the
 * transaction before is still in the database, and under the lock only compares checksums.
 */
import type { StoredConfig } from '../../model/config.ts';
import type { Batch } from './batch.ts';
import { ConfigWriter } from './config-writer.ts';
import type { Copy } from './copy.ts';
import {
  matching,
  releaseTablesOf,
  selectDigests,
  type FoundConfigs,
  type ReleaseRow,
  type RowDigest,
  type RowId,
} from './rows.ts';
import type { Schema } from './schema.ts';

export interface Prewritten {
  readonly batch: Batch;
  readonly writer: ConfigWriter;
  readonly statements: readonly string[];
  /** Lock the rows, and read their checksums. */
  readonly queries: readonly string[];
  /** Whether the copy, and the answers to `queries`, are what the statements were built on. */
  holds(schema: Schema, answers: readonly unknown[][]): boolean;
}

export class Prewriter {
  /** Any change replaces the config's object, and so drops its entry. */
  private readonly written = new WeakMap<StoredConfig, ReleaseRow[]>();

  constructor(private readonly copy: Copy) {}

  /** After the commit. The scanner rereads any written row that gets no checksum here. */
  remember(writer: ConfigWriter): void {
    for (const keyId of writer.changed.keys()) {
      const [config, rows] = [this.copy.configs.get(keyId), writer.plainRows.get(keyId)];
      if (config && rows) this.written.set(config, rows);
      for (const { table, id, digest } of rows ?? writer.found.get(keyId)?.rows ?? [])
        this.copy.rowsOf(table).set(id, { keyId, digest: rows && digest });
    }
  }

  /** Undefined if the batch involves anything but remembered configs, or adds a row. */
  async prewrite(batch: Batch, schema: Schema): Promise<Prewritten | undefined> {
    const { copy } = this;
    if (batch.collections.size > 0 || batch.readsAllConfigs) return undefined;
    const found: FoundConfigs = new Map();
    const expected = new Map<RowId, number>();
    for (const [id, config] of batch.seen) {
      const rows = config && this.written.get(config);
      if (!config || !rows) return undefined;
      found.set(id, { key: config, rows });
      for (const row of rows) expected.set(row.id, row.digest);
    }
    const writer = new ConfigWriter(schema, copy, found);
    for (const effect of batch.effects) if (effect.op !== 'document') writer.add(effect);
    const statements = await writer.releaseStatements();
    if (writer.changed.size === 0 || writer.gainingRows.size > 0) return undefined;
    statements.push(...(await writer.dependentStatements()));

    const keys = [...found.values()].map(({ key }) => key);
    const tables = releaseTablesOf(schema);
    const queries = tables.map(
      (table) => `${selectDigests(schema, table)} WHERE ${matching(schema, table, keys)} FOR UPDATE`,
    );
    const holds = (current: Schema, answers: readonly unknown[][]): boolean => {
      if (current !== schema || [...found].some(([id, { key }]) => copy.configs.get(id) !== key)) return false;
      let unmet = expected.size;
      for (const [at, table] of tables.entries()) {
        for (const { id, digest } of answers[at] as RowDigest[]) {
          // The query may also match rows of other configs.
          const known = copy.rowsOf(table).get(id);
          if (table === 'config_info' && expected.get(id) === digest) unmet--;
          else if (known?.digest !== digest || found.has(known.keyId)) return false;
        }
      }
      return unmet === 0;
    };
    return { batch, writer, statements, queries, holds };
  }
}
