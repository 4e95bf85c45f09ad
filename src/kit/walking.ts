import { bearingOf, COMPASS, type Direction, DX, DY } from '../game/directions.ts';
import type { Occupant, Square, View } from '../game/team.ts';

/** The same as `view.around[direction]`, and several times as fast when the direction is a variable. */
export function look(view: View, direction: Direction): Occupant {
  const around = view.around;
  switch (direction) {
    case 'N':
      return around.N;
    case 'NE':
      return around.NE;
    case 'E':
      return around.E;
    case 'SE':
      return around.SE;
    case 'S':
      return around.S;
    case 'SW':
      return around.SW;
    case 'W':
      return around.W;
    case 'NW':
      return around.NW;
  }
}

export function isFree(view: View, direction: Direction): boolean {
  return look(view, direction) === 'empty';
}

/** The direction of the ball if it is on an adjacent square. */
export function adjacentBall(view: View): Direction | undefined {
  const direction = view.ballDirection;
  return look(view, direction) === 'ball' ? direction : undefined;
}

/** The first of these directions whose square is free. */
export function firstFree(view: View, ...directions: Direction[]): Direction | undefined {
  for (const direction of directions) if (isFree(view, direction)) return direction;
  return undefined;
}

/**
 * A step towards a square, round whatever is in the way. It never pushes the ball, and is `'STAY'` on
 * arrival, beside a target that is taken, or when hemmed in.
 */
export function walkTo(view: View, target: Square): Direction | 'STAY' {
  const across = Math.round(target.x) - view.x;
  const along = Math.round(target.y) - view.y;
  if (across === 0 && along === 0) return 'STAY';
  const straight = bearingOf(across, along);
  if (isFree(view, COMPASS[straight])) return COMPASS[straight];
  if (Math.abs(across) <= 1 && Math.abs(along) <= 1) return 'STAY';

  // Try first the side of the straight line on which the target lies.
  const side = DX[straight] * along - DY[straight] * across >= 0 ? 1 : -1;
  for (let swerve = 1; swerve <= 2; swerve++) {
    const nearer = COMPASS[(straight + side * swerve) & 7];
    if (isFree(view, nearer)) return nearer;
    const farther = COMPASS[(straight - side * swerve) & 7];
    if (isFree(view, farther)) return farther;
  }
  return 'STAY';
}
