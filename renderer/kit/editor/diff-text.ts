import { Change, diff } from '@codemirror/merge';
import { diffLines } from 'diff';

const LIMITS = { scanLimit: 5000, timeout: 300 };

function shifted(changes: readonly Change[], startA: number, startB: number): Change[] {
  return changes.map(
    ({ fromA, toA, fromB, toB }) => new Change(startA + fromA, startA + toA, startB + fromB, startB + toB),
  );
}

/** Compares only within the given ranges of the two texts. */
export function diffWithin(a: string, b: string, ranges: readonly Change[], compare = diffText): Change[] {
  return ranges.flatMap(({ fromA, toA, fromB, toB }) =>
    shifted(compare(a.slice(fromA, toA), b.slice(fromB, toB)), fromA, fromB),
  );
}

function changedLines(a: string, b: string): Change[] {
  const parts = diffLines(a, b, { timeout: LIMITS.timeout });
  if (!parts) return [new Change(0, a.length, 0, b.length)];
  const ranges: Change[] = [];
  let [atA, atB] = [0, 0];
  for (const { added, removed, value } of parts) {
    const [toA, toB] = [atA + (added ? 0 : value.length), atB + (removed ? 0 : value.length)];
    if (added || removed) {
      const start = ranges.at(-1)?.toA === atA ? ranges.pop() : undefined;
      ranges.push(new Change(start?.fromA ?? atA, toA, start?.fromB ?? atB, toB));
    }
    [atA, atB] = [toA, toB];
  }
  return ranges;
}

/** Lines first, then characters. CodeMirror alone calls all between a large file's first and last edit one change. */
export function diffText(a: string, b: string): readonly Change[] {
  return diffWithin(a, b, changedLines(a, b), (linesA, linesB) => diff(linesA, linesB, LIMITS));
}
