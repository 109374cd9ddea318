import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tasks } from '../../renderer/kit/editor/analysis-tasks.ts';
import { mergeTexts, resolveConflict } from '../../renderer/kit/editor/merge-texts.ts';

test('a merge where one side changed nothing is the other side, byte for byte', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '\r', '\uFEFF'), maxLength: 30 });
  const property = fc.property(text, text, (base, edited) => {
    expect([mergeTexts(base, edited, base).join(''), mergeTexts(base, base, edited).join('')]).toEqual([
      edited,
      edited,
    ]);
  });
  fc.assert(property, { seed: 7 });
});

test('keeping both sides of a conflict on an unended last line gives two lines', () => {
  const conflict = { mine: 'b=2', theirs: 'b=3' };
  expect(mergeTexts('a=1\r\nb=1', 'a=1\r\nb=2', 'a=1\r\nb=3')).toEqual(['a=1\r\n', conflict]);
  expect(resolveConflict(conflict, 'both', '\r\n')).toBe('b=3\r\nb=2');
});

test('a changed key is not hidden by the same key in a later document', () => {
  expect(tasks.keyChanges('a: 1\n---\na: 2\n', 'a: 9\n---\na: 2\n', 'yaml')).toEqual([
    { key: 'a', change: 'changed', before: '1', after: '9' },
  ]);
  expect(tasks.keyChanges('a: 1', 'a: [', 'yaml')).toBeUndefined();
});
