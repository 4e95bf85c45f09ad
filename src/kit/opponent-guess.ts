// Guessing at the opponents under `classic`, which shows only those that are adjacent.
import { cellAt, squareOf } from '../game/cells.ts';
import type { PlayerNumber, Side, Square } from '../game/team.ts';
import { distance } from './compass.ts';
import { checkOpponent, FIRST_OPPONENT, type OpponentEstimate, opponentBefore } from './opponent-estimate.ts';
import { fitToView } from './placing.ts';
import type { Sensed } from './sensed.ts';
import { isSame } from './state.ts';

/** A guess stops this far from the ball, since an opponent that has not been seen there may never come. */
const NEAREST_UNSEEN = 2;

/** Supposes that each runs at the square behind the ball, and corrects that whenever one is seen. */
export class OpponentGuess implements OpponentEstimate {
  readonly #cells: number[];

  constructor(cells: number[]) {
    this.#cells = cells;
  }

  lineUp(kickOff: readonly Square[], ourSide: Side): void {
    // East leads the cycle, so after west's first player comes east's second.
    const first = ourSide === 'west' ? 1 : 0;
    this.#keep(kickOff.map((_, opponent) => kickOff[(opponent + first) & 3]));
  }

  observe(sensed: Sensed, ball: Square, turns: number): void {
    const squares = this.#squares();
    for (let turn = turns; turn > 0; turn--) {
      const opponent = opponentBefore(sensed.player, turn);
      const { x, y } = squares[opponent];
      if (distance(squares[opponent], ball) > NEAREST_UNSEEN)
        squares[opponent] = { x: x + Math.sign(ball.x - 1 - x), y: y + Math.sign(ball.y - y) };
    }
    this.#keep(fitToView('classic', sensed, 'opponent', squares, [ball]));
  }

  chance(square: Square, opponent?: PlayerNumber): number {
    const squares = this.#squares();
    const asked = opponent === undefined ? squares : [squares[checkOpponent(opponent)]];
    return asked.some((guess) => isSame(guess, square)) ? 1 : 0;
  }

  #squares(): Square[] {
    return [0, 1, 2, 3].map((opponent) => squareOf(this.#cells[FIRST_OPPONENT + opponent]));
  }

  #keep(squares: readonly Square[]): void {
    for (let opponent = 0; opponent < 4; opponent++)
      this.#cells[FIRST_OPPONENT + opponent] = cellAt(squares[opponent].x, squares[opponent].y);
  }
}
