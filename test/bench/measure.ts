import type { Run } from './workload.ts';

export function percentile(samples: number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * fraction) - 1]!;
}

/** Repeats each worker's step back to back, all workers at once, and counts the steps. */
export async function saturate(seconds: number, workers: (() => Promise<unknown>)[]) {
  const start = performance.now();
  const deadline = start + seconds * 1000;
  let steps = 0;
  await Promise.all(
    workers.map(async (step) => {
      for (; performance.now() < deadline; steps++) await step();
    }),
  );
  return { steps, perSecond: steps / ((performance.now() - start) / 1000) };
}

/** Steps a second, after warming up. */
export async function rate(run: Run, workers: (() => Promise<unknown>)[]): Promise<number> {
  await saturate(run.warmupSeconds, workers);
  return (await saturate(run.seconds, workers)).perSecond;
}

/** What `take` returns, after warming up: for the run's length of time, and at least `minimum` times. */
export async function samples(run: Run, minimum: number, take: () => Promise<number>): Promise<number[]> {
  await saturate(run.warmupSeconds, [take]);
  const taken: number[] = [];
  const record = async () => taken.push(await take());
  await saturate(run.seconds, [record]);
  while (taken.length < minimum) await record();
  return taken;
}
