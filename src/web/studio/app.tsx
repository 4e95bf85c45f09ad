import { writeReplay } from '../../formats/replay.ts';
import { SIDES } from '../../game/team.ts';
import { isBuiltIn } from '../../pack/built-in.ts';
import { Button, CopyButton } from '../ui/button.tsx';
import { Masthead } from '../ui/masthead.tsx';
import { Notice } from '../ui/notice.tsx';
import { GameView } from '../watch/game-view.tsx';
import { writeAddress } from './address.ts';
import { ComparisonCard } from './comparison-card.tsx';
import { download } from './download.ts';
import { connected } from './follow-files.ts';
import { OldMark } from './old-mark.tsx';
import { OpenFile } from './open-file.tsx';
import { Programme } from './programme.tsx';
import { PythonStatus } from './python-notes.tsx';
import { SetupBar } from './setup-bar.tsx';
import { Sliders } from './sliders.tsx';
import type { Studio } from './state.ts';
import { WritePanel } from './write-panel.tsx';

function Modes({ studio }: { studio: Studio }) {
  const { writing } = studio;
  return (
    <nav class="modes" aria-label="Mode">
      <button type="button" aria-pressed={!writing.value} onClick={() => studio.watch()}>
        Watch
      </button>
      <button type="button" aria-pressed={writing.value} onClick={() => writing.value || studio.runMine()}>
        Write
      </button>
    </nav>
  );
}

function Sharing({ studio }: { studio: Studio }) {
  const { west, east } = studio.fixture.value;
  const recording = studio.viewing.playhead.value?.playback.recording;
  if (!recording) return null;
  function link(): string {
    studio.viewing.pause();
    return new URL(writeAddress({ ...studio.address.value, writing: false }), location.href).href;
  }
  const save = () => download(`game-${recording.result.seed ?? 'replay'}.json`, writeReplay(recording));
  return (
    <>
      {isBuiltIn(west) && isBuiltIn(east) && !studio.replay.value && (
        <CopyButton icon="link" label="Copy link" look="quiet" text={link} />
      )}
      <Button icon="download" label="Save replay" look="quiet" onClick={save} />
    </>
  );
}

function FileStatus({ studio }: { studio: Studio }) {
  const paths = studio.fileTeams.value.map(({ path }) => path);
  if (paths.length === 0 || studio.replay.value) return null;
  return (
    <p class={`faint file-status ${connected.value ? '' : 'lost'}`} role="status">
      {connected.value
        ? `Each save of ${paths.join(' or ')} plays this seed again.`
        : 'gridsoccer studio has stopped, so saves are not seen.'}
    </p>
  );
}

export function App({ studio }: { studio: Studio }) {
  const trouble = studio.trouble.value;
  // An error may stand above the game of earlier code. One mark goes before the first that is old.
  const [hasOldTrouble, hasOldGame] = [trouble?.origin, studio.gameOrigin.value].map(
    (origin) => !studio.busy.value && studio.isOld(origin),
  );
  const oldMark = (
    <OldMark change="team">
      <Button icon="play" label="Play it again" look="quiet" onClick={() => studio.playAgain()} />
    </OldMark>
  );
  const dismiss = () => {
    studio.trouble.value = undefined;
  };
  return (
    <>
      <Masthead product="studio">
        <Modes studio={studio} />
        <span class="spacer" />
        <Sharing studio={studio} />
        <OpenFile studio={studio} />
      </Masthead>
      <main class={studio.writing.value ? 'stack writing' : 'stack'}>
        <WritePanel studio={studio} />
        <div class={`stack game-side ${trouble ? 'troubled' : ''}`} aria-busy={studio.busy.value}>
          <SetupBar studio={studio} />
          {!studio.replay.value && SIDES.map((side) => <Sliders key={side} studio={studio} side={side} />)}
          <FileStatus studio={studio} />
          {!studio.writing.value && <PythonStatus />}
          {!studio.writing.value && <ComparisonCard studio={studio} />}
          {hasOldTrouble && oldMark}
          {trouble && (
            <Notice {...trouble}>
              <Button icon="close" label="Dismiss" look="icon" onClick={dismiss} />
            </Notice>
          )}
          {hasOldGame && !hasOldTrouble && oldMark}
          <GameView viewing={studio.viewing} />
          <Programme studio={studio} />
          {studio.busy.value && <progress aria-label="Playing the game" />}
        </div>
      </main>
    </>
  );
}
