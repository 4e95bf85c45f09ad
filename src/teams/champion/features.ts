// A position as the network is shown it. Most is measured from the square where the ball will stop, and the
// field is mirrored, if need be, so that this square is in the northern half: one wing then teaches the other.
import type { Occupant, Rules, Setup, Square } from 'gridsoccer';
import * as boards from './frozen/board.ts';
import * as grid from './frozen/grid.ts';
import { type Ground, groundOf } from './frozen/ground.ts';
import * as network from './frozen/network.ts';
import type { Runner } from './frozen/races.ts';
import * as races from './frozen/races.ts';
import type { Estimate } from './tracking/tracker.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { createBoard, freeLength, place } = boards;
const { DX, DY, larger, smaller, steps, xAfter, yAfter, ROUND } = grid;
const { firstArrival, stepsBehind, turnFrom, turnToKick } = races;
const { VALUE_SCALE: ONE } = network;

export const INPUTS = 248;

/** What a team believes on one turn, in its own frame. */
export interface Position extends Estimate {
  /** The player on turn, from 0. */
  readonly me: number;
  /** What is beside the player on turn, by direction. */
  readonly around: readonly Occupant[];
  /** How far the ball may be from where it is thought to be, on average. */
  readonly spread: Square;
  /** For how many ticks the ball has lain still. */
  readonly stillFor: number;
}

/** Turns an action's index to or from the mirrored field. */
export const mirrored = (action: number): number => (action < 8 ? (4 - action) & 7 : action);

const NEVER = 100_000;
const FARTHEST = 24;

// Every description is written to the same array, where the optimiser can take it for a constant.
export const inputs: Int8Array = new Int8Array(INPUTS);
let count = 0;

/** Adds the input `part / whole`, which must be from -1 to 1. */
function ratio(part: number, whole: number): void {
  inputs[count++] = (ONE * part) / whole;
}

/** Adds an input from -1 to 1, which is half way there at `scale`. */
const squashed = (value: number, scale: number): void => ratio(value, Math.abs(value) + scale);
const clipped = (value: number, most: number): void => ratio(larger(0 - most, smaller(value, most)), most);
const flag = (holds: boolean): void => ratio(holds ? 1 : 0, 1);

/** Adds an offset on a scale that is steep near 0, where one square matters most. */
function offset(across: number, along: number): void {
  squashed(across, 2);
  squashed(along, 2);
}

/** Adds an input for each square within `reach` of (x, y), which is 1 if one of the players is on it. */
function map(players: readonly Square[], x: number, y: number, reach: number): void {
  const span = 2 * reach + 1;
  for (const player of players) {
    if (steps(player.x - x, player.y - y) <= reach)
      inputs[count + (player.y - y + reach) * span + player.x - x + reach] = ONE;
  }
  count += span * span;
}

/** Writes `inputs`, and answers whether it mirrored the field. */
export type Describe = (position: Position) => boolean;

/** They hold nothing from one turn to the next, so all games share them. */
const DESCRIBERS: { [rules in Rules]?: Describe } = {};

export function featuresUnder(setup: Setup): Describe {
  DESCRIBERS[setup.rules] ??= createFeatures(groundOf(setup));
  return DESCRIBERS[setup.rules] as Describe;
}

function createFeatures(ground: Ground): Describe {
  const { width, height, kickLength } = ground;
  const board = createBoard(ground);
  const { ours, theirs } = board;
  const alone = ours.map((player) => [player]);
  /** Races are run by four, so one teammate is listed twice. */
  const teammatesOf = ours.map((_, player) => ours.with(player, ours[(player + 1) & 3]));
  /** Each player's `arrival * 4 + number`, soonest first. */
  const ourOrder = new Int32Array(4);
  const theirOrder = new Int32Array(4);
  let me = ours[0];
  let teammates = teammatesOf[0];
  let isMirrored = false;
  /** Where the ball will stop, and in how many ticks. */
  let x = 0;
  let y = 0;
  let stop = 0;

  const row = (real: number): number => (isMirrored ? height - 1 - real : real);
  const way = (real: number): number => (isMirrored ? mirrored(real) : real);
  /** When a player could be behind a ball on this row, in this column. */
  const arrival = (runner: Runner, column: number, line: number): number =>
    runner.turn + ROUND * stepsBehind(runner, column, line);

  function sortByArrival(team: readonly Runner[], column: number, order: Int32Array): void {
    for (let index = 0; index < 4; index++) {
      const runner = team[index];
      let key = (runner === me ? NEVER : turnFrom(arrival(runner, column, y), stop)) * 4 + index;
      for (let rank = 0; rank < index; rank++) {
        const other = order[rank];
        order[rank] = smaller(key, other);
        key = larger(key, other);
      }
      order[index] = key;
    }
  }

  function arrange({ me: mover, squad, rivals, ball }: Position): void {
    place(ours, squad, mover, 0);
    place(theirs, rivals, mover, 1);
    me = ours[mover];
    teammates = teammatesOf[mover];
    stop = ball.left === 0 ? 0 : freeLength(board, ball.x, ball.y, ball.direction, ball.left, -1);
    const realRow = yAfter(ball.y, ball.direction, stop);
    isMirrored = 2 * realRow > height - 1;
    x = xAfter(ball.x, ball.direction, stop);
    y = row(realRow);
    for (let index = 0; index < 4; index++) {
      ours[index].y = row(ours[index].y);
      theirs[index].y = row(theirs[index].y);
    }
    sortByArrival(ours, x + 1, ourOrder);
    sortByArrival(theirs, x - 1, theirOrder);
  }

  function describePlace(): void {
    ratio(2 * x - (width - 1), width - 1);
    clipped(larger(2 * kickLength + 1 - x, 0), 2 * kickLength);
    clipped(larger(x + 2 * kickLength + 2 - width, 0), 2 * kickLength);
    ratio(x <= kickLength ? 1 : x >= width - 1 - kickLength ? -1 : 0, 1);
    ratio(4 * y - (height - 1), height - 1);
    clipped(larger(4 - y, 0), 3);
    clipped(larger(kickLength + 1 - y, 0), kickLength);
  }

  /** These are where the kit's observations have them, so its `actionMask` serves. */
  function describeAround({ around }: Position): void {
    for (let direction = 0; direction < 8; direction++) {
      const occupant = around[way(direction)];
      flag(occupant === 'ball');
      flag(occupant === 'teammate');
      flag(occupant === 'opponent');
      flag(occupant === 'blocked');
    }
  }

  function describeBall({ ball, certainty, spread, stillFor }: Position): void {
    clipped(x - ball.x, kickLength);
    clipped(y - row(ball.y), kickLength);
    clipped(stop, kickLength);
    offset(me.x - ball.x, me.y - row(ball.y));
    ratio(1 - certainty, 1);
    squashed(spread.x, 2);
    squashed(spread.y, 2);
    squashed(stillFor, 60);
  }

  function describePlayer(player: Runner, column: number): void {
    const across = player.x - x;
    const along = player.y - y;
    clipped(across, FARTHEST);
    clipped(along, FARTHEST);
    offset(across, along);
    squashed(Math.abs(across) - Math.abs(along), 2);
    clipped(Math.abs(along), kickLength + 2);
    squashed(arrival(player, column, y) - 24, 24);
    ratio(player.turn - 4, 4);
  }

  function describePlayers(mover: number): void {
    describePlayer(me, x + 1);
    for (let rank = 0; rank < 3; rank++) describePlayer(ours[ourOrder[rank] & 3], x + 1);
    for (let rank = 0; rank < 4; rank++) describePlayer(theirs[theirOrder[rank] & 3], x - 1);
    map(alone[mover], x, y, 2);
    map(teammates, x, y, 1);
    map(theirs, x, y, 2);
    for (let rank = 0; rank < 2; rank++) {
      const rival = theirs[theirOrder[rank] & 3];
      offset(rival.x - me.x, rival.y - me.y);
    }
  }

  function describeRace(): void {
    const mine = turnFrom(arrival(me, x + 1, y), stop);
    const teammate = ourOrder[0] >> 2;
    const rival = theirOrder[0] >> 2;
    squashed(rival - mine, 4);
    squashed(rival - teammate, 4);
    squashed(teammate - mine, 8);
    squashed((ourOrder[1] >> 2) - mine, 16);
    squashed((theirOrder[1] >> 2) - rival, 30);
    let lastTeammate = 0;
    let lastRival = width;
    for (const player of teammates) lastTeammate = larger(lastTeammate, player.x);
    for (const player of theirs) lastRival = smaller(lastRival, player.x);
    squashed(me.x - lastTeammate, 5);
    squashed(x - lastRival, 8);
  }

  function firstToKick(team: readonly Runner[], direction: number): number {
    let first = NEVER;
    for (const player of team) first = smaller(first, turnToKick(player, x, y, direction));
    return first;
  }

  /** Who could send the ball this way first, and who would then be first to it. */
  function describeLane(direction: number): void {
    const length = freeLength(board, x, y, direction, kickLength, 0);
    const endX = xAfter(x, direction, length);
    const endY = yAfter(y, direction, length);
    const theirKick = firstToKick(theirs, direction);
    const rival = firstArrival(theirs, endX - 1, endY, 0, 0);
    const teammate = firstArrival(teammates, endX + 1, endY, 0, 0);
    ratio(kickLength - length, kickLength);
    if (DX[direction] > 0) squashed(theirKick - 8, 16);
    else squashed((theirOrder[0] >> 2) - firstToKick(teammates, direction), 8);
    squashed((DX[direction] > 0 ? theirKick : theirOrder[0] >> 2) - turnToKick(me, x, y, direction), 8);
    squashed(rival - teammate, 16);
    squashed(rival - arrival(me, endX + 1, endY), 16);
    offset(endX + 1 - me.x, endY - me.y);
  }

  /** What would come of a kick at the adjacent ball. */
  function describeKick({ ball }: Position, direction: number): void {
    const length = freeLength(board, ball.x, row(ball.y), direction, kickLength, 0);
    const endX = xAfter(ball.x, direction, length);
    const endY = yAfter(row(ball.y), direction, length);
    const rival = firstArrival(theirs, endX - 1, endY, 0, length);
    flag(true);
    ratio(DX[direction], 1);
    ratio(DY[direction], 1);
    ratio(length, kickLength);
    flag(length === 0);
    squashed(rival - firstArrival(ours, endX + 1, endY, 0, length), 8);
    squashed(rival - 24, 24);
    ratio(endX <= 0 ? 1 : endX >= width - 1 ? -1 : 0, 1);
    const pushed = firstArrival(theirs, ball.x + DX[direction] - 1, row(ball.y) + DY[direction], 0, 0);
    squashed(pushed - ROUND, 4);
    squashed(pushed - 2 * ROUND, 8);
  }

  return (position) => {
    arrange(position);
    inputs.fill(0);
    count = 0;
    describePlace();
    describeAround(position);
    describeBall(position);
    describePlayers(position.me);
    describeRace();
    for (let direction = 0; direction < 8; direction++) describeLane(direction);
    const ballDirection = position.around.indexOf('ball');
    if (ballDirection >= 0) describeKick(position, way(ballDirection));
    return isMirrored;
  };
}
