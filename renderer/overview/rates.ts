export const SAMPLE_COUNT = 60;

/** Per-second rates between samples of a counter, padded on the left. A counter that falls marks a restart. */
export function ratesOf(samples: readonly { at: number; total: number }[]): number[] {
  const rates = samples.slice(1).map(({ at, total }, index) => {
    const earlier = samples[index] ?? { at, total };
    return at > earlier.at ? (Math.max(0, total - earlier.total) * 1000) / (at - earlier.at) : 0;
  });
  return [...Array<number>(SAMPLE_COUNT).fill(0), ...rates].slice(-SAMPLE_COUNT);
}
