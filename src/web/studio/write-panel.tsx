import { isBuiltIn } from '../../pack/built-in.ts';
import { CodeEditor } from '../editor/code-editor.tsx';
import { LANGUAGE_IDS, STUDIO_LANGUAGES, type StudioLanguage } from '../sandbox/languages.ts';
import { Button } from '../ui/button.tsx';
import { ComparisonCard } from './comparison-card.tsx';
import { downloadTeam } from './download-team.ts';
import { replaceDraft } from './open-file.tsx';
import { PythonNotes } from './python-notes.tsx';
import type { Studio } from './state.ts';

function LanguagePicker({ studio }: { studio: Studio }) {
  return (
    <select
      aria-label="Language"
      value={studio.draft.language.value}
      onChange={(event) => studio.writeIn(event.currentTarget.value as StudioLanguage)}
    >
      {LANGUAGE_IDS.map((id) => (
        <option key={id} value={id}>
          {STUDIO_LANGUAGES[id].name}
        </option>
      ))}
    </select>
  );
}

/** A phone has no Ctrl-Z. */
function UndoReplacement({ studio }: { studio: Studio }) {
  const { replacement, texts, language } = studio.draft;
  if (!replacement.value) return null;
  const { before, name } = replacement.value;
  function undo(): void {
    texts[language.value].value = before;
    studio.forgetEditorValues();
    studio.runMine();
  }
  return (
    <p class="row apart replaced" role="status">
      <span>{`Your ${STUDIO_LANGUAGES[language.value].name} team was replaced with ${name}.`}</span>
      <Button label="Undo" onClick={undo} />
    </p>
  );
}

export function WritePanel({ studio }: { studio: Studio }) {
  const { texts, stored } = studio.draft;
  const language = studio.draft.language.value;
  function runAndWatch() {
    studio.runMine();
    // On a narrow screen the game is below the editor.
    const game = document.querySelector('.game-side');
    if (game && game.getBoundingClientRect().top > innerHeight / 2) game.scrollIntoView();
  }
  function compare() {
    // With only a replay or built-in teams on show, it is the editor's team that is meant.
    if (studio.replay.value || isBuiltIn(studio.fixture.value[studio.subject.value])) studio.runMine();
    studio.compare();
  }
  return (
    <section class="write-panel card" aria-label="Write a team">
      <header class="row wrap">
        <Button icon="play" label="Run" shortcut="Ctrl Enter" look="primary" onClick={runAndWatch} />
        <Button icon="chart" label="Compare" onClick={compare} />
        <LanguagePicker studio={studio} />
        <span class="spacer" />
        <Button
          icon="undo"
          label="Start again"
          look="quiet"
          onClick={() =>
            replaceDraft(studio, { language, text: STARTER_TEAMS[language] }, 'the starter team')
          }
        />
        <Button icon="download" label="Download" look="quiet" onClick={() => downloadTeam(studio)} />
      </header>
      {!stored.value && (
        <p class="unstored" role="alert">
          This browser will not store your work. Download it before you leave.
        </p>
      )}
      <UndoReplacement studio={studio} />
      <CodeEditor
        texts={texts}
        language={studio.draft.language}
        problems={studio.problems}
        onRun={() => studio.runMine()}
      />
      {language === 'python' && <PythonNotes />}
      {studio.writing.value && <ComparisonCard studio={studio} />}
    </section>
  );
}
