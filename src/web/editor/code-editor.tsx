import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintGutter } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type TransactionSpec } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { effect, type ReadonlySignal, type Signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { LANGUAGE_IDS, type StudioLanguage } from '../sandbox/languages.ts';
import { markProblems, ProblemList, revealLineOf } from './marks.tsx';
import type { Problems } from './problems.ts';
import { pythonSupport } from './python.ts';
import { theme } from './theme.ts';
import { typescriptSupport } from './typescript.ts';

interface Props {
  readonly texts: Readonly<Record<StudioLanguage, Signal<string>>>;
  readonly language: ReadonlySignal<StudioLanguage>;
  readonly problems: Problems;
  onRun(): void;
}

function createState(language: StudioLanguage, { texts, onRun }: Props): EditorState {
  const source = texts[language];
  const run = () => {
    onRun();
    return true;
  };
  return EditorState.create({
    doc: source.peek(),
    extensions: [
      language === 'python' ? pythonSupport : typescriptSupport,
      lintGutter(),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      autocompletion({ icons: false }),
      theme,
      keymap.of([
        { key: 'Mod-Enter', run },
        { key: 'Mod-s', run },
        { key: 'Tab', run: acceptCompletion },
        indentWithTab,
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        'aria-label': 'Your team. Press Escape and then Tab to leave the editor.',
      }),
      // A dropped file is the page's to open, and is not text to insert.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) source.value = state.doc.toString();
      }),
    ],
  });
}

/** Text from elsewhere, such as a file, arrives as one edit that can be undone. */
function editTo({ doc }: EditorState, insert: string): TransactionSpec {
  if (insert === doc.toString()) return {};
  return { changes: { from: 0, to: doc.length, insert }, annotations: isolateHistory.of('full') };
}

export function CodeEditor(props: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  useLayoutEffect(() => {
    let shown = props.language.peek();
    // Each language keeps its own selection and history, also while the other is on show.
    const states = new Map(LANGUAGE_IDS.map((id) => [id, createState(id, props)]));
    const editor = new EditorView({ parent: holder.current as HTMLElement, state: states.get(shown) });
    const stopFollowingSource = effect(() => {
      const language = props.language.value;
      states.set(shown, editor.state);
      for (const [id, state] of states) {
        const edit = editTo(state, props.texts[id].value);
        if (!edit.changes) continue;
        if (id === shown) editor.dispatch(edit);
        states.set(id, id === shown ? editor.state : state.update(edit).state);
      }
      if (language !== shown) editor.setState(states.get(language) as EditorState);
      shown = language;
    });
    const stops = [
      stopFollowingSource,
      effect(() => markProblems(editor, props.problems.all.value)),
      effect(() => revealLineOf(editor, props.problems.ofLastRun.value)),
    ];
    view.current = editor;
    return () => {
      for (const stop of stops) stop();
      editor.destroy();
    };
  }, []);
  return (
    <>
      <div ref={holder} class="code-editor" />
      <ProblemList problems={props.problems} editor={view} />
    </>
  );
}
