import { keyId } from '../../model/config-key.ts';
import type { Copy } from './copy.ts';
import {
  keyOfRow,
  releaseTablesOf,
  selectDigests,
  type KeyColumns,
  type ReleaseTable,
  type RowDigest,
  type RowId,
} from './rows.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';
import { chunks, list, literal } from './sql-text.ts';

/** Twins make two rows of a config, so this covers 5,000 configs. */
const pageRows = 10_000;

interface Pass {
  after: RowId | undefined;
  /** Known rows that this pass has not met yet. */
  readonly unmet: Set<RowId>;
}

/**
 * Finds what a Nacos or a person has changed, by comparing each row's checksum with the copy's. It relies on no
 * timestamp, `md5` column or order of ids. One step reads a page of each table.
 */
export class Scanner {
  private readonly passes = new Map<ReleaseTable, Pass>();

  /** `review` reads these configs again, by `keyId`. */
  constructor(
    private readonly copy: Copy,
    private readonly review: (keyIds: readonly string[]) => Promise<void>,
  ) {}

  async step(session: Session, schema: Schema): Promise<void> {
    for (const table of releaseTablesOf(schema)) await this.scanPage(session, schema, table);
  }

  /** One sum for a table that fits a page, so that an idle node need not read a row for each config. */
  private async isAsKnown(session: Session, schema: Schema, table: ReleaseTable): Promise<boolean> {
    const [found] = await session.rows<{ count: number; sum: string | null }>(
      `SELECT COUNT(*) AS count, SUM(digest + id) AS sum FROM (${selectDigests(schema, table)} LIMIT ${pageRows + 1}) page`,
    );
    const known = this.copy.rowsOf(table);
    let sum = 0;
    for (const [id, { digest = NaN }] of known) sum += digest + Number(id);
    return found?.count === known.size && Number.isSafeInteger(sum) && Number(found.sum) === sum;
  }

  private async scanPage(session: Session, schema: Schema, table: ReleaseTable): Promise<void> {
    const known = this.copy.rowsOf(table);
    if (!this.passes.has(table) && known.size <= pageRows && (await this.isAsKnown(session, schema, table))) return;
    const pass = this.passes.get(table) ?? { after: undefined, unmet: new Set(known.keys()) };
    const rest = pass.after === undefined ? '' : `WHERE id > ${literal(pass.after)}`;
    const page = await session.rows<RowDigest>(
      `${selectDigests(schema, table)} ${rest} ORDER BY id LIMIT ${pageRows + 1}`,
    );
    for (const { id } of page) pass.unmet.delete(id);
    const isLast = page.length <= pageRows;
    const differing = page.filter(({ id, digest }) => known.get(id)?.digest !== digest).map(({ id }) => id);
    for (const ids of chunks([...differing, ...(isLast ? pass.unmet : [])])) {
      const rows = await session.rows<KeyColumns>(
        `SELECT data_id, group_id, tenant_id FROM ${table} WHERE id IN ${list(ids)}`,
      );
      const before = ids.map((id) => known.get(id));
      // A row that was renamed or deleted also changes the config that it belonged to.
      await this.review([...rows.map((row) => keyId(keyOfRow(row))), ...before.flatMap((row) => row?.keyId ?? [])]);
      for (const [at, id] of ids.entries()) if (known.get(id) === before[at]) known.delete(id);
    }
    pass.after = page.at(-1)?.id;
    if (isLast) this.passes.delete(table);
    else this.passes.set(table, pass);
  }
}
