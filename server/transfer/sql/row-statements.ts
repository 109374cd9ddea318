/** `INSERT`, `UPDATE` and `DELETE` on one of Nacos's tables. Each starts just after the table's name. */
import { say } from '../../model/messages/message.ts';
import { checkFileCount, checkTotalBytes } from '../../model/transfer.ts';
import { columnName, parseExpression, truthOf, unknown, type Expression, type Values } from './expression.ts';
import type { Script } from './script.ts';
import type { Row, Table } from './table.ts';

type Assignments = readonly (readonly [column: string, value: Expression])[];

export class RowStatements {
  /** The text in all tables, in characters. */
  private size = 0;

  constructor(
    private readonly script: Script,
    private readonly variables: Values,
  ) {}

  async insert(table: Table, onDuplicate: 'refuse' | 'ignore' | 'replace'): Promise<void> {
    const { script } = this;
    const tuples = await this.parseTuples(table);
    const update = script.take('on') ? this.parseOnDuplicate(table) : undefined;
    for (const { given, start } of tuples) {
      const values = table.complete(given);
      const rivals = table.rivalsOf(values);
      const [rival] = rivals;
      if (rival && update) this.change(table, rival, update, values);
      else if (!rival || onDuplicate !== 'ignore') {
        if (onDuplicate === 'replace') for (const row of new Set(rivals)) this.remove(table, row);
        this.add(table, values, start);
      }
      if (script.slices.due) await script.slices.pause();
    }
  }

  async update(table: Table): Promise<void> {
    this.expect('set');
    const assignments = this.parseAssignments(table);
    await this.forEachMatch(table, (row) => this.change(table, row, assignments));
  }

  /** Scripts often clear the way before they insert. Only a `DELETE` that finds nothing is let through. */
  delete(table: Table): Promise<void> {
    return this.forEachMatch(table, () => this.script.refuse(say('transfer.sql.unsupported')));
  }

  private async parseTuples(table: Table): Promise<{ given: Values; start: number }[]> {
    const { script, variables } = this;
    if (script.take('set')) {
      const given: Values = new Map();
      for (const [column, value] of this.parseAssignments(table)) given.set(column, value({ variables, row: given }));
      return [{ given, start: script.statementStart }];
    }
    const named = script.take('(') ? script.list(() => this.parseColumn(table)) : undefined;
    if (named) script.expect(')');
    this.expect('values', 'value');
    const tuples: { given: Values; start: number }[] = [];
    let size = 0;
    do {
      const { start } = script.peek();
      script.expect('(');
      const values = script.list(() => (script.take('default') ? undefined : parseExpression(script)({ variables })));
      script.expect(')');
      const columns = named ?? table.columnsFor(values.length);
      if (columns.length !== values.length) {
        script.refuse(say('transfer.sql.column-count', { values: values.length, columns: columns.length }), start);
      }
      const given: Values = new Map();
      values.forEach((value, index) => value !== undefined && given.set(columns[index] ?? '', value));
      checkFileCount(tuples.push({ given, start }));
      checkTotalBytes((size += sizeOf(given)));
      if (script.slices.due) await script.slices.pause();
    } while (script.take(','));
    return tuples;
  }

  private parseOnDuplicate(table: Table): Assignments {
    for (const word of ['duplicate', 'key', 'update']) this.script.expect(word);
    return this.parseAssignments(table);
  }

  private parseAssignments(table: Table): Assignments {
    return this.script.list(() => {
      const column = this.parseColumn(table);
      this.script.expect('=');
      return [column, parseExpression(this.script)] as const;
    });
  }

  private parseColumn(table: Table): string {
    const token = this.script.peek();
    const column = columnName(this.script);
    return table.isDeclared && !table.columns.includes(column) ? this.script.unexpected(token) : column;
  }

  private async forEachMatch(table: Table, work: (row: Row) => void): Promise<void> {
    const { script, variables } = this;
    const where = script.take('where') ? parseExpression(script) : () => 1;
    if (script.peek().kind !== 'end') script.refuse(say('transfer.sql.unsupported'));
    for (const row of [...table.rows]) {
      const matches = truthOf(where({ variables, row: row.values }));
      if (matches === unknown) script.refuse(say('transfer.sql.unknown-rows'));
      if (matches) work(row);
      if (script.slices.due) await script.slices.pause();
    }
  }

  /** As in MySQL, each assignment sees those before it. */
  private change(table: Table, old: Row, assignments: Assignments, inserted?: Values): void {
    const row = new Map(old.values);
    for (const [column, value] of assignments) row.set(column, value({ variables: this.variables, row, inserted }));
    this.remove(table, old);
    this.add(table, row, this.script.statementStart);
  }

  private add(table: Table, values: Values, start: number): void {
    const [rival] = table.rivalsOf(values);
    if (rival) this.script.refuse(say('transfer.sql.duplicate', { line: rival.line }), start);
    table.add({ values, line: this.script.lineAt(start) });
    checkFileCount(table.rows.size);
    checkTotalBytes((this.size += sizeOf(values)));
  }

  private remove(table: Table, row: Row): void {
    table.remove(row);
    this.size -= sizeOf(row.values);
  }

  /** Anything else here is a form that is not worked out, such as `INSERT … SELECT` or a join. */
  private expect(...words: string[]): void {
    if (this.script.take(...words)) return;
    if (this.script.peek().kind === 'end') this.script.unexpected();
    this.script.refuse(say('transfer.sql.unsupported'));
  }
}

function sizeOf(values: Values): number {
  let size = 0;
  for (const value of values.values()) if (typeof value === 'string') size += value.length;
  return size;
}
