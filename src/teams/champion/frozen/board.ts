// The coach's board: eight counters that the look-ahead moves about as it tries a plan.
import type { Square } from 'gridsoccer';
import * as grid from './grid.ts';
import { canStand, type Ground } from './ground.ts';
import type { Runner } from './races.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { DX, DY, placeInLane, smaller, steps, ROUND } = grid;

export interface Board {
  readonly ground: Ground;
  readonly ours: readonly Runner[];
  readonly theirs: readonly Runner[];
}

export function createBoard(ground: Ground): Board {
  const team = () => [0, 1, 2, 3].map(() => ({ x: 0, y: 0, turn: 0, lag: 0 }));
  return { ground, ours: team(), theirs: team() };
}

/** Puts a team on its squares. `me` is the player on turn, and rivals move one tick after ours. */
export function place(team: readonly Runner[], squares: readonly Square[], me: number, offset: 0 | 1): void {
  for (let index = 0; index < 4; index++) {
    team[index].x = squares[index].x;
    team[index].y = squares[index].y;
    team[index].turn = ((index - me) & 3) * 2 + offset;
    team[index].lag = 0;
  }
}

/**
 * A rival with one of ours straight across the ball must spend a turn finding another angle. That does
 * not hold for the player on turn, who would open the way by moving.
 */
export function delayShutOutRivals({ ours, theirs }: Board, ball: Square, me: number): void {
  for (const rival of theirs) {
    if (steps(rival.x - ball.x, rival.y - ball.y) !== 1) continue;
    const across = ours.findIndex(({ x, y }) => x + rival.x === 2 * ball.x && y + rival.y === 2 * ball.y);
    if (across >= 0 && across !== me) rival.turn += ROUND;
  }
}

function isRivalOn({ theirs }: Board, x: number, y: number): boolean {
  for (let index = 0; index < 4; index++) if (theirs[index].x === x && theirs[index].y === y) return true;
  return false;
}

/** Whether a rival stands right in the way of a forward touch from this square. */
export function facesRival(board: Board, x: number, y: number, direction: number): boolean {
  return DX[direction] < 0 && isRivalOn(board, x + DX[direction], y + DY[direction]);
}

/** Whether the square behind a ball will be open at `tick`. After two rounds, who knows where a rival is? */
export function canGetBehind(board: Board, x: number, y: number, direction: number, tick: number): boolean {
  const behindX = x - DX[direction];
  const behindY = y - DY[direction];
  return (
    canStand(board.ground, behindX, behindY) && (tick >= 2 * ROUND || !isRivalOn(board, behindX, behindY))
  );
}

/** How many of `most` squares a ball that sets off at `tick` goes before an edge or a player stops it. */
export function freeLength(
  board: Board,
  x: number,
  y: number,
  direction: number,
  most: number,
  tick: number,
): number {
  const { ground, ours, theirs } = board;
  let length = most;
  if (DY[direction] !== 0) length = smaller(length, DY[direction] < 0 ? y - 1 : ground.height - 2 - y);
  if (DX[direction] !== 0) length = smaller(length, DX[direction] < 0 ? x : ground.width - 1 - x);
  for (let index = 0; index < 4; index++) {
    const rivalAt = placeInLane(theirs[index], x, y, direction);
    if (rivalAt > 0) length = smaller(length, rivalAt - 1);
    // A teammate with a turn to spare steps aside.
    const teammateAt = ours[index].turn > tick ? placeInLane(ours[index], x, y, direction) : 0;
    if (teammateAt > 0) length = smaller(length, teammateAt - 1);
  }
  return length;
}
