import { StateField, Transaction, type Extension } from '@codemirror/state';
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view';
import { findSecrets, mask, mergeSpans, type Span } from '../../server/formats/secrets.ts';

/** Characters on either side of an edit, so that typing in a large config stays quick. */
const RESCANNED = 30_000;

class Dots extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { className: 'cm-secret', textContent: mask });
  }
}

const hidden = Decoration.replace({ widget: new Dots() });
const hide = (spans: readonly Span[]): DecorationSet =>
  Decoration.set(spans.map(({ from, to }) => hidden.range(from, to)));

/** Draws dots in place of secrets. The document, and so what is copied or published, keeps them. */
export const editorMask: Extension = StateField.define<DecorationSet>({
  create: ({ doc }) => hide(findSecrets(doc.toString())),
  update(before, change) {
    if (!change.docChanged) return before;
    const { newDoc, changes } = change;
    if (change.annotation(Transaction.remote)) return hide(findSecrets(newDoc.toString()));
    // What was hidden stays hidden, so a slip of the finger in a key's name does not uncover its value.
    const spans: Span[] = [];
    before.map(changes).between(0, newDoc.length, (from, to) => void spans.push({ from, to }));
    let [first, last] = [newDoc.length, 0];
    changes.iterChangedRanges((_fromA, _toA, from, to) => ([first, last] = [Math.min(first, from), to]));
    const start = newDoc.lineAt(Math.max(0, first - RESCANNED)).from;
    const end = newDoc.lineAt(Math.min(newDoc.length, last + RESCANNED)).to;
    for (const { from, to } of findSecrets(newDoc.sliceString(start, end)))
      spans.push({ from: start + from, to: start + to });
    return hide(mergeSpans(spans));
  },
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
