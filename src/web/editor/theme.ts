import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: 'light-dark(#8a3ab9, #d4a5ff)' },
  { tag: tags.string, color: 'light-dark(#17714a, #7fe0a9)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'light-dark(#a34d00, #ffbb70)' },
  { tag: [tags.typeName, tags.className], color: 'light-dark(#0b6f7c, #6fd6e3)' },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName)],
    color: 'light-dark(#1f56c9, #8ec5ff)',
  },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
]);

const chrome = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '1.6' },
  '.cm-content': { caretColor: 'var(--text)' },
  // A wrapped line goes on further in than most code is indented.
  '.cm-line': { paddingLeft: 'calc(6px + 10ch)', textIndent: '-10ch' },
  '[data-language=python] .cm-line': { paddingLeft: 'calc(6px + 14ch)', textIndent: '-14ch' },
  '.cm-gutters': { border: 'none', background: 'var(--card)', color: 'var(--faint)' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '&.cm-focused .cm-activeLine': { background: 'color-mix(in srgb, var(--text) 5%, transparent)' },
  '.cm-lintRange-error': { backgroundColor: 'color-mix(in srgb, var(--bad) 16%, transparent)' },
  '.cm-tooltip, .cm-panels': {
    border: '1px solid var(--line)',
    background: 'var(--card)',
    color: 'var(--text)',
  },
  '.cm-tooltip': { borderRadius: '6px', boxShadow: '0 6px 20px #0003' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', maxWidth: 'min(380px, 90vw)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-wash)', color: 'var(--text)' },
  '.cm-completionDetail': { marginLeft: '0', color: 'var(--faint)', fontStyle: 'normal' },
  '.cm-button, .cm-textfield': { border: '1px solid var(--line)', background: 'var(--well)' },
});

export const theme = [chrome, syntaxHighlighting(colors)];
