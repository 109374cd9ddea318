/**
 * Saves and removes a map's entries, oldest first, one for each step. It takes no more than were there at its start,
 * so it ends however fast new ones come.
 */
export function* drain<Key, Value>(unsaved: Map<Key, Value>, save: (value: Value, key: Key) => void): Generator<void> {
  let left = unsaved.size;
  for (const [key, value] of unsaved) {
    if (left-- === 0) return;
    save(value, key);
    unsaved.delete(key);
    yield;
  }
}

export function finish(steps: Iterator<void>): void {
  while (!steps.next().done);
}
