// Drawing a move by its score, the same in every JavaScript engine.

/** A move that scores this far below the best is never drawn. */
const HOPELESS = -12;

/** Near enough to e to the power of x, for x up to 0. Engines round their own exponentials differently. */
function exponential(x: number): number {
  let power = Math.max(1 + x / 256, 0);
  for (let squaring = 0; squaring < 8; squaring++) power *= power;
  return power;
}

/** Draws a move by the softmax of the scores, which it overwrites. `draw` is from 0 up to 1. */
export function sample(scores: Float64Array, temperature: number, draw: number): number {
  let best = 0;
  for (let move = 1; move < scores.length; move++) if (scores[move] > scores[best]) best = move;
  const top = scores[best];
  let total = 0;
  for (let move = 0; move < scores.length; move++) {
    const gap = (scores[move] - top) / temperature;
    total += gap < HOPELESS ? 0 : exponential(gap);
    scores[move] = total;
  }
  for (let move = 0; move < scores.length; move++) if (scores[move] > draw * total) return move;
  return best;
}
