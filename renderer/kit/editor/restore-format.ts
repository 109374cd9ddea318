import { Change } from '@codemirror/merge';
import type { ChangeDesc } from '@codemirror/state';
import { diffWithin } from './diff-text.ts';
import { lineFormatOf, toEditorText } from './line-format.ts';

/** What really differs within the edited ranges, so that undoing or retyping an edit leaves nothing. */
function differences(base: string, edited: string, edits: ChangeDesc): Change[] {
  const ranges: Change[] = [];
  edits.iterChangedRanges((...range) => ranges.push(new Change(...range)));
  return diffWithin(base, edited, ranges);
}

/** A lone CR that an edit brings next to an LF would fuse with it, and a line would be lost. */
function joinLines(pieces: string[]): string {
  const filled = pieces.filter((piece) => piece !== '');
  return filled
    .map((piece, index) => (piece.endsWith('\r') && filled[index + 1]?.startsWith('\n') ? `${piece}\n` : piece))
    .join('');
}

/**
 * Returns the way back from the editor's text to the format of `original`. A line break that survives the edit
 * keeps its own ending, and a new one takes the commonest. `edits` is all that was done since `original`.
 */
export function formatRestorer(original: string): (edited: string, edits: ChangeDesc) => string {
  const { bom, endings } = lineFormatOf(original);
  const usual = endings[0] ?? '\n';
  const asNew = (text: string): string => (usual === '\n' ? text : text.replaceAll('\n', usual));
  if (endings.length === 1) return (edited) => bom + asNew(edited);

  const base = toEditorText(original);
  const ownEndings = original.match(/\r\n?|\n/g) ?? [];
  return (edited, edits) => {
    let line = 0;
    let position = 0;
    const keepUntil = (end: number): string =>
      base.slice(position, end).replace(/\n/g, () => ownEndings[line++] ?? usual);
    const pieces: string[] = [bom];
    for (const { fromA, toA, fromB, toB } of differences(base, edited, edits)) {
      pieces.push(keepUntil(fromA), asNew(edited.slice(fromB, toB)));
      line += base.slice(fromA, toA).split('\n').length - 1;
      position = toA;
    }
    return joinLines([...pieces, keepUntil(base.length)]);
  };
}
