import type { Direction } from '../../game/directions.ts';
import type { Moment } from '../../game/playback.ts';
import { type Occupant, otherSide, type Side } from '../../game/team.ts';
import { Badge } from '../ui/badge.tsx';

const LAYOUT: readonly (Direction | undefined)[] = ['NW', 'N', 'NE', 'W', undefined, 'E', 'SW', 'S', 'SE'];

function Piece({ occupant, side }: { occupant: Occupant; side: Side }) {
  if (occupant === 'teammate') return <Badge side={side} />;
  if (occupant === 'opponent') return <Badge side={otherSide(side)} />;
  return occupant === 'ball' ? <span class="ball-badge" /> : null;
}

/** `view.around` and `view.terrain`, with the player's own north at the top. */
export function Surroundings({ moment: { view, action, position } }: { moment: Moment }) {
  const { side } = position.turn;
  return (
    <ul class="bare-list surroundings" aria-label="Adjacent squares">
      {LAYOUT.map((direction) => {
        if (!direction) {
          return (
            <li key="self" aria-label="itself">
              <Badge side={side} number={view.player} />
            </li>
          );
        }
        const [occupant, terrain] = [view.around[direction], view.terrain[direction]];
        const label = `${direction}: ${occupant}, ${terrain}`;
        return (
          <li
            key={direction}
            class={`on-${terrain} is-${occupant} ${action === direction ? 'chosen' : ''}`}
            title={label}
            aria-label={label}
          >
            <small>{direction}</small>
            <Piece occupant={occupant} side={side} />
          </li>
        );
      })}
    </ul>
  );
}
