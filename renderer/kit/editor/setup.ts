import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
} from '@codemirror/view';
import { computedAsync } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import { t } from '../messages.ts';
import { loadLanguage } from './languages.ts';
import { sharedEditorExtensions } from './shared-extensions.ts';
import { theme } from './theme.ts';

const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';
const viewing = [
  EditorView.cspNonce.of(nonce),
  theme,
  highlightSpecialChars(),
  search({ top: true }),
  keymap.of(searchKeymap),
];

export const editing: Extension = [
  history(),
  drawSelection(),
  indentOnInput(),
  bracketMatching(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSelectionMatches(),
  EditorState.allowMultipleSelections.of(true),
  keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
];

export const readOnly = EditorState.readOnly.of(true);

export function labelled(label: string): Extension {
  return EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
}

/** What editors and diffs have in common. It changes with the syntax and with the console's language. */
export function useViewing(syntax: () => string | undefined): ComputedRef<Extension> {
  // A grammar cannot be fetched while the server is stopped, and the text is still readable without it.
  const highlighting = computedAsync(() => loadLanguage(syntax() ?? 'text').catch(() => []), []);
  return computed(() => [
    viewing,
    highlighting.value,
    sharedEditorExtensions.value ?? [],
    EditorState.phrases.of({
      Find: t('search.find'),
      Replace: t('search.replace'),
      replace: t('search.replace'),
      'replace all': t('search.replaceAll'),
      next: t('search.next'),
      previous: t('search.previous'),
      all: t('search.all'),
      'match case': t('search.case'),
      regexp: t('search.regexp'),
      'by word': t('search.word'),
      close: t('close'),
      '$ unchanged lines': t('unchangedLines'),
    }),
  ]);
}
