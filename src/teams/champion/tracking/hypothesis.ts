// One account of the game under `tcl`: an exact ball and squad, and where each rival may be if that is so.
import * as grid from '../frozen/grid.ts';
import { certainly, chanceOf, type Distribution, mixture, without } from './distribution.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { STEP, xOf, yOf } = grid;

export const WIDTH = 79;
export const HEIGHT = 33;

export const isOnField = (cell: number): boolean =>
  xOf(cell) >= 0 && xOf(cell) < WIDTH && yOf(cell) >= 0 && yOf(cell) < HEIGHT;
export const isBetweenSidelines = (cell: number): boolean => yOf(cell) > 0 && yOf(cell) < HEIGHT - 1;
const isInGoal = (cell: number): boolean => xOf(cell) <= 0 || xOf(cell) >= WIDTH - 1;
/** Whether the ball can be on this cell while a point goes on. */
export const isInPlay = (cell: number): boolean => isBetweenSidelines(cell) && !isInGoal(cell);

export class Hypothesis {
  ball: number;
  direction = 0;
  /** The squares that the ball has left to fly. */
  left = 0;
  weight: number;
  /** Our players' cells. Hypotheses share the list, so it is replaced and not changed. */
  squad: readonly number[];
  readonly rivals: Distribution[];

  constructor(ball: number, weight: number, squad: readonly number[], rivals: readonly Distribution[]) {
    this.ball = ball;
    this.weight = weight;
    this.squad = squad;
    this.rivals = [rivals[0], rivals[1], rivals[2], rivals[3]];
  }

  /** A copy, for an outcome that has this chance. */
  branch(chance: number): Hypothesis {
    const copy = new Hypothesis(this.ball, this.weight * chance, this.squad, this.rivals);
    copy.direction = this.direction;
    copy.left = this.left;
    return copy;
  }

  /** Likewise, with the ball at rest on this cell. */
  withBallOn(cell: number, chance: number): Hypothesis {
    return new Hypothesis(cell, this.weight * chance, this.squad, this.rivals);
  }

  isOurs(cell: number): boolean {
    const { squad } = this;
    return squad[0] === cell || squad[1] === cell || squad[2] === cell || squad[3] === cell;
  }

  /** Where the ball stops if no rival is in its way. */
  landing(): number {
    let cell = this.ball;
    for (let square = 0; square < this.left && !isInGoal(cell); square++) {
      const next = cell + STEP[this.direction];
      if (!isBetweenSidelines(next) || this.isOurs(next)) break;
      cell = next;
    }
    return cell;
  }

  /**
   * Moves the ball one square, and leaves this hypothesis the weight of that outcome. A goal has none, as we
   * would have been told of it. Returns the outcome in which the ball is blocked, if there is one.
   */
  moveBall(direction: number): Hypothesis | undefined {
    const { rivals } = this;
    const to = this.ball + STEP[direction];
    if (!isBetweenSidelines(to) || this.isOurs(to)) {
      const blocked = this.branch(1);
      this.weight = 0;
      return blocked;
    }
    let expected = 0;
    let clear = 1;
    for (let rival = 0; rival < 4; rival++) {
      const chance = chanceOf(rivals[rival], to);
      expected += chance;
      clear *= 1 - chance;
    }
    const blocked = expected > 0 ? this.branch(1 - clear) : undefined;
    for (let rival = 0; blocked && rival < 4; rival++) {
      const chance = chanceOf(rivals[rival], to);
      if (chance === 0) continue;
      rivals[rival] = without(rivals[rival], to);
      blocked.rivals[rival] = mixture(rivals[rival], certainly(to), chance / expected);
    }
    this.ball = to;
    this.weight *= isInGoal(to) ? 0 : clear;
    return blocked;
  }

  /** Whether the two differ only in the rivals. */
  isLike({ ball, direction, left, squad }: Hypothesis): boolean {
    if (ball !== this.ball || left !== this.left || (left > 0 && direction !== this.direction)) return false;
    return squad.every((cell, player) => cell === this.squad[player]);
  }

  absorb(other: Hypothesis): void {
    this.weight += other.weight;
    for (let rival = 0; rival < 4; rival++)
      this.rivals[rival] = mixture(this.rivals[rival], other.rivals[rival], other.weight / this.weight);
  }
}
