import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (token: string, percent: number): string => `color-mix(in srgb, var(--${token}) ${percent}%, transparent)`;
const control = { border: '1px solid var(--border-strong)', borderRadius: 'var(--radius)', fontSize: 'var(--text-sm)' };

const layout = EditorView.theme({
  '&': { flex: '1 1 auto', minHeight: 0, fontSize: 'var(--editor-font-size, 12.5px)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { flex: '1 1 auto', fontFamily: 'var(--font-mono)', fontVariantLigatures: 'none', lineHeight: 1.65 },
  '.cm-content': { padding: '10px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 16px 0 var(--editor-inset, 6px)' },
  '.cm-cursor': { borderLeftColor: 'var(--text)' },
  '.cm-gutters': { border: 'none', background: 'var(--bg)', color: 'var(--text-muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', padding: '0 8px' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter': { background: tint('text', 4) },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: tint('accent', 22),
  },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { background: tint('accent', 12) },
  '.cm-searchMatch': { background: tint('warn', 22) },
  '.cm-placeholder, .cm-specialChar': { color: 'var(--text-muted)' },
  '.cm-panels': { zIndex: 1, borderColor: 'var(--border)', background: 'var(--bg-subtle)', color: 'var(--text)' },
  '.cm-textfield': { ...control, background: 'var(--bg)' },
  '.cm-button, .cm-button:active': { ...control, background: 'var(--bg-raised)' },
  '.cm-tooltip': { ...control, background: 'var(--bg-raised)', boxShadow: 'var(--shadow)' },
  '.cm-gutter-lint': { width: '12px' },
  '.cm-gutter-lint .cm-gutterElement': { padding: '5px 0 0' },
  '.cm-lint-marker': { width: '10px', height: '10px' },
  '.cm-diagnostic': { maxWidth: '480px', padding: '6px 10px', fontFamily: 'var(--font)' },
  '.cm-diagnostic-error': { borderLeft: '3px solid var(--danger)' },
  '.cm-diagnostic-warning': { borderLeft: '3px solid var(--warn)' },
  '&.cm-merge-a .cm-changedLine, .cm-deletedChunk': { background: 'var(--danger-soft)' },
  '&.cm-merge-b .cm-changedLine': { background: 'var(--ok-soft)' },
  '&.cm-merge-a .cm-changedText, &.cm-merge-b .cm-deletedChunk .cm-deletedText': { background: tint('danger', 12) },
  '&.cm-merge-b .cm-changedText': { background: tint('ok', 12) },
  '.cm-deletedChunk': { paddingLeft: 'var(--editor-inset, 6px)' },
  '.cm-changeGutter': { width: '14px', textAlign: 'center' },
  '&.cm-merge-a .cm-changedLineGutter, &.cm-merge-b .cm-changedLineGutter, &.cm-merge-b .cm-deletedLineGutter': {
    background: 'none',
  },
  '&.cm-merge-a .cm-changedLineGutter::before, .cm-deletedLineGutter::before': {
    content: '"−"',
    color: 'var(--danger)',
  },
  '&.cm-merge-b .cm-changedLineGutter::before': { content: '"+"', color: 'var(--ok)' },
  // CodeMirror's own ornament is a character that many systems have no font for.
  '.cm-collapsedLines:before, .cm-collapsedLines:after': { content: 'none' },
  '.cm-collapsedLines': { background: 'var(--bg-subtle)', color: 'var(--text-muted)', fontFamily: 'var(--font)' },
});

const colours = HighlightStyle.define([
  {
    tag: [tags.propertyName, tags.definition(tags.variableName), tags.tagName, tags.heading],
    color: 'var(--code-key)',
  },
  { tag: [tags.string, tags.attributeValue, tags.quote], color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.attributeName], color: 'var(--code-literal)' },
  { tag: [tags.keyword, tags.typeName, tags.labelName], color: 'var(--code-keyword)' },
  { tag: [tags.comment, tags.meta, tags.punctuation], color: 'var(--text-muted)' },
]);

export const theme: Extension = [layout, syntaxHighlighting(colours)];
