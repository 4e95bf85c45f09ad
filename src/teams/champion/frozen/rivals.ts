// What we know of the other team. Rival 0 is whoever moves just after our first player, and so on:
// when a rival moves matters to us, and the number on its shirt does not.
import type { Square, View } from 'gridsoccer';
import type { Senses } from './senses.ts';

export interface Spot {
  x: number;
  y: number;
}

export interface Rivals {
  /** The likeliest square of each. */
  readonly spots: readonly Square[];
  /** Starts a point, with the squares of their players 1 to 4. */
  lineUp(squares: readonly Square[]): void;
  /** Takes in a turn's senses, with the move of the rival who went just before, and the ball's clue. */
  watch(view: View, senses: Senses, ball: Square, clue: number): void;
  /** The chance that a rival stands on a cell, to stop a ball that comes that way. */
  blockChance(cell: number): number;
  /** The chance that this rival stands on a cell, given that the ball is beside it. */
  touchChance(rival: number, cell: number): number;
}
