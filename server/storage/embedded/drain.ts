/**
 * Saves and removes a map's entries, oldest first, yielding after each. It handles at most as many as the map held at
 * the start, so it ends even if new entries keep arriving.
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
