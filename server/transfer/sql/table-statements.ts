/** `CREATE TABLE` and `ALTER TABLE` on one of Nacos's tables, for the order and the defaults of its columns. */
import { say } from '../../model/messages/message.ts';
import type { Script, Token } from './script.ts';
import type { Table } from './table.ts';

const keyWords = ['primary', 'unique', 'key', 'index', 'constraint', 'fulltext', 'foreign', 'check'];
/** Of Oracle, PostgreSQL and Derby, whose strings have other escapes. */
const foreignTypes = /^(varchar2|nvarchar2|number|clob|bigserial|identity)$/;

export function createTable(script: Script, table: Table): void {
  if (!script.take('(')) script.refuse(say('transfer.sql.unsupported'));
  table.columns = [];
  table.isDeclared = true;
  script.list(() => (script.sees(...keyWords) ? script.clause() : addColumn(script, table)));
  script.expect(')');
  script.list(() => readOptions(script, table));
}

/** Keys, options and new columns leave the rows' text as it is. Anything else is refused. */
export function alterTable(script: Script, table: Table): void {
  script.list(() => {
    if (script.sees('disable', 'enable', 'auto_increment', 'engine', 'comment')) readOptions(script, table);
    else if (script.take('modify')) modifyColumn(script, table);
    else if (!script.take('add')) script.refuse(say('transfer.sql.unsupported'));
    else if (script.sees(...keyWords)) script.clause();
    else addColumn(script, table);
  });
}

/** phpMyAdmin makes the id a serial number only after the inserts. */
function modifyColumn(script: Script, table: Table): void {
  script.take('column');
  const [column, ...rest] = script.clause();
  const keepsRows = table.rows.size === 0 || ['id', 'nid'].includes(column?.text ?? '');
  const moves = rest.some(({ kind, text }) => kind === 'word' && (text === 'first' || text === 'after'));
  if (!keepsRows || moves) script.refuse(say('transfer.sql.unsupported'));
}

const indexOfWord = (tokens: readonly Token[], word: string): number =>
  tokens.findIndex(({ kind, text }) => kind === 'word' && text === word);

function tokenAfter(tokens: readonly Token[], word: string): Token | undefined {
  const index = indexOfWord(tokens, word);
  return index < 0 ? undefined : tokens.slice(index + 1).find(({ text }) => text !== '=');
}

function addColumn(script: Script, table: Table): void {
  script.take('column');
  const name = script.identifier();
  const definition = script.clause();
  const foreign = definition.find(({ kind, text }) => kind === 'word' && foreignTypes.test(text));
  if (foreign) script.unexpected(foreign);

  const others = table.columns.filter((column) => column !== name);
  const after = tokenAfter(definition, 'after');
  const position = after ? others.indexOf(after.text) + 1 : indexOfWord(definition, 'first') < 0 ? others.length : 0;
  table.columns = others.toSpliced(position, 0, name);

  const fallback = tokenAfter(definition, 'default');
  const value = fallback?.kind === 'string' ? script.textOf(fallback) : null;
  table.defaults.set(name, value);
  for (const { values } of table.rows) values.set(name, values.get(name) ?? value);
}

function readOptions(script: Script, table: Table): void {
  const options = script.clause();
  if (indexOfWord(options, 'select') >= 0) script.refuse(say('transfer.sql.unsupported'));
  table.nextSerial = Math.max(table.nextSerial, Number(tokenAfter(options, 'auto_increment')?.text) || 1);
}
