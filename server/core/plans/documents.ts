import { hash } from 'node:crypto';
import type { MessageValue } from '../../model/messages/message.ts';
import type { Store } from '../../storage/embedded/store.ts';
import type { Collection } from '../collection.ts';
import type { Medium } from './plan.ts';

/** Short, and different for JSON values that differ. Empty for none. */
export function fingerprintJson(value: unknown): string {
  return value === undefined ? '' : hash('sha256', JSON.stringify(value), 'base64url').slice(0, 22);
}

/** A collection's values as the targets of a plan, by id. */
export function documentMedium<Value>(
  store: Store,
  collection: Collection<Value>,
  name: (id: string) => MessageValue,
): Medium<string, Value> {
  return {
    kind: collection.name,
    atomic: true,
    name,
    fingerprint: fingerprintJson,
    open: (use) =>
      store.writeInSlices((transaction) =>
        use({
          read: (id) => collection.read(transaction, id),
          write: ({ target, wanted }) => (collection.write(transaction, target, wanted), wanted),
        }),
      ),
  };
}
