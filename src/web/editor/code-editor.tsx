import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { javascript, typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { searchKeymap } from '@codemirror/search';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { effect, type ReadonlySignal, type Signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { lineOf } from '../sandbox/lines.ts';
import { completeTeam, hoverHelp } from './completions.ts';
import { problems, setRunError } from './problems.ts';
import { theme } from './theme.ts';

interface Props {
  readonly source: Signal<string>;
  readonly runError: ReadonlySignal<{ readonly message: string } | undefined>;
  onRun(): void;
}

function createEditor(parent: HTMLElement, { source, onRun }: Props): EditorView {
  const run = () => {
    onRun();
    return true;
  };
  return new EditorView({
    parent,
    doc: source.peek(),
    extensions: [
      problems,
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      javascript({ typescript: true }),
      typescriptLanguage.data.of({ autocomplete: completeTeam }),
      autocompletion({ icons: false }),
      hoverHelp,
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

export function CodeEditor(props: Props) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const editor = createEditor(holder.current as HTMLElement, props);
    // Text from elsewhere, such as a file, arrives as one edit that can be undone.
    const stopFollowingSource = effect(() => {
      const { doc } = editor.state;
      const insert = props.source.value;
      if (insert === doc.toString()) return;
      editor.dispatch({
        changes: { from: 0, to: doc.length, insert },
        annotations: isolateHistory.of('full'),
      });
    });
    const stopFollowingError = effect(() => {
      const message = props.runError.value?.message;
      const { doc } = editor.state;
      const line = message && lineOf(message);
      const reveal = line
        ? [EditorView.scrollIntoView(doc.line(Math.min(line, doc.lines)).from, { yMargin: 60 })]
        : [];
      editor.dispatch({ effects: [setRunError.of(message), ...reveal] });
    });
    return () => {
      stopFollowingSource();
      stopFollowingError();
      editor.destroy();
    };
  }, []);
  return <div ref={holder} class="code-editor" />;
}
