// A turn as the network is shown it. The field is mirrored, if need be, so that the ball will stop in the
// northern half: what is learned on one wing then serves on the other.
import type { Square } from 'gridsoccer';
import type { Flight } from '../../champion/frozen/ball.ts';
import { STAY } from '../../champion/frozen/beliefs.ts';
import { type Board, createBoard, freeLength, place } from '../../champion/frozen/board.ts';
import * as grid from '../../champion/frozen/grid.ts';
import type { Ground } from '../../champion/frozen/ground.ts';
import type { Touch } from '../../champion/frozen/lookahead.ts';
import type { Senses } from '../../champion/frozen/senses.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { xAfter, yAfter } = grid;

/** What the team believes and intends on one turn, on the field as it is. */
export interface Turn {
  readonly senses: Senses;
  readonly ball: Flight;
  /** The chance that the ball is just so. */
  readonly certainty: number;
  /** For how many ticks the ball has lain still, and how many squares the rivals have dribbled it. */
  readonly stillFor: number;
  readonly dribbled: number;
  readonly plan: Touch | undefined;
  readonly planAge: number;
  /** Where the orders send the player on turn, and the move that they call for. */
  readonly target: Square;
  readonly suggested: number;
  /** A bit for each move that is worth making. */
  readonly allowed: number;
}

export class Situation {
  readonly board: Board;
  isMirrored = false;
  /** Where the ball will stop, and in how many ticks. */
  x = 0;
  y = 0;
  stop = 0;

  constructor(ground: Ground) {
    this.board = createBoard(ground);
  }

  /** Turns a row to or from the mirrored field. */
  row(y: number): number {
    return this.isMirrored ? this.board.ground.height - 1 - y : y;
  }

  /** Turns a direction or a move to or from the mirrored field. */
  way(move: number): number {
    return this.isMirrored && move < STAY ? (4 - move) & 7 : move;
  }

  arrange({ senses, ball }: Turn, squad: readonly Square[], rivals: readonly Square[]): void {
    const { board } = this;
    place(board.ours, squad, senses.me, 0);
    place(board.theirs, rivals, senses.me, 1);
    this.stop = ball.left === 0 ? 0 : freeLength(board, ball.x, ball.y, ball.direction, ball.left, -1);
    const y = yAfter(ball.y, ball.direction, this.stop);
    this.isMirrored = 2 * y > board.ground.height - 1;
    this.x = xAfter(ball.x, ball.direction, this.stop);
    this.y = this.row(y);
    for (let index = 0; index < 4; index++) {
      board.ours[index].y = this.row(board.ours[index].y);
      board.theirs[index].y = this.row(board.theirs[index].y);
    }
  }
}
