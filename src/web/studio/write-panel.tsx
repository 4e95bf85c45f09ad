import { CodeEditor } from '../editor/code-editor.tsx';
import { FILE_NAME } from '../sandbox/lines.ts';
import { Button } from '../ui/button.tsx';
import { ComparisonCard } from './comparison-card.tsx';
import { download } from './download.ts';
import { replaceDraft } from './open-file.tsx';
import type { Studio } from './state.ts';

export function WritePanel({ studio }: { studio: Studio }) {
  const { source, stored } = studio.draft;
  const comparison = studio.comparison.value;
  function runAndWatch() {
    studio.runMine();
    // On a narrow screen the game is below the editor.
    const game = document.querySelector('.game-side');
    if (game && game.getBoundingClientRect().top > innerHeight / 2) game.scrollIntoView();
  }
  return (
    <section class="write-panel card" aria-label="Write a team">
      <header>
        <Button icon="play" label="Run" shortcut="Ctrl Enter" look="primary" onClick={runAndWatch} />
        <Button icon="chart" label="Compare" onClick={() => studio.compare()} />
        <span class="spacer" />
        <Button
          icon="undo"
          label="Start again"
          look="quiet"
          onClick={() => replaceDraft(studio, STARTER_TEAM, 'the starter team')}
        />
        <Button
          icon="download"
          label="Download"
          look="quiet"
          onClick={() => download(FILE_NAME, source.value)}
        />
      </header>
      {!stored.value && (
        <p class="unstored" role="alert">
          This browser will not store your work. Download it before you leave.
        </p>
      )}
      <CodeEditor source={source} runError={studio.runError} onRun={() => studio.runMine()} />
      {comparison && <ComparisonCard studio={studio} comparison={comparison} />}
    </section>
  );
}
