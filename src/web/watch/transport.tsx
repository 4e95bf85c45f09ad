import { figure } from '../../terminal/wording.ts';
import { Button } from '../ui/button.tsx';
import type { IconName } from '../ui/icon.tsx';
import { Timeline } from './timeline.tsx';
import { SPEEDS } from './view-state.ts';
import type { OnShow } from './viewing.ts';

export function Transport({ viewing, playhead }: OnShow) {
  const playing = viewing.playing.value;
  const mover = (icon: IconName, label: string, shortcut: string, move: () => void) => (
    <Button icon={icon} label={label} shortcut={shortcut} look="icon" onClick={() => viewing.move(move)} />
  );
  return (
    <div class="row wrap transport">
      <div class="row transport-buttons">
        {mover('goalBack', 'Previous goal', 'B', () => playhead.skipToGoal(-1))}
        {mover('roundBack', 'Round back', 'Shift ←', () => playhead.round(-1))}
        {mover('stepBack', 'Step back', '←', () => playhead.step(-1))}
        <Button
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          shortcut="Space"
          look="icon primary"
          onClick={() => viewing.togglePlay()}
        />
        {mover('stepForward', 'Step forward', '→', () => playhead.step(1))}
        {mover('roundForward', 'Round forward', 'Shift →', () => playhead.round(1))}
        {mover('goalForward', 'Next goal', 'N', () => playhead.skipToGoal(1))}
      </div>
      <Timeline playhead={playhead} pause={() => viewing.pause()} />
      <span class="faint clock">
        <b>{figure(playhead.tick.value)}</b>
        <span>{`of ${figure(playhead.playback.ticks)} ticks`}</span>
      </span>
      <select
        aria-label="Speed"
        title="Speed (− and +)"
        value={viewing.speed.value}
        onChange={(event) => {
          viewing.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>{`${speed}×`}</option>
        ))}
      </select>
    </div>
  );
}
