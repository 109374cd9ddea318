import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diffText } from '../../renderer/kit/editor/diff-text.ts';

test('applying the changes to one text gives the other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '😀', '\n'), maxLength: 40 });
  const apply = (a: string, b: string) =>
    diffText(a, b).reduceRight(
      (result, { fromA, toA, fromB, toB }) => result.slice(0, fromA) + b.slice(fromB, toB) + result.slice(toA),
      a,
    );
  fc.assert(
    fc.property(text, text, (a, b) => apply(a, b) === b),
    { seed: 1, numRuns: 2000 },
  );
});

test('scattered edits of a large text stay apart', () => {
  // A stopped clock, so that a busy machine does not run into the time limit.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const before = Array.from({ length: 30_000 }, (_, index) => `key${index}: some value\n`).join('');
  const after = before.replace(/^key(\d+000):/gm, 'Key$1:');
  expect(diffText(before, after).map(({ fromB, toB }) => after.slice(fromB, toB))).toEqual(Array(29).fill('K'));
});
