/** Upper bounds. They are the same for every push, so that two histograms can be compared by eye. */
const boundsMs = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 30_000];

export interface Latency {
  readonly medianMs: number;
  readonly p99Ms: number;
  readonly maxMs: number;
  /** The last one has no upper bound. */
  readonly buckets: { readonly fromMs: number; readonly toMs: number | undefined; readonly count: number }[];
}

export function latencyOf(timesMs: readonly number[]): Latency | undefined {
  if (timesMs.length === 0) return undefined;
  const sorted = Float64Array.from(timesMs).sort();
  const rank = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  let counted = 0;
  const buckets = [0, ...boundsMs].map((fromMs, index) => {
    const toMs = boundsMs[index];
    const before = counted;
    while ((sorted[counted] ?? Infinity) < (toMs ?? Infinity)) counted++;
    return { fromMs, toMs, count: counted - before };
  });
  return { medianMs: rank(0.5), p99Ms: rank(0.99), maxMs: rank(1), buckets };
}
