/** What `SET` and transactions change about how the rest of a script is read, and whether its writes count. */
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { parseExpression, unknown, type Value, type Values } from './expression.ts';
import { NotText, type Script } from './script.ts';

const postgresSettings = ['client_encoding', 'standard_conforming_strings', 'search_path', 'statement_timeout'];
/** Where MySQL's name for an encoding is not one of the Encoding Standard's. */
const encodingLabels = new Map(Object.entries({ euckr: 'euc-kr', ujis: 'euc-jp', cp932: 'shift_jis' }));

export class Session {
  readonly variables: Values = new Map([['@sql_mode', '']]);
  /** mysqldump sets `sql_mode` in its first lines, and restores it in its last. */
  awaitsDumpEnd = false;
  /** Where the first write that is not committed yet stands. */
  private uncommitted: number | undefined;
  private inTransaction = false;
  private autocommit = true;
  private encoding: string | undefined;

  /** `isDecoded` says that the script's bytes were turned into UTF-8 already, whatever it says about them. */
  constructor(
    private readonly script: Script,
    private readonly isDecoded: boolean,
  ) {}

  begin(): void {
    this.commit();
    this.inTransaction = true;
  }

  commit(): void {
    this.uncommitted = undefined;
    this.inTransaction = false;
  }

  noteWrite(): void {
    if (this.inTransaction || !this.autocommit) this.uncommitted ??= this.script.statementStart;
  }

  rollBack(): void {
    if (this.uncommitted !== undefined) this.script.refuse(say('transfer.sql.unsupported'));
  }

  end(): void {
    if (this.uncommitted !== undefined) this.script.refuse(say('transfer.sql.uncommitted'), this.uncommitted);
  }

  set(): void {
    this.script.list(() => {
      this.setOne();
      this.script.clause(0);
    });
  }

  private setOne(): void {
    const { script } = this;
    if (script.take('@') && !script.take('@')) {
      const name = script.next().text;
      this.variables.set(name, this.assignedValue());
      return;
    }
    if (script.take('session', 'local')) script.take('.');
    if (script.sees(...postgresSettings)) script.unexpected();
    if (script.take('names', 'charset') ?? (script.take('character') && script.take('set'))) this.setEncoding();
    else if (script.take('sql_mode')) this.setSqlMode(this.assignedValue());
    else if (script.take('autocommit')) {
      script.take('=');
      this.autocommit = !script.take('0', 'off', 'false');
      if (this.autocommit) this.commit();
    }
  }

  private assignedValue(): Value {
    const { script, variables } = this;
    script.take(':');
    script.take('=');
    try {
      const value = parseExpression(script)({ variables });
      return script.peek().kind === 'end' || script.sees(',') ? value : unknown;
    } catch (error) {
      if (!(error instanceof ConfdeskError || error instanceof NotText)) throw error;
      return unknown;
    }
  }

  private setSqlMode(mode: Value): void {
    if (mode === unknown) this.script.refuse(say('transfer.sql.unknown-mode'));
    const modes = String(mode ?? '');
    this.variables.set('@sql_mode', modes);
    this.awaitsDumpEnd = /no_auto_value_on_zero/i.test(modes) && this.script.isFromMysqldump;
    this.script.ansiQuotes = /\b(ansi|ansi_quotes|postgresql|oracle|mssql|db2|maxdb)\b/i.test(modes);
    this.script.backslashEscapes = !/no_backslash_escapes/i.test(modes);
  }

  private setEncoding(): void {
    const { script } = this;
    const token = script.next();
    const name = token.kind === 'string' ? script.textOf(token).toLowerCase() : token.text;
    const encoding = /^(utf8\w*|binary|ascii|default|)$/.test(name) ? undefined : (encodingLabels.get(name) ?? name);
    if (this.isDecoded || encoding === this.encoding) return;
    if (this.encoding !== undefined || encoding === undefined) script.unexpected(token);
    else script.readRestAs((this.encoding = encoding));
  }
}
