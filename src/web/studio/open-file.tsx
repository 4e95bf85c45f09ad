import { isReplayScript } from '../../formats/embedded-replay.ts';
import { MAX_REPLAY_BYTES } from '../../formats/replay.ts';
import { type EditorSource, LANGUAGE_IDS, STUDIO_LANGUAGES } from '../sandbox/languages.ts';
import { FileButton } from '../ui/file-button.tsx';
import { useFileDrop } from '../ui/file-drop.ts';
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
  const openFirst = ([file]: Iterable<File>) => file && openFile(studio, file);
  const isDragging = useFileDrop(({ files }) => openFirst(files));
  return (
    <>
      <FileButton label="Open a file" takes="file" look="quiet" onPick={openFirst} />
      {isDragging && <div class="drop-zone">Drop a replay, or a team in TypeScript or Python</div>}
    </>
  );
}
