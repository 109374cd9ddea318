/** Reads what the database holds about configs: Nacos's rows, and our notes beside them. */
import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { defaultNamespace, keyId, namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import type { StoredConfig } from '../../model/config.ts';
import { inSlices } from '../../runtime/slices.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';
import { chunks, list, type Values } from './sql-text.ts';

/** Nacos 2.5 moved gray releases to one table. An upgraded database has all three, and Nacos writes them all. */
const ownColumns = {
  config_info: ['app_name', 'type', 'c_desc', 'c_use', 'effect', 'c_schema'],
  config_info_gray: ['gray_name', 'gray_rule'],
  config_info_beta: ['beta_ips'],
  config_info_tag: ['tag_id'],
} as const;
export type ReleaseTable = keyof typeof ownColumns;

/** Nacos 3 signs the second of a config's twin rows with this name. */
export const twinUser = 'nacos_namespace_migrate';

/** A string where it passes 2^53. */
export type RowId = number | string;

export interface KeyColumns {
  readonly data_id: string;
  readonly group_id: string | null;
  readonly tenant_id: string | null;
}

type OptionalColumn = (typeof ownColumns)[ReleaseTable][number] | 'encrypted_data_key' | 'tags';

export interface ReleaseRow extends KeyColumns, Partial<Readonly<Record<OptionalColumn, string | null>>> {
  table: ReleaseTable;
  readonly id: RowId;
  readonly content: string;
  readonly md5: string | null;
  readonly src_user: string | null;
  readonly src_ip: string | null;
  /** In seconds, as a string where it has a fraction. */
  readonly created: number | string | null;
  readonly modified: number | string | null;
  readonly digest: number;
}

export type RowDigest = Pick<ReleaseRow, 'id' | 'digest'>;

/** A config as a node last wrote it, for all that Nacos's rows have no place for. */
export interface Note {
  readonly config: StoredConfig;
  /** By hash: the draft, and the gray releases whose rules Nacos does not know. */
  readonly texts: Readonly<Record<string, string>>;
}

export interface Found {
  readonly key: ConfigKey;
  readonly rows: ReleaseRow[];
  note?: Note;
}

/** By `keyId`. */
export type FoundConfigs = Map<string, Found>;

export const releaseTablesOf = (schema: Schema): ReleaseTable[] =>
  (Object.keys(ownColumns) as ReleaseTable[]).filter((table) => schema.has(table));

export const slotOf = (name: string): string => hash('sha256', name).slice(0, 32);

export function keyOfRow(row: KeyColumns): ConfigKey {
  return { namespace: namespaceOf(row.tenant_id ?? ''), group: row.group_id ?? '', dataId: row.data_id };
}

export function keyFromId(id: string): ConfigKey {
  const [namespace = '', group = '', dataId = ''] = id.split('\0');
  return { namespace, group, dataId };
}

const tags = '(SELECT GROUP_CONCAT(t.tag_name ORDER BY t.nid) FROM config_tags_relation t WHERE t.id = r.id)';

function describingColumns(schema: Schema, table: ReleaseTable): string[] {
  const columns = ['data_id', 'group_id', 'tenant_id', 'md5', 'encrypted_data_key', ...ownColumns[table]];
  return columns.filter((column) => schema.has(table, column));
}

/** A checksum of row `r`. It covers the content itself, since an edit by hand leaves `md5` as it was. */
function digestOf(schema: Schema, table: ReleaseTable): string {
  const parts = [...describingColumns(schema, table), ...(table === 'config_info' ? [tags] : [])];
  return `CRC32(CONCAT_WS(0x00, CRC32(content), ${parts.map((part) => `CAST(IFNULL(${part}, '') AS BINARY)`).join()}))`;
}

/** Computes what `digestOf` gives for a row of `config_info` in UTF-8. In another character set it merely seems changed. */
export function digestsFor(schema: Schema): (values: Values, tags: string) => number {
  const columns = describingColumns(schema, 'config_info');
  return (values, tags) =>
    crc32(
      [crc32(values.content as string), ...columns.map((column) => values[column] as string | null), tags].join('\0'),
    );
}

export function selectDigests(schema: Schema, table: ReleaseTable): string {
  return `SELECT id, ${digestOf(schema, table)} AS digest FROM ${table} r`;
}

function selectFrom(schema: Schema, table: ReleaseTable): string {
  return `SELECT id, content, src_user, src_ip, ${describingColumns(schema, table).join()},
    ${table === 'config_info' ? `${tags} AS tags,` : ''} UNIX_TIMESTAMP(gmt_create) AS created,
    UNIX_TIMESTAMP(gmt_modified) AS modified, ${digestOf(schema, table)} AS digest FROM ${table} r`;
}

/** Matches at least these keys. A collation may match more, so the caller compares names itself. */
export function matching(schema: Schema, table: string, keys: readonly ConfigKey[]): string {
  const among = (column: string, values: string[]): string => {
    const possible = [...new Set(values)].filter((value) => schema.canSpell(table, column, value));
    const orNull = column !== 'data_id' && possible.includes('') ? ` OR ${column} IS NULL` : '';
    return possible.length > 0 ? `(${column} IN ${list(possible)}${orNull})` : 'FALSE';
  };
  const tenants = keys.flatMap(({ namespace }) => (namespace === defaultNamespace ? ['', namespace] : namespace));
  const [dataIds, groups] = [keys.map(({ dataId }) => dataId), keys.map(({ group }) => group)];
  return [among('data_id', dataIds), among('group_id', groups), among('tenant_id', tenants)].join(' AND ');
}

/** Has an entry for every key. With `lock`, no other writer can change or create these rows until the commit. */
export async function readConfigs(
  session: Session,
  schema: Schema,
  keyIds: Iterable<string>,
  lock = false,
): Promise<FoundConfigs> {
  const found: FoundConfigs = new Map();
  for (const id of keyIds) found.set(id, { key: keyFromId(id), rows: [] });
  const tables = releaseTablesOf(schema);
  for (const chunk of chunks([...found.values()])) {
    const keys = chunk.map(({ key }) => key);
    const [notes = [], ...results] = await session.run([
      `SELECT json FROM confdesk_configs WHERE slot IN ${list(keys.map((key) => slotOf(keyId(key))))}`,
      ...tables.map(
        (table) => `${selectFrom(schema, table)} WHERE ${matching(schema, table, keys)}${lock ? ' FOR UPDATE' : ''}`,
      ),
    ]);
    const inChunk = new Set(chunk);
    const entryFor = (key: ConfigKey): Found | undefined => {
      const entry = found.get(keyId(key));
      return entry && inChunk.has(entry) ? entry : undefined;
    };
    await sortInto(entryFor, tables, results, notes);
  }
  return found;
}

export async function readAllConfigs(session: Session, schema: Schema): Promise<FoundConfigs> {
  const found: FoundConfigs = new Map();
  const entryFor = (key: ConfigKey): Found => {
    const id = keyId(key);
    let entry = found.get(id);
    if (!entry) found.set(id, (entry = { key, rows: [] }));
    return entry;
  };
  const tables = releaseTablesOf(schema);
  const [notes = [], ...results] = await session.run([
    'SELECT json FROM confdesk_configs',
    ...tables.map((table) => `${selectFrom(schema, table)} ORDER BY id`),
  ]);
  await sortInto(entryFor, tables, results, notes);
  return found;
}

async function sortInto(
  entryFor: (key: ConfigKey) => Found | undefined,
  tables: readonly ReleaseTable[],
  results: readonly unknown[][],
  notes: readonly unknown[],
): Promise<void> {
  for (const [index, table] of tables.entries()) {
    await inSlices(results[index] as ReleaseRow[], (row) => {
      row.table = table;
      entryFor(keyOfRow(row))?.rows.push(row);
    });
  }
  await inSlices(notes as { json: string }[], ({ json }) => {
    const note = JSON.parse(json) as Note;
    const { namespace, group, dataId } = note.config;
    const entry = entryFor({ namespace, group, dataId });
    if (entry) entry.note = note;
  });
}
