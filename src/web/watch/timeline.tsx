import { useMemo } from 'preact/hooks';
import type { Playback } from '../../game/playback.ts';
import { SIDES } from '../../game/team.ts';
import { figure } from '../../terminal/wording.ts';
import type { Playhead } from './playhead.ts';

/** With more goals than this, each is a hairline and no longer a button. */
const MOST_GOAL_BUTTONS = 60;

function GoalHairlines({ playback }: { playback: Playback }) {
  return (
    <svg viewBox="0 0 1000 4" preserveAspectRatio="none" aria-hidden="true">
      {SIDES.map((side, row) => {
        const goals = playback.goals.filter((goal) => goal.side === side);
        const lines = goals.map(({ tick }) => `M${((tick / playback.ticks) * 1000).toFixed(1)} ${row * 3}v1`);
        return <path key={side} class={side} d={lines.join('')} />;
      })}
    </svg>
  );
}

function GoalButtons({ playhead, pause }: { playhead: Playhead; pause: () => void }) {
  const { goals, ticks, result } = playhead.playback;
  return goals.map(({ tick, side, score }) => {
    const label = `Goal for ${result[side].name}, ${score.west} – ${score.east}`;
    const show = () => {
      pause();
      playhead.showGoal(tick);
    };
    return (
      <button
        key={tick}
        type="button"
        class={`goal-mark ${side}`}
        style={{ left: `${((tick + 1) / ticks) * 100}%` }}
        tabIndex={-1}
        title={label}
        aria-label={label}
        onClick={show}
      />
    );
  });
}

/** West's goals stand above the line and east's below it. */
export function Timeline({ playhead, pause }: { playhead: Playhead; pause: () => void }) {
  const { playback } = playhead;
  const tick = playhead.tick.value;
  const goals = useMemo(
    () =>
      playback.goals.length > MOST_GOAL_BUTTONS ? (
        <GoalHairlines playback={playback} />
      ) : (
        <GoalButtons playhead={playhead} pause={pause} />
      ),
    [playhead],
  );
  return (
    <div class="timeline" style={{ '--played': tick / (playback.ticks || 1) }}>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`tick ${figure(tick)} of ${figure(playback.ticks)}`}
        min={0}
        max={playback.ticks}
        value={tick}
        onPointerDown={pause}
        onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
      />
      <div class="goal-marks">{goals}</div>
    </div>
  );
}
