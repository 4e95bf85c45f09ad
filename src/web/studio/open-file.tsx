import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isReplayScript } from '../../formats/embedded-replay.ts';
import { MAX_REPLAY_BYTES } from '../../formats/replay.ts';
import { type EditorSource, LANGUAGE_IDS, STUDIO_LANGUAGES } from '../sandbox/languages.ts';
import { Button } from '../ui/button.tsx';
import type { Studio } from './state.ts';

const MAX_TEAM_BYTES = 1_000_000;
/** Only the command line runs these. */
const OTHER_LANGUAGES = {
  C: /\.[ch]$/i,
  'C++': /\.(cpp|cc|cxx|hpp)$/i,
  Tcl: /\.tcl$/i,
  WebAssembly: /\.wasm$/i,
};

async function textOf(file: File, mostBytes: number): Promise<string> {
  if (file.size > mostBytes) throw new Error(`it is larger than ${mostBytes / 1e6} MB`);
  return file.text();
}

/** Asks first if that would replace work. */
export function replaceDraft(studio: Studio, { language, text }: EditorSource, name: string): void {
  const draft = studio.draft.texts[language];
  const hasWork = draft.value !== STARTER_TEAMS[language] && draft.value !== text;
  if (hasWork && !confirm(`Replace your ${STUDIO_LANGUAGES[language].name} team in the editor with ${name}?`))
    return;
  studio.draft.replace({ language, text }, name);
  studio.forgetEditorValues();
  studio.writeIn(language);
}

async function openFile(studio: Studio, file: File): Promise<void> {
  const language = LANGUAGE_IDS.find((id) => STUDIO_LANGUAGES[id].opens.test(file.name));
  const [other] = Object.entries(OTHER_LANGUAGES).find(([, ending]) => ending.test(file.name)) ?? [];
  try {
    if (other)
      throw new Error(
        `It is a team in ${other}, and the editor takes TypeScript and Python. To watch it, run: gridsoccer studio ${file.name}`,
      );
    // A tournament's site keeps each of its games in a script.
    if (!language || isReplayScript(await file.slice(0, 100).text()))
      studio.openReplayFile(file.name, () => textOf(file, MAX_REPLAY_BYTES));
    else replaceDraft(studio, { language, text: await textOf(file, MAX_TEAM_BYTES) }, file.name);
  } catch (error) {
    studio.complain(`Cannot open ${file.name}`, error as Error);
  }
}

/** Opens a replay or a team, from the button or from a drop anywhere on the page. */
export function OpenFile({ studio }: { studio: Studio }) {
  const input = useRef<HTMLInputElement>(null);
  const dragging = useSignal(false);

  useLayoutEffect(() => {
    const listening = new AbortController();
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      dragging.value = event.type === 'dragover';
      const [file] = event.dataTransfer.files;
      if (event.type === 'drop' && file) openFile(studio, file);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, [studio]);

  function onPicked({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const file = currentTarget.files?.[0];
    if (file) openFile(studio, file);
    // So that the same file can be picked again.
    currentTarget.value = '';
  }

  return (
    <>
      <Button icon="open" label="Open a file" look="quiet" onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={onPicked} />
      {dragging.value && <div class="drop-zone">Drop a replay, or a team in TypeScript or Python</div>}
    </>
  );
}
