import { isOfMachine } from '../collections.ts';
import type { DocumentEffect } from '../effects.ts';
import type { Storage } from '../storage.ts';

/**
 * The documents that stay in a node's data folder. Those that speak of configs, such as linked folders, are kept apart
 * for each database, so that a link made for the embedded store never writes to a team's.
 */
export class LocalDocuments {
  constructor(
    private readonly store: Storage,
    private readonly database: string,
  ) {}

  in(collection: string): ReadonlyMap<string, unknown> {
    return this.store.state.documents.in(this.nameOf(collection));
  }

  save(effects: readonly DocumentEffect[]): Promise<void> {
    return this.store.write((transaction) => {
      for (const { collection, id, value } of effects) transaction.putDocument(this.nameOf(collection), id, value);
    });
  }

  private nameOf(collection: string): string {
    return isOfMachine(collection) ? collection : `${collection} on ${this.database}`;
  }
}
