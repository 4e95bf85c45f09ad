// The viewer alone. Its game is in the page, or in the script games/NAME.js for the address #NAME.
// The fields of a view state may follow, as in #NAME&tick=40.
import { signal } from '@preact/signals';
import { render } from 'preact';
import { readReplay } from '../formats/replay.ts';
import { describeSettings } from '../terminal/wording.ts';
import { keepAddress } from './ui/address-bar.ts';
import { Masthead } from './ui/masthead.tsx';
import { Notice, type Trouble } from './ui/notice.tsx';
import { restoreTheme } from './ui/theme.ts';
import { GameView } from './watch/game-view.tsx';
import { queryIn, readViewState, toQuery, viewFields } from './watch/view-state.ts';
import { Viewing } from './watch/viewing.ts';
import './styles/viewer.css';

const viewing = new Viewing();
const trouble = signal<Trouble | undefined>(undefined);
const embedded = document.getElementById('replay');

const gameName = () => location.hash.slice(1).split('&')[0];

function refuse(detail: string): void {
  viewing.clear();
  trouble.value = { title: 'Cannot open this game', detail };
}

function open(replayText: string): void {
  try {
    const playback = readReplay(replayText);
    document.title = `${playback.result.west.name} v ${playback.result.east.name} · gridsoccer`;
    trouble.value = undefined;
    const { tick, frame } = embedded?.dataset ?? {};
    const view = readViewState(
      queryIn(location.hash || (tick ? `tick=${tick}&inspect=1&frame=${frame}` : '')),
    );
    viewing.choose(view);
    viewing.show(playback, view.at);
  } catch (error) {
    refuse((error as Error).message);
  }
}

/** By a script, because a page that was opened from disk may not fetch. */
function openNamedGame(): void {
  const name = gameName();
  viewing.clear();
  if (!/^[a-z0-9-]+$/.test(name)) {
    refuse('The address names no game. Pick one from the standings.');
    return;
  }
  const script = document.createElement('script');
  script.src = `games/${name}.js`;
  script.onerror = () => refuse(`There is no file games/${name}.js beside this page.`);
  script.onload = () => {
    const { replay } = script.dataset;
    if (gameName() === name) open(replay ?? '');
    script.remove();
  };
  document.head.append(script);
}

function Viewer() {
  const result = viewing.playhead.value?.playback.result;
  return (
    <>
      <Masthead product="replay">
        {!embedded && <a href="index.html">← Standings</a>}
        <span class="spacer" />
        <span class="faint settings">{result && describeSettings(result)}</span>
      </Masthead>
      <main class="stack">
        {trouble.value && <Notice {...trouble.value} />}
        <GameView viewing={viewing} />
      </main>
    </>
  );
}

function entry() {
  if (!viewing.playhead.value) return undefined;
  const parts = [embedded ? '' : gameName(), String(toQuery(viewFields(viewing.state.value)))];
  return { hash: `#${parts.filter(Boolean).join('&')}` };
}

const visit = embedded ? () => open(JSON.parse(embedded.textContent)) : openNamedGame;
restoreTheme();
visit();
// A page that is held in another's frame, as in an analysis or a notebook, has no address to keep.
if (location.protocol !== 'about:') keepAddress(entry, visit);
render(<Viewer />, document.body);
