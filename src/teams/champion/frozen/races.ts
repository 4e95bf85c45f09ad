// Timing races. The ball flies a square a tick and a player steps once in eight, so the game is one race
// after another to the square behind the ball. Ticks are counted from now.
import * as grid from './grid.ts';
import type { Tactics } from './tactics.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { DX, DY, larger, smaller, steps, ROUND } = grid;

const NEVER = 100_000;

/** A player at some stage of a plan. */
export interface Runner {
  x: number;
  y: number;
  /** Its first turn that the plan leaves free. */
  turn: number;
  /** The ticks that it will have lost by running the wrong way, for want of knowing the plan. */
  lag: number;
}

/** The first of a player's turns that is no earlier than `tick`, given any one turn of its. */
export const turnFrom = (turn: number, tick: number): number =>
  larger(turn, tick + ((turn - tick) & (ROUND - 1)));

/** The steps to the nearest of the three squares in column `x` from which to kick a ball on row `y` forward. */
export const stepsBehind = (runner: Runner, x: number, y: number): number =>
  larger(Math.abs(runner.x - x), Math.abs(runner.y - y) - 1);

/** The turn at which a runner could kick a ball on this square in one particular direction. */
export function turnToKick(runner: Runner, x: number, y: number, direction: number): number {
  const across = runner.x - x + DX[direction];
  const along = runner.y - y + DY[direction];
  const distance = steps(across, along);
  // Only on a diagonal does going round the ball cost a step.
  const ballInWay =
    distance > 1 && Math.imul(across, DX[direction]) + Math.imul(along, DY[direction]) === 2 * distance;
  return runner.turn + ROUND * (ballInWay ? distance + 1 : distance);
}

/** When the first of a team could be behind the ball, in column `x`, if all set off `lag` ticks late. */
export function firstArrival(
  team: readonly Runner[],
  x: number,
  y: number,
  lag: number,
  stop: number,
): number {
  let first = NEVER;
  for (let index = 0; index < 4; index++) {
    const runner = team[index];
    const arrival = runner.turn + runner.lag + lag + ROUND * stepsBehind(runner, x, y);
    first = smaller(first, larger(arrival, stop + ((runner.turn - stop) & (ROUND - 1))));
  }
  return first;
}

/** The chance that we are first to a ball that stops at tick `stop`. The far future is less sure. */
export function raceChance(tactics: Tactics, ourTick: number, theirTick: number, stop: number): number {
  if (ourTick === 0) return 1;
  const lead = theirTick - ourTick + tactics.nerve;
  const doubt = tactics.doubt + tactics.doubtGrowth * smaller(ourTick, theirTick);
  const againstThoseWeKnow = 0.5 + (0.5 * lead) / Math.sqrt(lead * lead + doubt * doubt);
  return againstThoseWeKnow / (1 + tactics.lurking * (ourTick - stop));
}
