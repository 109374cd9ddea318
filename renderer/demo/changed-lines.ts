import type { Extension } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';

const changed = Decoration.line({ class: 'changed-line' });

/** Marks the lines that `earlier` does not have, so that the room sees what a step did. */
export function linesChangedSince(earlier: string): Extension {
  const known = new Set(earlier.split(/\r?\n/));
  return EditorView.decorations.compute(['doc'], ({ doc }) => {
    const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
    return Decoration.set(lines.filter(({ text }) => text && !known.has(text)).map(({ from }) => changed.range(from)));
  });
}
