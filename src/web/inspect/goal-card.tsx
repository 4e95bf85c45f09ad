import type { ShownGoal } from '../../terminal/scene.ts';
import { Button } from '../ui/button.tsx';
import type { Playhead } from '../watch/playhead.ts';
import type { Viewing } from '../watch/viewing.ts';

/** At a goal nobody is on turn, so this stands in for the inspector. */
export function GoalCard({
  viewing,
  playhead,
  goal,
}: {
  viewing: Viewing;
  playhead: Playhead;
  goal: ShownGoal;
}) {
  const { side, scorer, touchedAt } = goal;
  const { result } = playhead.playback;
  const how = scorer.side === side ? 'Scored by' : 'An own goal by';
  return (
    <section class="goal-card" aria-label="Goal">
      <p>
        <b>{`Goal for ${result[side].name}.`}</b> {`${how} ${scorer.side} player ${scorer.player}.`}
      </p>
      <Button label="See that turn" onClick={() => viewing.move(() => playhead.inspectAt(touchedAt))} />
    </section>
  );
}
