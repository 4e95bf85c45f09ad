import { TURNS, type Turn } from '../../game/position.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import type { Playhead } from '../watch/playhead.ts';
import type { Viewing } from '../watch/viewing.ts';
import { GameLog } from './game-log.tsx';
import { Inspector } from './inspector.tsx';

export function SidePanel({ viewing, playhead }: { viewing: Viewing; playhead: Playhead }) {
  const { playback, following } = playhead;
  const { moment } = playhead.scene.value;
  const { turn } = moment.position;
  const isShown = ({ side, player }: Turn) => following && side === turn.side && player === turn.player;
  const choose = (player: Turn) =>
    isShown(player) ? playhead.stopInspecting() : viewing.move(() => playhead.inspect(player));
  return (
    <aside class="side-panel card" aria-label="Players">
      <div class="panel-content">
        <header>
          <h2>
            {following
              ? `${playback.result[turn.side].name}, player ${turn.player}`
              : 'See what a player knows'}
          </h2>
          {following && (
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
              title={`${playback.result[player.side].name}, player ${player.player} (${index + 1})`}
              onClick={() => choose(player)}
            >
              <Badge side={player.side} number={player.player} />
            </button>
          ))}
        </div>
        {following ? (
          <Inspector playback={playback} moment={moment} />
        ) : (
          <>
            <p class="faint">
              Pick a player, here or on the pitch, to see through its senses and read its answer.
            </p>
            <GameLog viewing={viewing} playhead={playhead} />
          </>
        )}
      </div>
    </aside>
  );
}
