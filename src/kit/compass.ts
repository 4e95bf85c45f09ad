import { actionCode, bearingOf, COMPASS, type Direction, DX, DY } from '../game/directions.ts';
import type { Square } from '../game/team.ts';

/** The eight directions, clockwise from north. */
export const DIRECTIONS: readonly Direction[] = Object.freeze([...COMPASS]);

/** How a step in this direction changes x: -1, 0 or 1. */
export function dx(direction: Direction): number {
  return DX[actionCode(direction)];
}

/** How a step in this direction changes y: -1, 0 or 1. */
export function dy(direction: Direction): number {
  return DY[actionCode(direction)];
}

/** The square that is `steps` away in a direction. A view will do for `from`. */
export function step(from: Square, direction: Direction, steps = 1): Square {
  const code = actionCode(direction);
  return { x: from.x + DX[code] * steps, y: from.y + DY[code] * steps };
}

/** Turns clockwise by eighths of a circle; a negative number turns the other way. */
export function turn(direction: Direction, eighths: number): Direction {
  return COMPASS[(actionCode(direction) + eighths) & 7];
}

export function opposite(direction: Direction): Direction {
  return turn(direction, 4);
}

/** The steps between two squares, as the game measures them. */
export function distance(from: Square, to: Square): number {
  return Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
}

/** The index of the square that is fewest steps from `target`: the first of equals, and -1 if there are none. */
export function nearest(squares: readonly Square[], target: Square): number {
  let found = -1;
  for (let index = 0; index < squares.length; index++) {
    if (found < 0 || distance(squares[index], target) < distance(squares[found], target)) found = index;
  }
  return found;
}

/** The direction in which a player on `from` would sense `to`. Undefined if they are one square. */
export function directionTo(from: Square, to: Square): Direction | undefined {
  const across = to.x - from.x;
  const along = to.y - from.y;
  return across === 0 && along === 0 ? undefined : COMPASS[bearingOf(across, along)];
}

/** One of the eight directions, drawn with the team's `random`. */
export function randomDirection(random: () => number): Direction {
  return COMPASS[Math.floor(random() * 8)];
}
