import { ChangeSet } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeLineFormat, toEditorText } from '../../renderer/kit/editor/line-format.ts';
import { formatRestorer } from '../../renderer/kit/editor/restore-format.ts';

const textOf = (...units: string[]) =>
  fc.string({ unit: fc.constantFrom('a', 'b', ' ', '😀', ...units), maxLength: 40 });
const saved = fc.tuple(fc.constantFrom('', '\uFEFF'), textOf('\n', '\r\n', '\r')).map((parts) => parts.join(''));
const options = { seed: 1, numRuns: 2000 };

/** Selects all and types `edited`. */
function retype(original: string, edited: string) {
  const { length } = toEditorText(original);
  return formatRestorer(original)(edited, ChangeSet.of({ from: 0, to: length, insert: edited }, length));
}

test('edits at both ends of a large mixed file leave every line ending alone', () => {
  const original = 'a: 1\r\nb: 2\n'.repeat(200_000);
  const base = toEditorText(original);
  const edits = ChangeSet.of(
    [
      { from: 0, insert: 'x' },
      { from: base.length, insert: 'y' },
    ],
    base.length,
  );
  expect(formatRestorer(original)(`x${base}y`, edits) === `x${original}y`).toBe(true);
});

test('text that was not edited comes back byte for byte', () => {
  fc.assert(
    fc.property(saved, (text) => retype(text, toEditorText(text)) === text),
    options,
  );
});

test('whatever the edit, what is saved reads back as what the editor showed', () => {
  fc.assert(
    fc.property(saved, textOf('\n'), (text, edited) => toEditorText(retype(text, edited)) === edited),
    options,
  );
});

test.for([
  ['a\r\nb\r\n', 'a\nx\nb\n', 'a\r\nx\r\nb\r\n'],
  ['a\r\nb\nc\r\nd', 'a\nB\nc\nd', 'a\r\nB\nc\r\nd'],
  ['a\r\nb\nc\r\nd', 'a\nb\nc\nd\ne', 'a\r\nb\nc\r\nd\r\ne'],
  ['a\nb\r\nc\n', 'a\nc\n', 'a\nc\n'],
  ['a\r\nb\nc\r\nd\r\n', 'b\nc\nD\n', 'b\nc\r\nD\r\n'],
  ['\uFEFFa', 'za', '\uFEFFza'],
])('%j edited to %j is saved as %j', ([original, edited, expected]) => {
  expect(retype(original, edited)).toBe(expected);
});

test('the format is named with its commonest ending first', () => {
  expect(['a', 'a\r\n', '\uFEFFa\nb\r\nc\r\n'].map(describeLineFormat)).toEqual(['LF', 'CRLF', 'CRLF + LF, BOM']);
});
