export type Direction = 'N' | 'NE' | 'E' | 'SE' | 'S' | 'SW' | 'W' | 'NW';
export type Action = Direction | 'KICK' | 'STAY';

/** Inside the engine a direction or an action is its index in these lists. */
export const COMPASS: readonly Direction[] = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
export const ACTIONS: readonly Action[] = [...COMPASS, 'KICK', 'STAY'];

export const enum Code {
  None = -1,
  North = 0,
  /** Exclusive-or with this turns a direction by 180°. */
  HalfTurn = 4,
  Kick = 8,
  Stay = 9,
}

export const DX: readonly number[] = [0, 1, 1, 1, 0, -1, -1, -1];
export const DY: readonly number[] = [-1, -1, 0, 1, 1, 1, 0, -1];

/** A switch, because this runs every tick and comparing literals beats a look-up by key. */
export function actionCode(action: unknown): number {
  switch (action) {
    case 'N':
      return 0;
    case 'NE':
      return 1;
    case 'E':
      return 2;
    case 'SE':
      return 3;
    case 'S':
      return 4;
    case 'SW':
      return 5;
    case 'W':
      return 6;
    case 'NW':
      return 7;
    case 'KICK':
      return Code.Kick;
    case 'STAY':
      return Code.Stay;
    default:
      return Code.None;
  }
}

const TAN_22_5 = Math.SQRT2 - 1;

/** The nearest compass point by true angle. The slope between wedges is irrational, so no square ties. */
export function bearingOf(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const along = Math.abs(dy);
  if (along < across * TAN_22_5) return dx > 0 ? 2 : 6;
  if (across < along * TAN_22_5) return dy > 0 ? 4 : 0;
  if (dx > 0) return dy > 0 ? 3 : 1;
  return dy > 0 ? 5 : 7;
}
