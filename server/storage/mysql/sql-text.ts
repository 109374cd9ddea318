/** Builds statements. Every value passes through `literal`. */
import { escape } from 'mysql2';

/** Well under any server's `max_allowed_packet`. A single larger row travels alone. */
const packetCharacters = 512 * 1024;

/** `sql` is an expression of our own, such as `NOW()`. */
export type Value = string | number | null | { readonly sql: string };
export type Values = Readonly<Record<string, Value>>;

export function literal(value: Value): string {
  // Only these two characters mean anything between single quotes, and the library would visit each double quote of JSON.
  if (typeof value === 'string' && !value.includes("'") && !value.includes('\\')) return `'${value}'`;
  return typeof value === 'object' && value !== null ? value.sql : escape(value);
}

export function list(values: Iterable<Value>): string {
  return `(${Array.from(values, literal).join(',')})`;
}

/** Groups texts, in order, into runs that fit a packet. */
export function packed(texts: readonly string[]): string[][] {
  const runs: string[][] = [];
  let size = Infinity;
  for (const text of texts) {
    if ((size += text.length) > packetCharacters) {
      runs.push([]);
      size = text.length;
    }
    runs.at(-1)?.push(text);
  }
  return runs;
}

export function chunks<Item>(items: readonly Item[], size = 500): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** All rows have the same columns. With `orUpdate`, a row replaces the one that has its primary key. */
export function insert(table: string, rows: readonly Values[], orUpdate = false): string[] {
  const columns = Object.keys(rows[0] ?? {});
  const updates = columns.map((column) => `${column}=VALUES(${column})`).join();
  const ending = orUpdate ? ` ON DUPLICATE KEY UPDATE ${updates}` : '';
  return packed(rows.map((row) => list(Object.values(row)))).map(
    (run) => `INSERT INTO ${table} (${columns.join()}) VALUES ${run.join()}${ending}`,
  );
}

export function remove(table: string, column: string, values: readonly Value[]): string[] {
  return chunks(values).map((chunk) => `DELETE FROM ${table} WHERE ${column} IN ${list(chunk)}`);
}
