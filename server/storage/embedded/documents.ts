import { documentSlot, type DocumentEffect } from '../effects.ts';
import { drain } from './drain.ts';
import type { Sql } from './sql.ts';

const none: ReadonlyMap<string, unknown> = new Map();

interface Unsaved {
  readonly collection: string;
  readonly id: string;
  /** Absent for a delete. */
  readonly json: string | undefined;
}

/** JSON values by collection and id, all held in memory. */
export class Documents {
  unsavedBytes = 0;
  private readonly collections = new Map<string, Map<string, unknown>>();
  private readonly unsaved = new Map<string, Unsaved>();

  constructor(private readonly sql: Sql) {
    for (const [collection, id, json] of sql.rows('SELECT collection, id, json FROM documents')) {
      this.collection(String(collection)).set(JSON.parse(String(id)) as string, JSON.parse(String(json)));
    }
  }

  in(collection: string): ReadonlyMap<string, unknown> {
    return this.collections.get(collection) ?? none;
  }

  apply({ collection, id, value }: DocumentEffect): void {
    if (value === undefined) this.collection(collection).delete(id);
    else this.collection(collection).set(id, value);
    const slot = documentSlot(collection, id);
    const json = value === undefined ? undefined : JSON.stringify(value);
    this.unsavedBytes += (json?.length ?? 0) - (this.unsaved.get(slot)?.json?.length ?? 0);
    this.unsaved.set(slot, { collection, id, json });
  }

  save(): Generator<void> {
    return drain(this.unsaved, ({ collection, id, json }) => {
      // Quoted, because SQL text would lose a leading byte-order mark and end at a NUL.
      const key = [collection, JSON.stringify(id)];
      if (json === undefined) this.sql.run('DELETE FROM documents WHERE collection = ? AND id = ?', key);
      else this.sql.run('REPLACE INTO documents VALUES (?, ?, ?)', [...key, json]);
      this.unsavedBytes -= json?.length ?? 0;
    });
  }

  private collection(name: string): Map<string, unknown> {
    let documents = this.collections.get(name);
    if (!documents) this.collections.set(name, (documents = new Map<string, unknown>()));
    return documents;
  }
}
