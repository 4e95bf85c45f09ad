// What the player on turn in a state senses.
import { bearingOf, COMPASS, type Direction, DX, DY } from '../game/directions.ts';
import { FIELDS, inFrameOf, terrainAround } from '../game/field.ts';
import type { Occupant, Rules, Sighting, Square, View } from '../game/team.ts';
import { distance } from './compass.ts';
import { canStand, type State, squareOnTurn } from './state.ts';

export function viewOf(rules: Rules, state: State): View {
  const { ourTurn, ball } = state;
  const [own, others] = ourTurn ? [state.teammates, state.opponents] : [state.opponents, state.teammates];
  const mover = squareOnTurn(state);
  const sign = ourTurn ? 1 : -1;
  const { x, y } = inFrameOf(ourTurn ? 'east' : 'west', FIELDS[rules], mover);
  const bearing = (to: Square) => bearingOf(sign * (to.x - mover.x), sign * (to.y - mover.y));
  const sight = (to: Square): Sighting => ({
    direction: COMPASS[bearing(to)],
    distance: distance(mover, to),
  });

  const occupants = DX.map(
    (dx, code): Occupant => (canStand(rules, x + dx, y + DY[code]) ? 'empty' : 'blocked'),
  );
  function see(squares: readonly Square[], occupant: Occupant): void {
    for (const square of squares) if (distance(mover, square) === 1) occupants[bearing(square)] = occupant;
  }
  see([ball], 'ball');
  see(own, 'teammate');
  see(others, 'opponent');
  const [N, NE, E, SE, S, SW, W, NW] = occupants;
  const around: Record<Direction, Occupant> = { N, NE, E, SE, S, SW, W, NW };

  const hasRanges = rules === 'tcl';
  return {
    player: state.player,
    tick: state.tick,
    x,
    y,
    around,
    terrain: terrainAround(FIELDS[rules], x, y),
    ballDirection: COMPASS[bearing(ball)],
    ballDistance: hasRanges ? distance(mover, ball) : undefined,
    opponents: hasRanges ? others.map(sight).sort((one, other) => one.distance - other.distance) : undefined,
  };
}
