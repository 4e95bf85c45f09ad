// What a position is worth where the look-ahead ends, in squares from the halfway line. It is not where
// the ball is that counts so much as who will be first to the next kick, and who is left to stop them.
import type { Board } from './board.ts';
import * as grid from './grid.ts';
import * as races from './races.ts';
import type { Tactics } from './tactics.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { larger, smaller, ROUND } = grid;
const { firstArrival, raceChance } = races;

const MOST_IN_HAND = 10 * ROUND;

export function createOutlook({ ground, ours, theirs }: Board, tactics: Tactics) {
  const { width, height, kickLength } = ground;
  const halfway = (width - 1) / 2;
  const goal = halfway + tactics.goal;

  /** From 0, with a defender a whole kick goal side of the ball, to 1, with none goal side at all. */
  const openness = (depth: number): number => 1 - larger(0, smaller(depth, kickLength)) / kickLength;

  /** A ball that we are about to kick from this column. With no rival goal side of it, we may be through. */
  function ourBall(x: number): number {
    if (x <= kickLength) return x <= 0 ? goal : goal - tactics.finish;
    const lastRival = smaller(smaller(theirs[0].x, theirs[1].x), smaller(theirs[2].x, theirs[3].x));
    const worth = halfway - x + tactics.ourTempo;
    const through = openness(x - lastRival);
    return worth + through * tactics.ourBreak * (goal - worth);
  }

  function theirBall(x: number): number {
    if (x >= width - 1 - kickLength) return x >= width - 1 ? -goal : tactics.finish - goal;
    const lastOfOurs = larger(larger(ours[0].x, ours[1].x), larger(ours[2].x, ours[3].x));
    const worth = halfway - x - tactics.theirTempo;
    const through = openness(lastOfOurs - x);
    return worth - through * tactics.theirBreak * (goal + worth);
  }

  /** How far a kick flies from this row, going north (-1), level (0) or south (1), before a sideline stops it. */
  function room(y: number, along: number): number {
    return along === 0 ? kickLength : smaller(kickLength, along < 0 ? y - 1 : height - 2 - y);
  }

  const centreWorth = (y: number): number =>
    tactics.centreWorth * (0.5 - Math.abs((2 * y) / (height - 1) - 1));

  /** The worth of a ball in this column that either side may be first to. */
  const race = (x: number, ourTick: number, theirTick: number, stop: number): number => {
    const chance = raceChance(tactics, ourTick, theirTick, stop);
    return chance * ourBall(x) + (1 - chance) * theirBall(x);
  };

  /** We kick from this square at `tick`, down the best of the three lanes. */
  function ifWeKick(x: number, y: number, tick: number, theirLag: number): number {
    if (x <= kickLength) return ourBall(x);
    const ourLag = (tactics.ourLag * tick) | 0;
    let best = -goal;
    for (let along = -1; along <= 1; along++) {
      const length = room(y, along);
      if (length < 3) continue;
      const stop = tick + length;
      const ourTick = smaller(
        firstArrival(ours, x - length + 1, y + along * length, ourLag, stop),
        tick + ROUND * length,
      );
      const theirTick = firstArrival(theirs, x - length - 1, y + along * length, theirLag, stop);
      best = Math.max(best, race(x - length, ourTick, theirTick, stop));
    }
    return best + centreWorth(y);
  }

  /** They kick from this square at `tick`, down a lane that may or may not be their best. */
  function ifTheyKick(x: number, y: number, tick: number): number {
    if (x >= width - 1 - kickLength) return theirBall(x);
    const ourLag = (tactics.coverLag * tick) | 0;
    const theirLag = (tactics.supportLag * tick) | 0;
    let worst = goal;
    let total = 0;
    let lanes = 0;
    for (let along = -1; along <= 1; along++) {
      const length = room(y, along);
      if (length < 3) continue;
      const stop = tick + length;
      const ourTick = firstArrival(ours, x + length + 1, y + along * length, ourLag, stop);
      const theirTick = smaller(
        firstArrival(theirs, x + length - 1, y + along * length, theirLag, stop),
        tick + ROUND * length,
      );
      const worth = race(x + length, ourTick, theirTick, stop);
      worst = Math.min(worst, worth);
      total += worth;
      lanes++;
    }
    return tactics.cunning * worst + ((1 - tactics.cunning) * total) / lanes - centreWorth(y);
  }

  /** Whoever wins a race by a wide margin can walk the ball on, and sooner is better than later. */
  function timeInHand(ourTick: number, theirTick: number): number {
    const rounds = larger(-MOST_IN_HAND, smaller(theirTick - ourTick, MOST_IN_HAND)) / ROUND;
    return (
      rounds * (rounds > 0 ? tactics.ourLeisure : tactics.theirLeisure) -
      tactics.haste * smaller(ourTick, theirTick)
    );
  }

  return { goal, ourBall, theirBall, ifWeKick, ifTheyKick, timeInHand };
}
