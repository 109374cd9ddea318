import { StateField, Transaction, type Extension } from '@codemirror/state';
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view';
import { findSecrets, mask, mergeSpans, type Span } from '../../server/formats/secrets.ts';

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
    const spans = findSecrets(change.newDoc.toString());
    // A slip of the finger in a key's name must not uncover its value.
    if (!change.annotation(Transaction.remote)) {
      before.map(change.changes).between(0, change.newDoc.length, (from, to) => void spans.push({ from, to }));
    }
    return hide(mergeSpans(spans));
  },
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
