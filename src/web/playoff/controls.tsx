import { Button, Toggle } from '../ui/button.tsx';
import { switchTheme } from '../ui/theme.ts';
import type { Presentation } from './presentation.ts';

function switchFullScreen(): void {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
}

const reveal = (presentation: Presentation) => presentation.goTo(presentation.revealed.value + 1);

function playOrPause(presentation: Presentation): void {
  const playhead = presentation.viewing.playhead.value;
  if (playhead && !playhead.atEnd.value) presentation.viewing.togglePlay();
  else presentation.next();
}

/** By `KeyboardEvent.key` in lower case. A presenter's clicker sends Page Down and Page Up. */
const KEYS: readonly [keys: readonly string[], run: (presentation: Presentation) => void][] = [
  [['arrowright', 'pagedown', 'enter', 'n'], (presentation) => presentation.next()],
  [['arrowleft', 'pageup', 'backspace'], (presentation) => presentation.back()],
  [[' '], playOrPause],
  [['r'], reveal],
  [['g'], ({ goalsOnly }) => (goalsOnly.value = !goalsOnly.value)],
  [['+', '='], ({ viewing }) => viewing.changeSpeed(1)],
  [['-'], ({ viewing }) => viewing.changeSpeed(-1)],
  [['home'], (presentation) => presentation.goTo(0)],
  [['f'], switchFullScreen],
  [['t'], switchTheme],
];

export function listenToPresenter(presentation: Presentation): void {
  // A button that kept the focus after a click would take the next Space for itself.
  addEventListener('mousedown', (event) => event.preventDefault());
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const pressesButton = event.target instanceof HTMLButtonElement && [' ', 'enter'].includes(key);
    const [, run] = KEYS.find(([keys]) => keys.includes(key)) ?? [];
    if (!run || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down would give away every result.
    if (!event.repeat) run(presentation);
  });
}

export function Controls({ presentation }: { presentation: Presentation }) {
  const { viewing, current, goalsOnly } = presentation;
  const playhead = viewing.playhead.value;
  const next = playhead ? (playhead.atEnd.value ? 'Bracket' : 'Next goal') : 'Watch';
  return (
    <nav class="row wrap controls">
      <Button label="← Back" onClick={() => presentation.back()} />
      {current.value && <Button label={`${next} →`} look="primary" onClick={() => presentation.next()} />}
      {playhead && !playhead.atEnd.value && (
        <Button
          label={`${viewing.playing.value ? 'Pause' : 'Play'} (Space)`}
          onClick={() => viewing.togglePlay()}
        />
      )}
      {current.value && <Button label="Result (R)" onClick={() => reveal(presentation)} />}
      <Toggle choice={goalsOnly}>Goals only (G)</Toggle>
      <span class="faint">Speed {viewing.speed.value}× (+ −)</span>
      <span class="spacer" />
      <Button label="Light or dark" shortcut="T" icon="theme" look="icon" onClick={switchTheme} />
      <Button label="Full screen (F)" look="quiet" onClick={switchFullScreen} />
    </nav>
  );
}
