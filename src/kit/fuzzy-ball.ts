// One fuzzy ball is one guess at the ball: a square and a motion, packed in a whole number so that
// a move is an addition.
import { COMPASS, DX, DY } from '../game/directions.ts';
import type { Rules } from '../game/team.ts';
import type { Flight } from './state.ts';

export const ROW = 256;
/** Room round the field, so that a move off it does not wrap. */
export const BORDER = 8;
export const MOTION_SHIFT = 16;
export const PLACE_MASK = (1 << MOTION_SHIFT) - 1;

export const placeAt = (x: number, y: number): number => (y + BORDER) * ROW + x + BORDER;
export const xOf = (ball: number): number => (ball & (ROW - 1)) - BORDER;
export const yOf = (ball: number): number => ((ball & PLACE_MASK) >> 8) - BORDER;

// A motion is `squares left to fly * 8 + direction`, with two more cases.
const AT_REST = 0;
const KICK_DISTANCE = 10;
const MOTIONS = (KICK_DISTANCE + 1) * 8;
export const flying = (direction: number, left: number): number =>
  left > 0 ? left * 8 + direction : AT_REST;
/** Beside one of our players, who is about to act and may send it in this direction. */
export const atFoot = (direction: number): number => KICK_DISTANCE * 8 + direction;

export const headingOf = (ball: number): number => (ball >> MOTION_SHIFT) & 7;
/** 0 for a ball at rest, or at a player's foot. */
export const squaresToFly = (ball: number): number => (ball >> (MOTION_SHIFT + 3)) % KICK_DISTANCE;

export function flightOf(ball: number): Flight | undefined {
  const squares = squaresToFly(ball);
  return squares > 0 ? { direction: COMPASS[headingOf(ball)], squares } : undefined;
}

/** A motion has 2 to this power equally likely moves, many of them alike. */
export const MOVE_BITS = 8;
const MOVES = 1 << MOVE_BITS;

/** Opponents mostly kick towards our goal. By direction, in 256ths of a turn's moves. */
const OPPONENT_KICKS = [1, 6, 6, 6, 1, 0, 0, 0];
/** Pushes, jumps and kicks that are soon stopped, likewise, by the rows and then the columns moved. */
const SHIFTS = [
  [0, 2, 1],
  [2, 2, 1],
  [2, 1, 1],
  [1, 1, 0],
];

/**
 * What may become of a ball from one of a team's turns to the next. That is two ticks: first the
 * teammate's, then an opponent's.
 */
function movesOf(motion: number, rules: Rules): Int32Array {
  const moves = new Int32Array(MOVES);
  let filled = 0;
  function add(odds: number, across: number, along: number, next: number): void {
    moves.fill(along * ROW + across + ((next - motion) << MOTION_SHIFT), filled, filled + odds);
    filled += odds;
  }
  function send(odds: number, direction: number, squares: number, left: number): void {
    add(odds, DX[direction] * squares, DY[direction] * squares, flying(direction, left));
  }

  const heading = motion & 7;
  const left = motion >> 3;
  // Under classic a kick is a push as well as a flight.
  const push = rules === 'classic' ? 1 : 0;
  const inFlight = left > 0 && left < KICK_DISTANCE;

  OPPONENT_KICKS.forEach((odds, direction) => {
    send(inFlight ? odds >> 1 : odds, direction, 1 + push, KICK_DISTANCE - 1);
  });
  if (inFlight) {
    const squares = Math.min(left, 2);
    send(216, heading, squares, left - squares);
    send(12, heading, 1, 0);
  } else {
    for (let along = -3; along <= 3; along++) {
      for (let across = -2; across <= 2; across++)
        add(SHIFTS[Math.abs(along)][Math.abs(across)], across, along, AT_REST);
    }
  }
  if (left === KICK_DISTANCE) {
    send(DX[heading] < 0 ? 140 : 12, heading, 2 + push, KICK_DISTANCE - 2);
    send(12, heading, 1 + push, 0);
  }
  add(MOVES - filled, 0, 0, AT_REST);
  return moves;
}

/** What to add to a fuzzy ball, by `motion << MOVE_BITS | a random number`. */
export function moveTable(rules: Rules): Int32Array {
  const table = new Int32Array(MOTIONS * MOVES);
  for (let motion = 0; motion < MOTIONS; motion++) table.set(movesOf(motion, rules), motion * MOVES);
  return table;
}
