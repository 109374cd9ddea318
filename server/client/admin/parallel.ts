import pMap from 'p-map';
import type { OnProgress } from './model.ts';

/** Enough to hide a slow link, and few enough to leave a team's server its database connections. */
const concurrentReads = 8;

/** Makes one request per item, a few at a time. Results keep their order; the first failure ends it. */
export function inParallel<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  onProgress?: OnProgress,
  concurrency = concurrentReads,
): Promise<Result[]> {
  let done = 0;
  const step = async (item: Item): Promise<Result> => {
    const result = await work(item);
    onProgress?.(++done, items.length);
    return result;
  };
  return pMap(items, step, { concurrency });
}

/** For writes: a standalone Nacos fails concurrent ones now and then, on a lock in its embedded database. */
export function oneByOne<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  onProgress?: OnProgress,
): Promise<Result[]> {
  return inParallel(items, work, onProgress, 1);
}
