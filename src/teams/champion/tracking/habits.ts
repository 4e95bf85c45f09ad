// How a rival is likely to act, by where it stands from the ball. src/lab/champion/habits.ts counts that in games.
import { mirrored } from '../features.ts';
import * as grid from '../frozen/grid.ts';
import { parseWeights } from '../frozen/network.ts';
import { likeliestCell } from './distribution.ts';
import table from './habit-table.ts';
import { HEIGHT, type Hypothesis } from './hypothesis.ts';
import { ACTION_COUNT } from './tracker.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { larger, smaller, steps, xOf, yOf } = grid;

/** A rival who is farther than this from the ball, across or along, is taken to act as at this distance. */
const FARTHEST = 13;
const COLUMNS = 2 * FARTHEST + 1;
const ROWS = FARTHEST + 1;
/** The first rival to the ball has one set of habits, and the others have another. */
export const SITUATIONS = 2 * COLUMNS * ROWS;
/** The table has a chance for each situation and action, as a whole number out of this. */
export const CHANCE_SCALE = 200;

export const stepsBetween = (one: number, other: number): number =>
  steps(xOf(one) - xOf(other), yOf(one) - yOf(other));

/** The habits of the rival on turn in one hypothesis. */
export class Habits {
  static #chances: Int16Array | undefined;
  readonly #ball: number;
  readonly #landing: number;
  #isFirst = true;
  #row = 0;
  #isMirrored = false;

  constructor(hypothesis: Hypothesis, rival: number) {
    const { ball, rivals } = hypothesis;
    this.#ball = ball;
    this.#landing = hypothesis.landing();
    const behind = this.#landing - 1;
    const own = stepsBetween(likeliestCell(rivals[rival]), behind);
    for (let other = 0; other < 4; other++)
      if (stepsBetween(likeliestCell(rivals[other]), behind) < own) this.#isFirst = false;
  }

  /** Supposes that the rival is on this cell. The table is of rivals south of the ball, and mirrored for others. */
  standOn(cell: number): void {
    const target = stepsBetween(cell, this.#ball) === 1 ? this.#ball : this.#landing;
    const across = larger(-FARTHEST, smaller(xOf(cell) - xOf(target), FARTHEST));
    const along = yOf(cell) - yOf(target);
    this.#isMirrored = along < 0 || (along === 0 && 2 * yOf(target) > HEIGHT - 1);
    const column = (this.#isFirst ? 0 : COLUMNS) + FARTHEST + across;
    this.#row = column * ROWS + smaller(Math.abs(along), FARTHEST);
  }

  /** Where an action, in our frame, is in the table. */
  indexOf(action: number): number {
    return this.#row * ACTION_COUNT + (this.#isMirrored ? mirrored(action) : action);
  }

  chanceOf(action: number): number {
    Habits.#chances ??= parseWeights(table);
    return Habits.#chances[this.indexOf(action)] / CHANCE_SCALE;
  }
}
