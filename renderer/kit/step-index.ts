/** Where a navigation key leads from `current` in a list of `count` items, or undefined for any other key. */
export function stepIndex(key: string, current: number, count: number, axis: 'x' | 'y' = 'y'): number | undefined {
  const [back, forward] = axis === 'x' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  const target = { [back]: current - 1, [forward]: current + 1, Home: 0, End: count - 1 }[key];
  return target === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, target));
}
