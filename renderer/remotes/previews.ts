import { keyId } from '../../server/model/config-key.ts';
import type { Difference, Direction, Previewed } from '../../server/model/remote-changes.ts';
import type { Sides } from '../../server/tools/remotes/index.ts';
import { api } from '../api/index.ts';

export const rowId = (row: Difference, direction: Direction): string =>
  [direction, keyId(row), row.state, row.localVersion, row.remoteMd5].join('\0');

/** Fetches each row's preview once, so that what is confirmed is what was on the screen. */
export class Previews {
  private readonly fetched = new Map<string, Promise<Sides>>();

  constructor(
    private readonly name: string,
    readonly direction: Direction,
  ) {}

  of(row: Difference): Promise<Sides> {
    const { name, direction, fetched } = this;
    const id = rowId(row, direction);
    const sides = fetched.get(id) ?? api.remotes.sides.query({ name, direction, row });
    fetched.set(id, sides);
    sides.catch(() => fetched.delete(id));
    return sides;
  }

  /** The rows, each held to its preview if it had one. */
  confirm(rows: readonly Difference[]): Promise<Previewed[]> {
    return Promise.all(
      rows.map(async (row) => ({ ...row, shown: (await this.fetched.get(rowId(row, this.direction)))?.shown })),
    );
  }
}
