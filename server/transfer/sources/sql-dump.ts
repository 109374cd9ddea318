/** From a MySQL script of Nacos's database to the items of an import. */
import { isUtf8 } from 'node:buffer';
import { mergeAggregate } from '../../model/aggregate.ts';
import { namespaceOf, type ConfigKey } from '../../model/config-key.ts';
import { parseConfigType } from '../../model/config-type.ts';
import type { GrayTarget } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { grayTargetFor } from '../../model/gray-target.ts';
import { say } from '../../model/messages/message.ts';
import { betaFor, parseNacosGray } from '../../model/nacos-gray.ts';
import { releaseId, sampleOf, type ImportContents, type PortableConfig } from '../../model/transfer.ts';
import { inSlices } from '../../runtime/slices.ts';
import { decodeText } from '../../runtime/text.ts';
import { unknown } from '../sql/expression.ts';
import { ScriptRun, type Database } from '../sql/run.ts';
import { NotText, Script } from '../sql/script.ts';
import type { Row, TableName } from '../sql/table.ts';
import type { ReadOptions } from './source-file.ts';
import { joinTenants, type TenantItem } from './tenants.ts';

const maxTablesNamed = 12;
const isUtf16 = (bytes: Buffer): boolean => ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));

/** Whether this is SQL on Nacos's config table. It does not say that the script can be read. */
export function isDump(bytes: Buffer): boolean {
  const encoding = isUtf16(bytes) ? 'utf16le' : 'latin1';
  return ['config_info', 'CONFIG_INFO'].some((table) => {
    const name = Buffer.from(table, encoding);
    for (let at = bytes.indexOf(name), tries = 0; at >= 0 && tries < 100; at = bytes.indexOf(name, at + 1), tries++) {
      const before = bytes.toString('latin1', Math.max(0, at - 200), at).replaceAll('\0', '');
      if (/\b(into|table|exists)\s+\S*$/i.test(before)) return true;
    }
    return false;
  });
}

export async function readDump(name: string, bytes: Buffer, options: ReadOptions): Promise<ImportContents> {
  const { encoding } = options;
  const usesChoice = encoding !== undefined && !isUtf16(bytes) && !isUtf8(bytes);
  const isDecoded = usesChoice || isUtf16(bytes);
  try {
    const script = new Script(name, isDecoded ? asUtf8(bytes, encoding) : bytes);
    const { tables, otherTables } = await new ScriptRun(script, isDecoded).run();
    const dump = new Dump(name, tables, usesChoice);
    const contents = await joinTenants(await dump.items(), dump.namespaces(), options);
    const named = otherTables.slice(0, maxTablesNamed).join(', ') + (otherTables.length > maxTablesNamed ? ', …' : '');
    const leftOut = named === '' ? [] : [say('transfer.note.other-tables', { tables: named })];
    return { ...contents, notes: [...leftOut, ...contents.notes] };
  } catch (error) {
    // In GBK and its like, half of a character can pass for a backslash and so hide the end of a string.
    const isMisread =
      error instanceof ConfdeskError && !isDecoded && !isUtf8(bytes.subarray(0, bytes.lastIndexOf('\n') + 1));
    if (!(error instanceof NotText || isMisread)) throw error;
    const reason = usesChoice ? 'wrong-encoding' : 'not-utf8';
    const detail = isMisread ? error.reason : undefined;
    return { items: [{ path: name, outcome: 'invalid', reason, detail }], namespaces: [], notes: [] };
  }
}

function asUtf8(bytes: Buffer, encoding: string | undefined): Buffer {
  const text = decodeText(bytes, encoding);
  if (text === undefined) throw new NotText();
  return Buffer.from(text);
}

const pathOf = ({ namespace, group, dataId }: ConfigKey): string => `${namespaceOf(namespace)}/${group}/${dataId}`;
const sameInBothTenants = (config: ConfigKey & { gray?: GrayTarget }): string =>
  releaseId({ ...config, namespace: namespaceOf(config.namespace) });

class Dump {
  private readonly found: TenantItem[] = [];
  /** The releases that have a row, so that what Nacos left behind in its older tables is known as such. */
  private readonly live = new Set<string>();

  constructor(
    private readonly name: string,
    private readonly tables: Database,
    private readonly showsSamples: boolean,
  ) {}

  namespaces(): ImportContents['namespaces'] {
    return this.rowsOf('tenant_info').map((row) => {
      const id = this.text(row, 'tenant_id');
      return { id, name: this.text(row, 'tenant_name').trim() || id, description: this.text(row, 'tenant_desc') };
    });
  }

  async items(): Promise<TenantItem[]> {
    await this.addFormal();
    await this.addAggregates();
    await inSlices(this.rowsOf('config_info_gray'), (row) =>
      this.addGray(row, parseNacosGray(this.text(row, 'gray_rule'))),
    );
    const migrated = new Set(this.live);
    const addOlder = (row: Row, gray: GrayTarget): void => {
      if (!migrated.has(sameInBothTenants({ ...this.keyOf(row), gray }))) this.addGray(row, gray);
    };
    await inSlices(this.rowsOf('config_info_beta'), (row) => addOlder(row, betaFor(this.text(row, 'beta_ips'))));
    await inSlices(this.rowsOf('config_info_tag'), (row) =>
      addOlder(row, grayTargetFor({ kind: 'tag', tag: this.text(row, 'tag_id') })),
    );
    return this.found;
  }

  private async addFormal(): Promise<void> {
    const tags = await groupRows(this.rowsOf('config_tags_relation'), (row) => this.text(row, 'id'));
    await inSlices(this.rowsOf('config_info'), (row) => {
      const ownTags = (tags.size > 0 && tags.get(this.text(row, 'id'))) || [];
      const details = {
        type: parseConfigType(this.text(row, 'type')),
        description: this.text(row, 'c_desc'),
        appName: this.text(row, 'app_name'),
        tags: ownTags.map((tag) => this.text(tag, 'tag_name')).join(','),
        use: this.text(row, 'c_use'),
        effect: this.text(row, 'effect'),
        schema: this.text(row, 'c_schema'),
      };
      this.add(row, { ...this.releaseOf(row), details });
    });
  }

  private async addAggregates(): Promise<void> {
    const formal = new Set(this.live);
    const byConfig = await groupRows(this.rowsOf('config_info_aggr'), (row) => releaseId(this.keyOf(row)));
    await inSlices(byConfig.values(), (rows) => {
      const [first] = rows;
      const key = this.keyOf(first);
      if (formal.has(sameInBothTenants(key))) {
        this.ignore(first, 'leftover-parts');
        return;
      }
      const parts = rows.map((row) => ({
        datumId: this.text(row, 'datum_id'),
        content: this.text(row, 'content'),
        appName: row.values.get('app_name') === null ? undefined : this.text(row, 'app_name'),
      }));
      this.add(first, { ...key, ...mergeAggregate(parts) }, say('transfer.aggregate', { count: parts.length }));
    });
  }

  private addGray(row: Row, gray: GrayTarget | undefined): void {
    if (gray) this.add(row, { ...this.releaseOf(row), gray });
    else this.ignore(row, 'gray-rule-unknown');
  }

  private add(row: Row, config: PortableConfig, detail?: ReturnType<typeof say>): void {
    const sample = this.showsSamples && /[^\0-~]/.test(config.content) ? sampleOf(config.content) : undefined;
    this.live.add(sameInBothTenants(config));
    this.found.push({ item: { path: pathOf(config), config, detail, sample }, origin: `${this.name}:${row.line}` });
  }

  private ignore(row: Row, reason: 'leftover-parts' | 'gray-rule-unknown'): void {
    const key = this.keyOf(row);
    this.found.push({ item: { path: pathOf(key), key, outcome: 'ignored', reason }, origin: this.name });
  }

  private rowsOf(table: TableName): Row[] {
    return [...(this.tables.get(table)?.rows ?? [])];
  }

  private keyOf(row: Row): ConfigKey {
    const [namespace = '', group = '', dataId = ''] = ['tenant_id', 'group_id', 'data_id'].map((column) =>
      this.text(row, column),
    );
    return { namespace, group, dataId };
  }

  private releaseOf(row: Row): PortableConfig {
    const encryptedDataKey = this.text(row, 'encrypted_data_key');
    return { ...this.keyOf(row), content: this.text(row, 'content'), encryptedDataKey };
  }

  private text({ values, line }: Row, column: string): string {
    const value = values.get(column) ?? '';
    if (value !== unknown) return String(value);
    const why = say('transfer.sql.unknown-value', { column });
    throw new ConfdeskError('invalid', say('transfer.sql.refused', { name: this.name, line, why }), { line });
  }
}

async function groupRows(rows: readonly Row[], idOf: (row: Row) => string): Promise<Map<string, [Row, ...Row[]]>> {
  const groups = new Map<string, [Row, ...Row[]]>();
  await inSlices(rows, (row) => groups.get(idOf(row))?.push(row) ?? groups.set(idOf(row), [row]));
  return groups;
}
