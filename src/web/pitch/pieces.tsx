import { type Position, TURNS, type Turn } from '../../game/position.ts';
import { isBenched, type Scenario } from '../../game/scenario.ts';
import type { Side, Square } from '../../game/team.ts';
import { isSamePlayer } from '../watch/playhead.ts';
import { Label, Line, translate } from './shapes.tsx';

const ORIGIN = { x: 0, y: 0 };

export function Shirt({ side, size }: { side: Side; size: number }) {
  if (side === 'east') return <circle class="shirt" r={size * 0.54} />;
  return <rect class="shirt" x={-size / 2} y={-size / 2} width={size} height={size} rx={size * 0.16} />;
}

interface PlayersProps {
  readonly position: Position;
  /** The player on turn or, at a goal, the one who is picked out. */
  readonly ringed: Turn;
  /** In squares. On a small pitch the players are drawn larger than their squares, to keep their numbers legible. */
  readonly size: number;
  readonly scenario: Scenario | undefined;
  isSensed(square: Square): boolean;
}

export function Players({ position, ringed, size, scenario, isSensed }: PlayersProps) {
  const squareOf = ({ side, player }: Turn) => position[side][player - 1];
  return (
    <g>
      {TURNS.map((turn) => (
        <g
          key={turn.side + turn.player}
          class={`player ${turn.side} ${isSensed(squareOf(turn)) ? '' : 'unseen'} ${isBenched(scenario, turn) ? 'benched' : ''}`}
          data-player={`${turn.side} ${turn.player}`}
          style={{ transform: translate(squareOf(turn)) }}
        >
          {isSamePlayer(ringed, turn) && <circle class="on-turn" r={size * 0.9} />}
          <Shirt side={turn.side} size={size} />
          <g transform={`scale(${size})`}>
            <Label at={ORIGIN} kind="number">
              {turn.player}
            </Label>
          </g>
        </g>
      ))}
    </g>
  );
}

export function Trail({ squares }: { squares: readonly Square[] }) {
  return (
    <g class="trail">
      {squares.slice(1).map((to, index) => {
        const freshness = (index + 1) / (squares.length - 1);
        return (
          <g key={index} opacity={0.08 + freshness * 0.5} stroke-width={0.1 + freshness * 0.42}>
            <Line from={squares[index]} to={to} kind="" />
          </g>
        );
      })}
    </g>
  );
}

export function Ball({ at, size, sensed }: { at: Square; size: number; sensed: boolean }) {
  return (
    <g class={`ball ${sensed ? '' : 'unseen'}`} transform={`translate(${at.x} ${at.y}) scale(${size})`}>
      <circle class="glow" r={0.72} />
      <circle class="leather" r={0.4} />
      <path class="patch" d="M0-.19L.18-.06L.11.15H-.11L-.18-.06z" />
    </g>
  );
}
