// Putting guessed players on squares that the rules allow and that a view does not deny.
import { DX, DY } from '../game/directions.ts';
import type { Occupant, Rules, Square } from '../game/team.ts';
import { distance, nearest } from './compass.ts';
import type { Sensed } from './sensed.ts';
import { canStand, isSame } from './state.ts';

/** The nearest square where a player may stand and that `isOpen` accepts. Of equals, the first row by row. */
export function nearestOpen(rules: Rules, near: Square, isOpen: (square: Square) => boolean): Square {
  for (let reach = 0; ; reach++) {
    for (let y = near.y - reach; y <= near.y + reach; y++) {
      for (let x = near.x - reach; x <= near.x + reach; x++)
        if (canStand(rules, x, y) && isOpen({ x, y })) return { x, y };
    }
  }
}

/**
 * Moves the nearest guesses on to the adjacent squares where the view shows this occupant. Any other
 * guess that is in sight of the player, or on a square that is taken, moves to the nearest that is neither.
 */
export function fitToView(
  rules: Rules,
  sensed: Sensed,
  occupant: Occupant,
  guesses: readonly Square[],
  taken: readonly Square[],
): Square[] {
  const seen: Square[] = [];
  for (let way = 0; way < 8; way++)
    if (sensed.occupant(way) === occupant) seen.push({ x: sensed.x + DX[way], y: sensed.y + DY[way] });
  const gap = (square: Square) => distance(square, guesses[nearest(guesses, square)]);
  const placed: Square[] = [];
  const unplaced = guesses.map((_, index) => index);
  // Squares that a guess is already on come first, so that it is not taken for a neighbour.
  for (const square of seen.sort((one, other) => gap(one) - gap(other))) {
    const candidates = unplaced.map((index) => guesses[index]);
    placed[unplaced.splice(nearest(candidates, square), 1)[0]] = square;
  }
  const used = [...taken];
  const isOpen = (square: Square) =>
    distance(sensed, square) > 1 && !used.some((other) => isSame(other, square));
  for (const index of unplaced) {
    placed[index] = nearestOpen(rules, guesses[index], isOpen);
    used.push(placed[index]);
  }
  return placed;
}
