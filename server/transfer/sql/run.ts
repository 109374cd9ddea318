/**
 * Works out what Nacos's tables would hold after a MySQL script had run on an empty server. No database is involved.
 * Statements on other tables are passed over, and one that might change config rows in any other way than by an insert
 * or a simple update is refused.
 */
import { say } from '../../model/messages/message.ts';
import { RowStatements } from './row-statements.ts';
import type { Script } from './script.ts';
import { Session } from './session.ts';
import { alterTable, createTable } from './table-statements.ts';
import { isTableName, Table, tableNames, type TableName } from './table.ts';

export type Database = ReadonlyMap<TableName, Table>;

export interface ScriptResult {
  readonly tables: Database;
  /** The other tables that the script fills. */
  readonly otherTables: readonly string[];
}

const harmless = ['select', 'show', 'grant', 'revoke', 'flush', 'analyze', 'optimize', 'savepoint', 'release', 'call'];
const holdsRows = (tables: Database): boolean => [...tables.values()].some(({ rows }) => rows.size > 0);

export class ScriptRun {
  /** The one with no name is that in which the script starts. */
  private readonly databases = new Map<string, Map<TableName, Table>>();
  private current = '';
  private readonly otherTables = new Set<string>();
  private readonly session: Session;
  private readonly rows: RowStatements;
  private isLocked = false;

  constructor(
    private readonly script: Script,
    isDecoded: boolean,
  ) {
    this.session = new Session(script, isDecoded);
    this.rows = new RowStatements(script, this.session.variables);
  }

  async run(): Promise<ScriptResult> {
    const { script } = this;
    let first: number | undefined;
    while (script.nextStatement()) {
      first ??= script.statementStart;
      if (script.take('delimiter')) script.readDelimiter();
      else {
        await this.runStatement();
        script.endStatement();
      }
      if (script.slices.due) await script.slices.pause();
    }
    if (first === undefined) script.refuse(say('transfer.sql.empty'));
    this.session.end();
    if (this.isLocked || this.session.awaitsDumpEnd) script.refuse(say('transfer.sql.cut-between'));

    const ofNacos = [...this.databases].filter(([, tables]) =>
      [...tables.keys()].some((name) => name !== 'tenant_info'),
    );
    const filled = ofNacos.filter(([, tables]) => holdsRows(tables));
    if (filled.length > 1) {
      script.refuse(say('transfer.sql.several-databases', { names: filled.map(([name]) => name).join(', ') }));
    }
    const [, tables] = filled[0] ?? ofNacos[0] ?? script.refuse(say('transfer.sql.not-nacos'), first);
    return { tables, otherTables: [...this.otherTables] };
  }

  private async runStatement(): Promise<unknown> {
    const { script, session } = this;
    if (script.take(...harmless)) return script.skipRest();
    if (script.take('set')) {
      session.set();
      return;
    }
    if (script.take('use'))
      return (this.current = script
        .clause()
        .map(({ text }) => text)
        .join(''));
    if (script.sees('insert', 'replace')) return this.insert();
    if (script.sees('update', 'delete')) return this.updateOrDelete();
    if (script.sees('load', 'with')) return this.skipUnlessOnConfigs();
    if (script.take('rollback')) session.rollBack();
    else if (script.take('begin', 'start')) session.begin();
    else {
      // All of these commit.
      const verb = script.take('commit', 'lock', 'unlock', 'create', 'alter', 'drop', 'truncate', 'rename');
      if (!verb) script.unexpected();
      session.commit();
      if (verb === 'lock' || verb === 'unlock') this.isLocked = verb === 'lock';
      else if (verb !== 'commit') return this.define(verb ?? '');
    }
    return script.skipRest();
  }

  private async insert(): Promise<unknown> {
    const { script } = this;
    const verb = script.next().text;
    script.take('low_priority', 'high_priority', 'delayed');
    const ignores = script.take('ignore');
    script.take('into');
    const { name, table } = this.readTable();
    if (!table) {
      this.otherTables.add(name);
      return script.skipRest();
    }
    this.session.noteWrite();
    return this.rows.insert(table, verb === 'replace' ? 'replace' : ignores ? 'ignore' : 'refuse');
  }

  private async updateOrDelete(): Promise<void> {
    const { script } = this;
    const verb = script.next().text;
    const { table } = verb === 'update' || script.take('from') ? this.readTable() : { table: undefined };
    if (!table) return this.skipUnlessOnConfigs();
    this.session.noteWrite();
    return verb === 'update' ? this.rows.update(table) : this.rows.delete(table);
  }

  private async define(verb: string): Promise<unknown> {
    const { script } = this;
    if (script.take('index', 'unique')) return script.skipRest();
    if (verb === 'drop' && script.take('database', 'schema')) {
      this.skipIfExists();
      const name = script.identifier();
      if (holdsRows(this.databases.get(name) ?? new Map())) script.refuse(say('transfer.sql.unsupported'));
      return this.databases.delete(name);
    }
    if (verb === 'rename' || (!script.take('table') && verb !== 'truncate')) return this.skipUnlessOnConfigs();

    const isConditional = this.skipIfExists();
    if (verb === 'drop' || verb === 'truncate') {
      for (const { table, drop } of script.list(() => this.readTable())) {
        if (table && table.rows.size > 0) script.refuse(say('transfer.sql.unsupported'));
        if (verb === 'drop') drop?.();
      }
      return script.take('cascade', 'restrict');
    }
    const { table } = this.readTable();
    if (!table) return verb === 'alter' ? this.skipUnlessOnConfigs() : script.skipRest();
    if (verb === 'alter') alterTable(script, table);
    else if (!table.isDeclared && table.rows.size === 0) createTable(script, table);
    else if (isConditional) await script.skipRest();
    else script.refuse(say('transfer.sql.unsupported'));
  }

  private skipIfExists(): boolean {
    if (!this.script.take('if')) return false;
    this.script.take('not');
    this.script.expect('exists');
    return true;
  }

  private async skipUnlessOnConfigs(): Promise<void> {
    if (await this.script.skipRest(tableNames)) this.script.refuse(say('transfer.sql.unsupported'));
  }

  /** Reads a table's name. There is a `table` only for one of Nacos's, which exists from its first mention. */
  private readTable(): { name: string; table?: Table; drop?: () => void } {
    const first = this.script.identifier();
    const [database, name] = this.script.take('.') ? [first, this.script.identifier()] : [this.current, first];
    if (!isTableName(name)) return { name };
    // Without `USE`, a script that names a database is meant to be run in it.
    if (this.current === '' && database !== '') {
      this.databases.set(database, this.databases.get('') ?? new Map<TableName, Table>());
      this.databases.delete('');
      this.current = database;
    }
    const tables = this.databases.get(database) ?? new Map<TableName, Table>();
    const table = tables.get(name) ?? new Table(name);
    this.databases.set(database, tables.set(name, table));
    return { name, table, drop: () => tables.delete(name) };
  }
}
