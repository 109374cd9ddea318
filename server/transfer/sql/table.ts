/** The Nacos tables that an import needs, held in memory while their script is worked out. */
import { unknown, type Value, type Values } from './expression.ts';

const configKey = 'data_id group_id tenant_id';

/** The columns stand in the order of Nacos's own schema, for a script without `CREATE TABLE` or column lists. */
const schemas = {
  config_info: {
    columns:
      'id data_id group_id content md5 gmt_create gmt_modified src_user src_ip app_name tenant_id c_desc c_use effect type c_schema encrypted_data_key',
    unique: configKey,
  },
  config_info_gray: {
    columns:
      'id data_id group_id content md5 src_user src_ip gmt_create gmt_modified app_name tenant_id gray_name gray_rule encrypted_data_key',
    unique: `${configKey} gray_name`,
  },
  config_info_beta: {
    columns:
      'id data_id group_id app_name content beta_ips md5 gmt_create gmt_modified src_user src_ip tenant_id encrypted_data_key',
    unique: configKey,
  },
  config_info_tag: {
    columns: 'id data_id group_id tenant_id tag_id app_name content md5 gmt_create gmt_modified src_user src_ip',
    unique: `${configKey} tag_id`,
  },
  config_info_aggr: {
    columns: 'id data_id group_id datum_id content gmt_modified app_name tenant_id',
    unique: `${configKey} datum_id`,
  },
  config_tags_relation: {
    columns: 'id tag_name tag_type data_id group_id tenant_id nid',
    unique: 'id tag_name tag_type',
    serial: 'nid',
  },
  tenant_info: {
    columns: 'id kp tenant_id tenant_name tenant_desc create_source gmt_create gmt_modified',
    unique: 'kp tenant_id',
  },
};

export type TableName = keyof typeof schemas;
export const tableNames: ReadonlySet<string> = new Set(Object.keys(schemas));
export const isTableName = (name: string): name is TableName => tableNames.has(name);

export interface Row {
  readonly values: Values;
  /** Of the statement or tuple that wrote it last. */
  readonly line: number;
}

export class Table {
  columns: string[];
  /** Whether the script created it, so that `columns` is certain. */
  isDeclared = false;
  readonly defaults: Values = new Map([['tenant_id', '']]);
  nextSerial = 1;
  readonly rows = new Set<Row>();
  private readonly serial: string;
  private readonly uniqueKeys: string[][];
  private readonly index = new Map<string, Row>();

  constructor(name: TableName) {
    const { columns, unique, serial = 'id' }: { columns: string; unique: string; serial?: string } = schemas[name];
    this.columns = columns.split(' ');
    this.serial = serial;
    this.uniqueKeys = [[serial], unique.split(' ')];
  }

  /** The columns of a tuple that names none. Nacos before 2.1 has no column for the data key. */
  columnsFor(count: number): readonly string[] {
    const isOlder = !this.isDeclared && this.columns[count] === 'encrypted_data_key';
    return isOlder ? this.columns.slice(0, -1) : this.columns;
  }

  /** Adds the defaults and the next serial number. */
  complete(given: Values): Values {
    const values: Values = new Map(this.columns.map((column) => [column, this.defaults.get(column) ?? null]));
    for (const [column, value] of given) values.set(column, value);
    const serial = values.get(this.serial) || this.nextSerial;
    if (serial === unknown) return values;
    if (Number(serial) >= this.nextSerial) this.nextSerial = Number(serial) + 1;
    return values.set(this.serial, serial);
  }

  /** The rows that have one of the same unique keys. */
  rivalsOf(values: Values): Row[] {
    return this.keysOf(values).flatMap((key) => this.index.get(key) ?? []);
  }

  add(row: Row): void {
    this.rows.add(row);
    for (const key of this.keysOf(row.values)) this.index.set(key, row);
  }

  remove(row: Row): void {
    this.rows.delete(row);
    for (const key of this.keysOf(row.values)) this.index.delete(key);
  }

  private keysOf(values: Values): string[] {
    const isKnown = (value: Value): value is string | number => value !== null && value !== unknown;
    return this.uniqueKeys.flatMap((columns) => {
      const parts = columns.map((column) => values.get(column) ?? null);
      return parts.every(isKnown) ? JSON.stringify(parts.map(String)) : [];
    });
  }
}
