// A list of hypotheses of the ball: each is one guess at where it is and how it is flying, with a weight.
import * as grid from './grid.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { CELLS, xAfter, xOf, yAfter, yOf } = grid;

export const MOST_HYPOTHESES = 600;

export interface Hypotheses {
  readonly cells: Int16Array;
  readonly directions: Uint8Array;
  /** The squares that the ball has left to fly. */
  readonly lefts: Uint8Array;
  readonly weights: Float64Array;
  /** The cell on which a rival last played or stopped the ball, or 0. */
  readonly clues: Int16Array;
  /** By cell, where the hypothesis of a ball at rest there was last put. */
  readonly restingIndex: Int16Array;
  count: number;
}

export const newHypotheses = (): Hypotheses => ({
  cells: new Int16Array(MOST_HYPOTHESES),
  directions: new Uint8Array(MOST_HYPOTHESES),
  lefts: new Uint8Array(MOST_HYPOTHESES),
  weights: new Float64Array(MOST_HYPOTHESES),
  clues: new Int16Array(MOST_HYPOTHESES),
  restingIndex: new Int16Array(CELLS),
  count: 0,
});

/** Hypotheses that end with the ball at rest on one cell become one hypothesis. */
export function addHypothesis(
  hypotheses: Hypotheses,
  cell: number,
  direction: number,
  left: number,
  weight: number,
  clue: number,
): void {
  const { cells, lefts, weights, clues, restingIndex } = hypotheses;
  const known = restingIndex[cell];
  if (left === 0 && known < hypotheses.count && cells[known] === cell && lefts[known] === 0) {
    if (weight > weights[known]) clues[known] = clue;
    weights[known] += weight;
  } else if (hypotheses.count < cells.length) {
    const index = hypotheses.count++;
    if (left === 0) restingIndex[cell] = index;
    cells[index] = cell;
    hypotheses.directions[index] = direction;
    lefts[index] = left;
    weights[index] = weight;
    clues[index] = clue;
  }
}

/** Scales the weights to a sum of 1, and returns a heavy hypothesis that ends near where they end on average. */
export function normalise({ cells, directions, lefts, weights, count }: Hypotheses): number {
  let total = 0;
  let sumX = 0;
  let sumY = 0;
  for (let index = 0; index < count; index++) {
    total += weights[index];
    sumX += weights[index] * xAfter(xOf(cells[index]), directions[index], lefts[index]);
    sumY += weights[index] * yAfter(yOf(cells[index]), directions[index], lefts[index]);
  }
  let best = 0;
  let bestMerit = 0;
  for (let index = 0; index < count; index++) {
    weights[index] /= total;
    const across = xAfter(xOf(cells[index]), directions[index], lefts[index]) - sumX / total;
    const along = yAfter(yOf(cells[index]), directions[index], lefts[index]) - sumY / total;
    const merit = weights[index] / (2 + Math.abs(across) + Math.abs(along));
    if (merit <= bestMerit) continue;
    best = index;
    bestMerit = merit;
  }
  return best;
}
