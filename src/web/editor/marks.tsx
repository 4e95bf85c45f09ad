// Problems on their lines, and in a list for those who cannot hover over a line.
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Line } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { RefObject } from 'preact';
import { lineOf, withoutPlace } from '../sandbox/lines.ts';
import type { Problems } from './problems.ts';

function lineNamedIn({ state: { doc } }: EditorView, message: string | undefined): Line | undefined {
  const number = message && lineOf(message);
  return number ? doc.line(Math.min(number, doc.lines)) : undefined;
}

const firstWordOf = ({ to, text }: Line) => to - text.trimStart().length;

/** It waits a moment, because an edit clears the problems, and the editor takes no change during another. */
export function markProblems(editor: EditorView, messages: readonly string[]): void {
  queueMicrotask(() => {
    const diagnostics = messages.flatMap((message): Diagnostic[] => {
      const line = lineNamedIn(editor, message);
      if (!line) return [];
      return [{ from: firstWordOf(line), to: line.to, severity: 'error', message: withoutPlace(message) }];
    });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  });
}

export function revealLineOf(editor: EditorView, message: string | undefined): void {
  queueMicrotask(() => {
    const line = lineNamedIn(editor, message);
    if (line) editor.dispatch({ effects: EditorView.scrollIntoView(line.from, { yMargin: 60 }) });
  });
}

export function ProblemList({
  problems,
  editor,
}: {
  problems: Problems;
  editor: RefObject<EditorView | null>;
}) {
  function goTo(message: string): void {
    const line = editor.current && lineNamedIn(editor.current, message);
    if (!line) return;
    editor.current?.dispatch({ selection: { anchor: firstWordOf(line) }, scrollIntoView: true });
    editor.current?.focus();
  }
  return (
    <ul class="problems" aria-label="Problems" aria-busy={problems.checking.value}>
      {problems.all.value.map((message, index) => (
        <li key={index}>
          <button type="button" onClick={() => goTo(message)}>
            {lineOf(message) && <b>{`Line ${lineOf(message)}: `}</b>}
            {withoutPlace(message).split('\n')[0]}
          </button>
        </li>
      ))}
    </ul>
  );
}
