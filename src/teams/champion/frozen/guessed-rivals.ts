// Guessing at the rivals when the rules show only those that are adjacent. We suppose that one runs at
// the ball and the others cover, and correct that by every glimpse and by where the ball was turned.
import type { Square } from 'gridsoccer';
import { nearest } from 'gridsoccer/kit';
import { CELLS, cellAt, DX, DY, ROUND, STEP, steps, xOf, yOf } from './grid.ts';
import type { Rivals, Spot } from './rivals.ts';
import type { Senses } from './senses.ts';
import type { Tactics } from './tactics.ts';

const LONG_AGO = -1000;

export function guessRivals(tactics: Tactics): Rivals {
  const spots = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  /** The tick at which each cell was last seen, and whether a rival was on it. */
  const seenAt = new Int16Array(CELLS);
  const wasTaken = new Uint8Array(CELLS);
  let now = 0;
  let lastClue = 0;

  function runAt(spot: Spot, ball: Square): void {
    const gap = steps(ball.x - spot.x, ball.y - spot.y);
    if (spots.some((other) => steps(ball.x - other.x, ball.y - other.y) < gap)) {
      spot.x += Math.sign(ball.x - Math.round(tactics.guessedDepth) - spot.x);
      if (Math.abs(ball.y - spot.y) > tactics.guessedDepth) spot.y += Math.sign(ball.y - spot.y);
      return;
    }
    // The nearest stops short: a rival that we have not seen beside the ball may never come.
    if (gap <= tactics.guessedGap) return;
    spot.x += Math.sign(ball.x - 1 - spot.x);
    spot.y += Math.sign(ball.y - spot.y);
  }

  function moveNearestTo(x: number, y: number): void {
    Object.assign(spots[nearest(spots, { x, y })], { x, y });
  }

  function lookAround({ x, y, around }: Senses): void {
    for (const spot of spots) {
      if (steps(spot.x - x, spot.y - y) > 1) continue;
      // Whoever is really there is put back below.
      spot.y = y + (spot.y < y ? -2 : 2);
    }
    for (let direction = 0; direction < 8; direction++) {
      const cell = cellAt(x, y) + STEP[direction];
      const taken = around[direction] === 'opponent';
      seenAt[cell] = now;
      wasTaken[cell] = taken ? 1 : 0;
      if (taken) moveNearestTo(x + DX[direction], y + DY[direction]);
    }
  }

  return {
    spots,
    lineUp(squares) {
      seenAt.fill(LONG_AGO);
      spots.forEach((spot, rival) => {
        spot.x = squares[rival].x;
        spot.y = squares[rival].y;
      });
    },
    watch(_view, senses, ball, clue) {
      now = senses.tick;
      if (now > 0) runAt(spots[(senses.me + 3) & 3], ball);
      if (clue !== lastClue && clue !== 0) moveNearestTo(xOf(clue), yOf(clue));
      lastClue = clue;
      lookAround(senses);
    },
    blockChance: (cell) => (now - seenAt[cell] < ROUND && wasTaken[cell] ? 0.7 : tactics.unseenBlock),
    touchChance(_rival, cell) {
      // Nobody can reach the ball in the first seven rounds.
      if (now < 7 * ROUND - 2) return 0;
      // A rival needs one turn to step on to a cell, and another to play the ball from it.
      if (now - seenAt[cell] < ROUND) return wasTaken[cell] ? 0.3 : 0;
      return tactics.unseenTouch;
    },
  };
}
