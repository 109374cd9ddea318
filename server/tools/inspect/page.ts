/** Live views reload many times a second, so the size of an answer must not grow with the number of clients. */
const pageSize = 100;

export interface Page<Row> {
  readonly rows: Row[];
  readonly total: number;
  /** From 0. Lower than the one asked for if the list has shrunk. */
  readonly page: number;
  readonly pageSize: number;
}

export function pageOf<Item, Row>(items: readonly Item[], asked: number, toRow: (item: Item) => Row): Page<Row> {
  const page = Math.max(0, Math.min(asked, Math.ceil(items.length / pageSize) - 1));
  const rows = items.slice(page * pageSize, (page + 1) * pageSize).map(toRow);
  return { rows, total: items.length, page, pageSize };
}

/** A test for whether any of some texts holds what the user typed, in any letter case. */
export function matcherFor(typed: string): (...texts: string[]) => boolean {
  const needle = typed.trim().toLowerCase();
  return (...texts) => needle === '' || texts.some((text) => text.toLowerCase().includes(needle));
}
