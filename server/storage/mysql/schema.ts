import { randomUUID } from 'node:crypto';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type MessageValue } from '../../model/messages/message.ts';
import type { Session } from './session.ts';
import { insert, literal, type Values } from './sql-text.ts';
import { createTable, nacosTables, ownComment, ownTables } from './tables.ts';

/** Of the `confdesk_*` tables. */
const format = 1;
const neededTables = ['config_info', 'config_tags_relation', 'his_config_info', 'tenant_info'];
const beyondThreeBytes = /[\ud800-\udfff]/;

interface Column {
  readonly table: string;
  readonly name: string;
  readonly characters: number | null;
  readonly bytes: number | null;
  readonly charset: string | null;
  readonly comment: string;
}

/** The tables as this database has them, which differs by the version of Nacos that made them. */
export class Schema {
  private readonly tables = new Map<string, Map<string, Column>>();

  private constructor(
    columns: readonly Column[],
    readonly maxPacketBytes: number,
  ) {
    for (const column of columns) {
      const table = this.tables.get(column.table) ?? new Map<string, Column>();
      this.tables.set(column.table, table.set(column.name, column));
    }
  }

  static async read(session: Session): Promise<Schema> {
    const columns = await session.rows<Column>(`SELECT table_name AS \`table\`, LOWER(column_name) AS name,
      character_maximum_length AS characters, character_octet_length AS bytes, character_set_name AS charset,
      column_comment AS comment       FROM information_schema.columns WHERE table_schema = DATABASE()`);
    const [limits] = await session.rows<{ bytes: number }>('SELECT @@max_allowed_packet AS bytes');
    return new Schema(columns, Number(limits?.bytes));
  }

  /** Creates the tables that are missing. Several nodes may do so at once. */
  static async prepare(session: Session, database: string): Promise<Schema> {
    const found = await Schema.read(session);
    const lacking = found.has('config_info') && neededTables.find((table) => !found.has(table));
    if (lacking) throw new ConfdeskError('damaged', say('storage.mysql.table-missing', { database, table: lacking }));
    const wanted = Object.entries(found.has('config_info') ? ownTables : { ...nacosTables, ...ownTables });
    const missing = wanted.filter(([table]) => !found.has(table));
    await session.run(missing.map(createTable));
    const [lock] = await session.rows<{ format: number }>('SELECT format FROM confdesk_lock');
    if (lock && lock.format > format) {
      const reason = say('storage.newer-format', { file: database, version: lock.format, supported: format });
      throw new ConfdeskError('newer-format', reason);
    }
    if (!lock) await session.run(insert('confdesk_lock', [{ id: 1, format }], true));
    if ((await session.rows('SELECT 1 FROM confdesk_changes LIMIT 1')).length === 0) {
      await session.run([`INSERT IGNORE INTO confdesk_changes VALUES (0, ${literal(randomUUID())}, '{}')`]);
    }
    return missing.length > 0 ? Schema.read(session) : found;
  }

  /** Ours are told by their comment. */
  get isMadeByNacos(): boolean {
    return this.tables.get('config_info')?.get('id')?.comment !== ownComment;
  }

  has(table: string, column?: string): boolean {
    const columns = this.tables.get(table);
    return columns !== undefined && (column === undefined || columns.has(column));
  }

  /** The values without those for columns that this version lacks. */
  known(table: string, values: Values): Values {
    const columns = this.tables.get(table);
    for (const name in values) {
      if (!columns?.has(name)) return Object.fromEntries(Object.entries(values).filter(([key]) => columns?.has(key)));
    }
    return values;
  }

  /** Whether the column has characters for this text. A query for other text is an error, not an empty result. */
  canSpell(table: string, column: string, text: string): boolean {
    const charset = this.tables.get(table)?.get(column)?.charset;
    return !((charset === 'utf8' || charset === 'utf8mb3') && beyondThreeBytes.test(text));
  }

  /** Refuses values that the table cannot hold. `owner` names whose they are. */
  check(table: string, values: Values, owner: () => MessageValue): void {
    for (const name in values) {
      const value = values[name];
      if (typeof value !== 'string' || value === '') continue;
      const column = this.tables.get(table)?.get(name);
      const refuse = (
        code: 'storage.mysql.no-column' | 'storage.mysql.three-bytes' | 'storage.mysql.too-long',
      ): never => {
        const facts = { owner: owner(), column: `${table}.${name}`, max: column?.characters ?? 0 };
        throw new ConfdeskError('invalid', say(code, facts), { field: name });
      };
      if (!column) {
        // Without its key, encrypted content is lost. Other columns that old tables lack only describe a row.
        if (name === 'encrypted_data_key') refuse('storage.mysql.no-column');
      } else if (!this.canSpell(table, name, value)) refuse('storage.mysql.three-bytes');
      else if (isTooLong(value, column)) refuse('storage.mysql.too-long');
    }
  }

  /** Gives the statements back, unless one is larger than the database takes. */
  fitting(statements: readonly string[]): readonly string[] {
    const max = this.maxPacketBytes;
    // The character count clears nearly all statements without a pass over them.
    if (statements.every((one) => one.length * 3 < max || Buffer.byteLength(one) < max - 16)) return statements;
    throw new ConfdeskError('too-large', say('storage.mysql.packet', { maxBytes: this.maxPacketBytes }));
  }
}

function isTooLong(value: string, { characters, bytes }: Column): boolean {
  if (characters === null || bytes === null) return false;
  if (value.length > characters && Array.from(value).length > characters) return true;
  return characters === bytes && value.length * 3 > bytes && Buffer.byteLength(value) > bytes;
}
