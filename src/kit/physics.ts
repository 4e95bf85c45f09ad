import type { Field, Rules } from '../game/team.ts';
import * as fuzzy from './fuzzy-ball.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { BORDER, MOTION_SHIFT, MOVE_BITS, PLACE_MASK, placeAt } = fuzzy;

/** What the rules allow a ball to do. */
export interface Physics {
  readonly field: Field;
  /** Makes one of a fuzzy ball's moves. A ball that would leave the field stops where it is. */
  moved(ball: number, move: number): number;
}

/** The tables stay in a closure, where the optimiser can take them for constants. */
export function physicsOf(rules: Rules, field: Field): Physics {
  const { width, height } = field;
  const moves = fuzzy.moveTable(rules);
  const inPlay = new Uint8Array(placeAt(0, height + BORDER));
  for (let y = 1; y < height - 1; y++) inPlay.fill(1, placeAt(1, y), placeAt(width - 1, y));
  return {
    field,
    moved(ball, move) {
      const next = (ball + moves[((ball >> MOTION_SHIFT) << MOVE_BITS) | move]) | 0;
      return inPlay[next & PLACE_MASK] === 1 ? next : ball & PLACE_MASK;
    },
  };
}
