import type { Storage } from '../storage/storage.ts';
import type { Transaction } from '../storage/transaction.ts';

export type { Transaction };

/**
 * JSON values by id, all held in memory and saved as durably as configs. The name and the shape of the values
 * are part of the storage format.
 */
export class Collection<Value> {
  constructor(
    private readonly store: Storage,
    readonly name: string,
  ) {}

  all(): ReadonlyMap<string, Value> {
    return this.store.state.documents.in(this.name) as ReadonlyMap<string, Value>;
  }

  get(id: string): Value | undefined {
    return this.all().get(id);
  }

  /** Replaces a value with no other write in between; `undefined` deletes it. Resolves once on disk. */
  update<Next extends Value | undefined>(id: string, change: (current: Value | undefined) => Next): Promise<Next> {
    return this.store.write((transaction) => {
      const next = change(this.read(transaction, id));
      this.write(transaction, id, next);
      return next;
    });
  }

  /** `read` and `write` work inside `Core.transaction`, for changes that must be saved together. */
  read(transaction: Transaction, id: string): Value | undefined {
    return transaction.document(this.name, id) as Value | undefined;
  }

  write(transaction: Transaction, id: string, value: Value | undefined): void {
    transaction.putDocument(this.name, id, value);
  }

  /** Runs after a change is saved and before it is acknowledged. */
  onChange(listener: (id: string, value: Value | undefined) => void): void {
    this.store.onCommit(({ effect }) => {
      if (effect.op === 'document' && effect.collection === this.name) listener(effect.id, this.get(effect.id));
    });
  }
}
