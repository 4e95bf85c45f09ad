// A view, read once into the numbers that the trackers and the look-ahead work with.
import type { Occupant, View } from 'gridsoccer';
import { DIRECTIONS } from 'gridsoccer/kit';

export interface Senses {
  /** The player on turn, from 0. */
  readonly me: number;
  readonly tick: number;
  readonly x: number;
  readonly y: number;
  /** By direction. */
  readonly around: readonly Occupant[];
  readonly ballDirection: number;
  /** 1 when the ball is adjacent, and otherwise 0 if the rules do not tell. */
  readonly ballDistance: number;
}

export function readSenses(view: View): Senses {
  const { N, NE, E, SE, S, SW, W, NW } = view.around;
  const around = [N, NE, E, SE, S, SW, W, NW];
  const ballDirection = DIRECTIONS.indexOf(view.ballDirection);
  const ballDistance = view.ballDistance ?? (around[ballDirection] === 'ball' ? 1 : 0);
  return { me: view.player - 1, tick: view.tick, x: view.x, y: view.y, around, ballDirection, ballDistance };
}
