// Errors on their lines: those of the text as it is typed, and the one that the last run ended with.
import { type Diagnostic, linter, lintGutter } from '@codemirror/lint';
import { type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import { lineOf } from '../sandbox/lines.ts';

export const setRunError = StateEffect.define<string | undefined>();

/** An edit makes the last run's line numbers stale, so it clears the error. */
const runError = StateField.define<string | undefined>({
  create: () => undefined,
  update(message, { effects, docChanged }) {
    const effect = effects.findLast((effect) => effect.is(setRunError));
    if (effect) return effect.value;
    return docChanged ? undefined : message;
  },
});

function diagnose(state: EditorState, message: string | undefined): Diagnostic[] {
  const number = message && lineOf(message);
  if (!number) return [];
  const { from, to, text } = state.doc.line(Math.min(number, state.doc.lines));
  const indent = text.length - text.trimStart().length;
  return [{ from: from + indent, to, severity: 'error', message }];
}

export const problems = (
  syntaxError: (source: string) => string | undefined | Promise<string | undefined>,
): Extension => [
  runError,
  lintGutter(),
  linter(
    async ({ state }) => diagnose(state, (await syntaxError(state.doc.toString())) ?? state.field(runError)),
    {
      delay: 400,
      needsRefresh: ({ startState, state }) => startState.field(runError) !== state.field(runError),
    },
  ),
];
