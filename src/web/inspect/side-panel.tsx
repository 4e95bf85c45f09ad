import { TURNS, type Turn } from '../../game/position.ts';
import { isBenched } from '../../game/scenario.ts';
import type { ShownGoal } from '../../terminal/scene.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { isSamePlayer } from '../watch/playhead.ts';
import type { OnShow } from '../watch/viewing.ts';
import { GameLog } from './game-log.tsx';
import { Inspector } from './inspector.tsx';

/** At a goal nobody is on turn, so this stands in for the inspector. */
function GoalCard({ viewing, playhead, goal: { side, scorer, touchedAt } }: OnShow & { goal: ShownGoal }) {
  const { name } = playhead.playback.result[side];
  const how = scorer.side === side ? 'Scored by' : 'An own goal by';
  return (
    <section class="row wrap goal-card" aria-label="Goal">
      <p>
        <b>{`Goal for ${name}.`}</b> {`${how} ${scorer.side} player ${scorer.player}.`}
      </p>
      <Button label="See that turn" onClick={() => viewing.move(() => playhead.inspectAt(touchedAt))} />
    </section>
  );
}

export function SidePanel({ viewing, playhead }: OnShow) {
  const { playback } = playhead;
  const { moment, goal } = playhead.scene.value;
  const selected = playhead.selected.value;
  const isShown = (player: Turn) => isSamePlayer(selected, player);
  const choose = (player: Turn) => (isShown(player) ? playhead.stopInspecting() : viewing.pick(player));
  return (
    <aside class="side-panel card" aria-label="Players">
      <div class="panel-content">
        <header class="row apart">
          <h2>
            {selected
              ? `${playback.result[selected.side].name}, player ${selected.player}`
              : 'See what a player knows'}
          </h2>
          {selected && (
            <Button
              icon="close"
              label="See the whole pitch"
              shortcut="Esc"
              look="icon"
              onClick={() => playhead.stopInspecting()}
            />
          )}
        </header>
        <div class="roster">
          {TURNS.map((player, index) => (
            <button
              key={index}
              type="button"
              aria-label={`${player.side} player ${player.player}`}
              aria-pressed={isShown(player)}
              class={isBenched(playback.result.scenario, player) ? 'benched' : ''}
              title={`${playback.result[player.side].name}, player ${player.player} (${index + 1})`}
              onClick={() => choose(player)}
            >
              <Badge side={player.side} number={player.player} />
            </button>
          ))}
        </div>
        {goal && <GoalCard viewing={viewing} playhead={playhead} goal={goal} />}
        {!goal && !selected && (
          <p class="faint">
            Pick a player, here or on the pitch, to see through its senses and read its answer.
          </p>
        )}
        {playhead.inspecting.value && (
          <Inspector playback={playback} moment={moment} notes={playhead.notes} />
        )}
        {(!playhead.inspecting.value || playhead.atEnd.value) && (
          <GameLog viewing={viewing} playhead={playhead} />
        )}
      </div>
    </aside>
  );
}
