/** Long loops pause every few milliseconds, so that clients keep being answered. */
import { setImmediate as nextTurn } from 'node:timers/promises';

const sliceMs = 3;

/** The clock of one long job. For a loop that awaits or ends early: `if (slices.due) await slices.pause();` */
export class Slices {
  private sliceStart = performance.now();
  private earlierMs = 0;

  get due(): boolean {
    return performance.now() - this.sliceStart >= sliceMs;
  }

  get busyMs(): number {
    return this.earlierMs + performance.now() - this.sliceStart;
  }

  async pause(): Promise<void> {
    this.earlierMs = this.busyMs;
    await nextTurn();
    this.sliceStart = performance.now();
  }
}

/** Returns the time spent working. */
export async function inSlices<Item>(items: Iterable<Item>, work?: (item: Item) => void): Promise<number> {
  const slices = new Slices();
  for (const item of items) {
    work?.(item);
    if (slices.due) await slices.pause();
  }
  return slices.busyMs;
}

export async function mapInSlices<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  await inSlices(items, (item) => results.push(work(item)));
  return results;
}
