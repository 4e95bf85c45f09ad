// The viewer alone. Its game is in the page, or in the script games/NAME.js for the address #NAME.
import { signal } from '@preact/signals';
import { render } from 'preact';
import { readReplay } from '../replay/file.ts';
import { settingsLine } from '../terminal/commentary.ts';
import { Masthead } from './ui/masthead.tsx';
import { Notice, type Trouble } from './ui/notice.tsx';
import { GameView } from './watch/game-view.tsx';
import { Viewing } from './watch/viewing.ts';
import './styles/viewer.css';

const viewing = new Viewing();
const trouble = signal<Trouble | undefined>(undefined);
const embedded = document.getElementById('replay');

function refuse(detail: string): void {
  viewing.pause();
  viewing.playhead.value = undefined;
  trouble.value = { title: 'Cannot open this game', detail };
}

function open(replayText: string): void {
  try {
    const playback = readReplay(replayText);
    document.title = `${playback.result.west.name} v ${playback.result.east.name} · gridsoccer`;
    trouble.value = undefined;
    const tick = embedded?.dataset.tick;
    viewing.show(playback, tick === undefined ? undefined : { tick: Number(tick), inspect: true });
  } catch (error) {
    refuse((error as Error).message);
  }
}

/** By a script, because a page that was opened from disk may not fetch. */
function openAddress(): void {
  const name = location.hash.slice(1);
  if (!/^[a-z0-9-]+$/.test(name)) {
    refuse('The address names no game. Pick one from the standings.');
    return;
  }
  const script = document.createElement('script');
  script.src = `games/${name}.js`;
  script.onerror = () => refuse(`There is no file games/${name}.js beside this page.`);
  script.onload = () => {
    const { replay } = script.dataset;
    if (location.hash === `#${name}`) open(replay ?? '');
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
        <span class="faint settings">{result && settingsLine(result)}</span>
      </Masthead>
      <main>
        {trouble.value && <Notice {...trouble.value} />}
        <GameView viewing={viewing} />
      </main>
    </>
  );
}

if (embedded) {
  open(JSON.parse(embedded.textContent));
} else {
  addEventListener('hashchange', openAddress);
  openAddress();
}
render(<Viewer />, document.body);
