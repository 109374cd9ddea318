import { setImmediate as nextTurn } from 'node:timers/promises';

const sliceMs = 3;

/** Goes through many items, pausing often enough that clients keep being answered. Returns the time spent working. */
export async function inSlices<Item>(items: Iterable<Item>, work?: (item: Item) => void): Promise<number> {
  let busyMs = 0;
  let sliceStart = performance.now();
  for (const item of items) {
    work?.(item);
    const elapsed = performance.now() - sliceStart;
    if (elapsed < sliceMs) continue;
    busyMs += elapsed;
    await nextTurn();
    sliceStart = performance.now();
  }
  return busyMs + performance.now() - sliceStart;
}
