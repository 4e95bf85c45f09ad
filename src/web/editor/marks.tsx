// Problems on their lines, and in a list for those who cannot hover over a line.
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Line } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { RefObject } from 'preact';
import { describeFailure, type Failure } from '../../game/fault.ts';
import type { Problems } from './problems.ts';

function lineNamedIn({ state: { doc } }: EditorView, failure: Failure | undefined): Line | undefined {
  const number = failure?.line;
  return number ? doc.line(Math.min(number, doc.lines)) : undefined;
}

const withoutPlace = (failure: Failure) =>
  describeFailure({ ...failure, file: undefined, line: undefined, column: undefined });

const firstWordOf = ({ to, text }: Line) => to - text.trimStart().length;

/** It waits a moment, because an edit clears the problems, and the editor takes no change during another. */
export function markProblems(editor: EditorView, failures: readonly Failure[]): void {
  queueMicrotask(() => {
    const diagnostics = failures.flatMap((failure): Diagnostic[] => {
      const line = lineNamedIn(editor, failure);
      if (!line) return [];
      return [{ from: firstWordOf(line), to: line.to, severity: 'error', message: withoutPlace(failure) }];
    });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  });
}

export function revealLineOf(editor: EditorView, failure: Failure | undefined): void {
  queueMicrotask(() => {
    const line = lineNamedIn(editor, failure);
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
  function goTo(failure: Failure): void {
    const line = editor.current && lineNamedIn(editor.current, failure);
    if (!line) return;
    editor.current?.dispatch({ selection: { anchor: firstWordOf(line) }, scrollIntoView: true });
    editor.current?.focus();
  }
  return (
    <ul class="bare-list problems" aria-label="Problems" aria-busy={problems.checking.value}>
      {problems.all.value.map((failure, index) => (
        <li key={index}>
          <button type="button" onClick={() => goTo(failure)}>
            {failure.line && <b>{`Line ${failure.line}: `}</b>}
            {withoutPlace(failure).split('\n')[0]}
          </button>
        </li>
      ))}
    </ul>
  );
}
