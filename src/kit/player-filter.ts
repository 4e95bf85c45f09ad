// One turn of the player tracker, in numbers.
import { cellAt } from '../game/cells.ts';
import { inFrameOf } from '../game/field.ts';
import { otherSide, type Rules, type Side, type Square } from '../game/team.ts';
import type { OpponentEstimate } from './opponent-estimate.ts';
import { OpponentFilter } from './opponent-filter.ts';
import { OpponentGuess } from './opponent-guess.ts';
import type { Sensed } from './sensed.ts';
import { isSame } from './state.ts';
import { ruleSetOf } from './transition.ts';

/** Where one side's players 1 to 4 kick off, as the players of `frame` see it. */
function kickOffOf(rules: Rules, side: Side, frame: Side): Square[] {
  const { kickOff, field } = ruleSetOf(rules);
  const squares = side === 'west' ? kickOff.slice(0, 4) : kickOff.slice(4);
  return squares.map((square) => inFrameOf(frame, field, square));
}

export class PlayerFilter {
  /** Where our players 1 to 4 are, and then the likeliest cell of each opponent. */
  readonly cells: number[] = [0, 0, 0, 0, 0, 0, 0, 0];
  readonly estimate: OpponentEstimate;
  side: Side = 'east';
  readonly #rules: Rules;
  readonly #ticksBetweenViews: number;
  #lastTick = Infinity;

  /** A team is on turn every other tick, and one of its players every eighth. */
  constructor(rules: Rules, ticksBetweenViews: 2 | 8 = 2) {
    this.#ticksBetweenViews = ticksBetweenViews;
    this.#rules = rules;
    this.estimate = rules === 'tcl' ? new OpponentFilter(this.cells) : new OpponentGuess(this.cells);
    this.#lineUp();
  }

  /** Under `tcl` it needs the opponents' sightings, and under `classic` what is around the player. */
  step(sensed: Sensed, ball: Square): void {
    const { tick } = sensed;
    const isFirstView = tick < this.#ticksBetweenViews;
    if (isFirstView) this.side = this.#sideShownBy(sensed);
    const isNewPoint = isFirstView || tick < this.#lastTick;
    if (isNewPoint) this.#lineUp();
    this.estimate.observe(sensed, ball, isNewPoint ? (tick + 1) >> 1 : (tick - this.#lastTick) >> 1);
    this.cells[sensed.player - 1] = cellAt(sensed.x, sensed.y);
    this.#lastTick = tick;
  }

  #lineUp(): void {
    const { side } = this;
    kickOffOf(this.#rules, side, side).forEach(({ x, y }, index) => {
      this.cells[index] = cellAt(x, y);
    });
    this.estimate.lineUp(kickOffOf(this.#rules, otherSide(side), side), side);
  }

  /** Only the kick-off of `classic` differs between the sides, and so tells which one is ours. */
  #sideShownBy(sensed: Sensed): Side {
    const rules = this.#rules;
    return rules === 'classic' && isSame(sensed, kickOffOf(rules, 'west', 'west')[sensed.player - 1])
      ? 'west'
      : 'east';
  }
}
