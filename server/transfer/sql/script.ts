/**
 * Reads a MySQL script token by token, as the `mysql` client and the server would between them. It works on bytes and
 * decodes a string only when asked, because most of a large dump is history that nobody needs.
 */
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { Slices } from '../../runtime/slices.ts';
import { decodeText } from '../../runtime/text.ts';
import { decodeUtf8 } from '../../runtime/utf8.ts';

export interface Token {
  /** A `name` is a quoted identifier, and `end` is the delimiter or the end of the file. */
  readonly kind: 'word' | 'name' | 'string' | 'symbol' | 'end';
  readonly start: number;
  readonly end: number;
  /** In lower case. Empty for a string, which `Script.textOf` reads. */
  readonly text: string;
}

/** Text that the import needs is not in the encoding in which the script is being read. */
export class NotText extends Error {}

const code = (character: string): number => character.charCodeAt(0);
const [lineFeed, carriageReturn, space, backslash] = [10, 13, 32, 92];
const [singleQuote, doubleQuote, backtick] = [code("'"), code('"'), code('`')];
const [hash, dash, slash, star] = [code('#'), code('-'), code('/'), code('*')];
const escapes = new Map(Object.entries({ 0: 0, b: 8, n: 10, r: 13, t: 9, Z: 26 }).map(([key, to]) => [code(key), to]));
const isWordByte = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[\w$]/.test(String.fromCharCode(byte))),
);

export class Script {
  /** `sql_mode` decides what a double quote and a backslash mean. */
  ansiQuotes = false;
  backslashEscapes = true;
  /** How many parentheses are open. */
  depth = 0;
  /** Where the current statement began. */
  statementStart = 0;
  readonly slices = new Slices();
  private position = 0;
  private lookahead: Token | undefined;
  private delimiter = ';';
  private inVersionComment = false;
  private counted = { offset: 0, line: 1 };
  /** The byte by which an editor counts this file's lines. */
  private readonly lineEnd: number;

  constructor(
    private readonly name: string,
    private bytes: Buffer,
  ) {
    this.lineEnd = bytes.includes(lineFeed) ? lineFeed : carriageReturn;
  }

  get isFromMysqldump(): boolean {
    return /^\W*-- (MySQL|MariaDB) dump/m.test(this.bytes.toString('latin1', 0, 200));
  }

  /** Moves past the current statement's delimiter. False if no statement follows. */
  nextStatement(): boolean {
    while (this.peek().kind === 'end') {
      if (this.peek().start === this.bytes.length) return false;
      this.lookahead = undefined;
    }
    this.statementStart = this.peek().start;
    return true;
  }

  /** Refuses anything but the statement's end. Only a file that ends in a line break may omit its last delimiter. */
  endStatement(): void {
    const { kind, start } = this.peek();
    if (kind !== 'end' || this.depth !== 0) this.unexpected();
    if (start === this.bytes.length && this.bytes.at(-1) !== lineFeed) this.refuse(say('transfer.sql.cut'));
  }

  peek(): Token {
    return (this.lookahead ??= this.scan());
  }

  /** Never moves past the end of the statement. */
  next(): Token {
    const token = this.peek();
    if (token.kind !== 'end') this.lookahead = undefined;
    if (token.kind === 'symbol') this.depth += token.text === '(' ? 1 : token.text === ')' ? -1 : 0;
    return token;
  }

  /** Whether one of these keywords or symbols comes next. */
  sees(...texts: string[]): boolean {
    const { kind, text } = this.peek();
    return (kind === 'word' || kind === 'symbol') && texts.includes(text);
  }

  take(...texts: string[]): string | undefined {
    return this.sees(...texts) ? this.next().text : undefined;
  }

  expect(...texts: string[]): void {
    if (!this.take(...texts)) this.unexpected();
  }

  identifier(): string {
    const { kind } = this.peek();
    return kind === 'word' || kind === 'name' ? this.next().text : this.unexpected();
  }

  /** Items between commas. */
  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.take(',')) items.push(item());
    return items;
  }

  /** The tokens up to the next comma or closing parenthesis at this depth. */
  clause(depth = this.depth): Token[] {
    const tokens: Token[] = [];
    while (this.peek().kind !== 'end' && !(this.depth === depth && this.sees(',', ')'))) tokens.push(this.next());
    return tokens;
  }

  /** Passes over the rest of the statement, and says whether it has one of these identifiers. */
  async skipRest(identifiers: ReadonlySet<string> = new Set()): Promise<boolean> {
    let found = false;
    for (let token = this.next(), count = 1; token.kind !== 'end'; token = this.next(), count++) {
      // Reading the clock costs more than reading a token.
      if (count % 64 === 0 && this.slices.due) await this.slices.pause();
      found ||= identifiers.has(token.text);
    }
    return found;
  }

  /** For the client's `DELIMITER` command, whose argument is the rest of the line. */
  readDelimiter(): void {
    const end = this.endOfLine(this.position);
    this.delimiter = this.bytes.toString('latin1', this.position, end).trim() || ';';
    this.position = end;
  }

  /** Takes what follows to be in this encoding. In GBK, half of a character can look like a backslash. */
  readRestAs(encoding: string): void {
    const rest = decodeText(this.bytes.subarray(this.position), encoding);
    if (rest === undefined) throw new NotText();
    this.bytes = Buffer.concat([this.bytes.subarray(0, this.position), Buffer.from(rest)]);
  }

  textOf({ start, end }: Token): string {
    const { bytes } = this;
    const text = Buffer.allocUnsafe(end - start);
    let length = 0;
    for (let at = start + 1; at < end - 1; at++) {
      let byte = bytes[at] ?? 0;
      if (byte === bytes[start]) at++;
      // The client drops the carriage return of each line that it reads, also inside a string.
      else if (byte === carriageReturn && bytes[at + 1] === lineFeed) continue;
      else if (byte === backslash && this.backslashEscapes) {
        if (bytes[at + 1] === carriageReturn && bytes[at + 2] === lineFeed) at++;
        const escaped = bytes[++at] ?? 0;
        if (escaped === code('%') || escaped === code('_')) text[length++] = backslash;
        byte = escapes.get(escaped) ?? escaped;
      }
      text[length++] = byte;
    }
    return utf8Text(text.subarray(0, length));
  }

  lineAt(offset: number): number {
    let { offset: from, line } = offset < this.counted.offset ? { offset: 0, line: 1 } : this.counted;
    const between = this.bytes.subarray(from, offset);
    for (from = between.indexOf(this.lineEnd); from >= 0; from = between.indexOf(this.lineEnd, from + 1)) line++;
    this.counted = { offset, line };
    return line;
  }

  refuse(why: Message, offset = this.statementStart): never {
    const line = this.lineAt(offset);
    throw new ConfdeskError('invalid', say('transfer.sql.refused', { name: this.name, line, why }), { line });
  }

  unexpected({ start, end } = this.peek()): never {
    if (start === this.bytes.length || end === this.bytes.length) this.refuse(say('transfer.sql.cut'));
    const found = JSON.stringify(this.bytes.toString('utf8', start, Math.min(end, start + 40)));
    this.refuse(say('transfer.sql.unexpected', { found }), start);
  }

  private scan(): Token {
    this.skipBlanks();
    const { bytes, position: start } = this;
    const first = bytes[start];
    if (first === undefined) return this.token('end', start, '');
    if (this.isAt(this.delimiter, start)) return this.token('end', start + this.delimiter.length, '');
    if (first === singleQuote || (first === doubleQuote && !this.ansiQuotes)) {
      return this.token('string', this.endOfQuoted(this.backslashEscapes), '');
    }
    if (first === backtick || first === doubleQuote) {
      const end = this.endOfQuoted(false);
      return this.token('name', end, bytes.toString('utf8', start + 1, end - 1).toLowerCase());
    }
    if (!isWordByte[first]) return this.token('symbol', start + 1, String.fromCharCode(first));
    let end = start + 1;
    while (isWordByte[bytes[end] ?? 0] && !this.isAt(this.delimiter, end)) end++;
    const word = bytes.toString('utf8', start, end);
    // As part of a name, it would turn one of Nacos's tables or columns into one that is passed over.
    if (/\s/.test(word)) this.refuse(say('transfer.sql.odd-space'), start);
    return this.token('word', end, word.toLowerCase());
  }

  private token(kind: Token['kind'], end: number, text: string): Token {
    const start = this.position;
    this.position = end;
    return { kind, start, end, text };
  }

  private skipBlanks(): void {
    const { bytes } = this;
    for (;;) {
      const at = this.position;
      const byte = bytes[at];
      if (byte === undefined) return;
      if (byte <= space && byte > 0) this.position++;
      // Scripts that were joined into one have a byte-order mark at each seam.
      else if (this.isAt('\xEF\xBB\xBF', at)) this.position += 3;
      else if (byte === hash || (byte === dash && this.isDashComment(at))) this.position = this.endOfLine(at);
      else if (byte === slash && bytes[at + 1] === star) this.enterComment(at);
      else if (this.inVersionComment && this.isAt('*/', at)) [this.position, this.inVersionComment] = [at + 2, false];
      else return;
    }
  }

  /** Within a statement the dashes need a space after them. */
  private isDashComment(at: number): boolean {
    const beginsLine = at === 0 || this.bytes[at - 1] === lineFeed;
    return this.bytes[at + 1] === dash && (beginsLine || (this.bytes[at + 2] ?? 0) <= space);
  }

  /** The server runs what stands in a comment that begins with `!` and a version. */
  private enterComment(at: number): void {
    const end = this.bytes.indexOf('*/', at + 2);
    if (end < 0) this.refuse(say('transfer.sql.cut'), at);
    const version = /^!(?!999999)\d*/.exec(this.bytes.toString('latin1', at + 2, at + 9));
    if (version) this.inVersionComment = true;
    this.position = version ? at + 2 + version[0].length : end + 2;
  }

  private endOfQuoted(hasEscapes: boolean): number {
    const { bytes, position: start } = this;
    const quote = bytes[start] ?? 0;
    for (let at = bytes.indexOf(quote, start + 1); at >= 0; at = bytes.indexOf(quote, at + 1)) {
      let backslashes = 0;
      while (hasEscapes && bytes[at - backslashes - 1] === backslash) backslashes++;
      if (backslashes % 2 === 1) continue;
      if (bytes[at + 1] !== quote) return at + 1;
      at++;
    }
    return this.refuse(say('transfer.sql.cut'), start);
  }

  /** An editor shows a new line after a lone carriage return, where MySQL would pass over it as more comment. */
  private endOfLine(at: number): number {
    const found = this.bytes.indexOf(lineFeed, at);
    const end = found < 0 ? this.bytes.length : found;
    const line = this.bytes.subarray(at, end);
    const stray = line.indexOf(carriageReturn);
    if (stray >= 0 && line.subarray(stray).some((byte) => byte > space)) this.refuse(say('transfer.sql.lone-cr'), at);
    return end;
  }

  private isAt(text: string, at: number): boolean {
    for (let index = 0; index < text.length; index++) {
      if (this.bytes[at + index] !== text.charCodeAt(index)) return false;
    }
    return true;
  }
}

export function utf8Text(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes);
  if (text === undefined) throw new NotText();
  return text;
}
