// Guessing at the opponents under `classic`, which shows only those that are adjacent.
import type { Side, Square } from '../game/team.ts';
import { distance } from './compass.ts';
import { noSuchOpponent, type OpponentEstimate, opponentBefore } from './opponent-estimate.ts';
import { fitToView } from './placing.ts';
import { isSame } from './state.ts';

/** A guess stops this far from the ball, since an opponent that has not been seen there may never come. */
const NEAREST_UNSEEN = 2;

/** Supposes that each runs at the square behind the ball, and corrects that whenever one is seen. */
export function opponentGuess(ourSide: () => Side): OpponentEstimate {
  const squares: Square[] = [];
  return {
    squares,
    lineUp(kickOff) {
      // East leads the cycle, so after west's first player comes east's second.
      const first = ourSide() === 'west' ? 1 : 0;
      for (let opponent = 0; opponent < 4; opponent++) squares[opponent] = kickOff[(opponent + first) & 3];
    },
    observe(view, ball, turns) {
      for (let turn = turns; turn > 0; turn--) {
        const opponent = opponentBefore(view.player, turn);
        const { x, y } = squares[opponent];
        if (distance(squares[opponent], ball) > NEAREST_UNSEEN)
          squares[opponent] = { x: x + Math.sign(ball.x - 1 - x), y: y + Math.sign(ball.y - y) };
      }
      squares.splice(0, 4, ...fitToView('classic', view, 'opponent', squares, [ball]));
    },
    chance(square, opponent) {
      const asked = opponent === undefined ? squares : [squares[opponent - 1] ?? noSuchOpponent(opponent)];
      return asked.some((guess) => isSame(guess, square)) ? 1 : 0;
    },
  };
}
