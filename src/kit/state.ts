// A position as a team believes it to be, in the team's own frame.
import { COMPASS, type Direction } from '../game/directions.ts';
import { FIELDS, terrainAt } from '../game/field.ts';
import type { PlayerNumber, Rules, Side, Square } from '../game/team.ts';
import { describeValue } from '../game/text.ts';

/** A ball's direction, and the squares that it has left to fly. */
export interface Flight {
  readonly direction: Direction;
  readonly squares: number;
}

/** Plain data that the kit never changes, so it can be kept and shared. */
export interface State {
  readonly ball: Square;
  /** Undefined for a ball at rest. */
  readonly flight?: Flight;
  /** Our players 1 to 4. */
  readonly teammates: readonly Square[];
  /** Numbered by turn: opponent 1 is whoever moves just after our player 1. */
  readonly opponents: readonly Square[];
  /** Whether the player on turn is a teammate or an opponent. */
  readonly ourTurn: boolean;
  readonly player: PlayerNumber;
  /** Ticks played so far in this point. */
  readonly tick: number;
  /** The attempt count of `tcl`, or the stall count of `classic`. 0 if left out. */
  readonly stuckCount?: number;
  /** Our real side, which matters only to the few rules of `classic` that know north. East if left out. */
  readonly side?: Side;
  /** Set once the ball is in a goal, which ends the point. */
  readonly goal?: 'for' | 'against';
}

export const isSame = (one: Square, other: Square): boolean => one.x === other.x && one.y === other.y;

export function canStand(rules: Rules, x: number, y: number): boolean {
  const terrain = terrainAt(FIELDS[rules], x, y);
  return rules === 'classic' ? terrain === 'field' : terrain !== 'out';
}

export function squareOnTurn(state: State): Square {
  return (state.ourTurn ? state.teammates : state.opponents)[state.player - 1];
}

function pieceName(index: number): string {
  if (index === 0) return 'the ball';
  return index <= 4 ? `teammate ${index}` : `opponent ${index - 4}`;
}

function checkSquares(rules: Rules, pieces: readonly Square[]): void {
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index];
    if (!Number.isInteger(piece?.x) || !Number.isInteger(piece.y))
      throw new TypeError(`${pieceName(index)} needs a whole x and y, not ${describeValue(piece)}`);
    const { x, y } = piece;
    if (index === 0 ? terrainAt(FIELDS[rules], x, y) !== 'field' : !canStand(rules, x, y))
      throw new RangeError(`${pieceName(index)} cannot be at (${x}, ${y}) under ${rules}`);
    for (let earlier = 0; earlier < index; earlier++) {
      if (isSame(pieces[earlier], piece))
        throw new RangeError(`${pieceName(earlier)} and ${pieceName(index)} are both at (${x}, ${y})`);
    }
  }
}

/** Throws with the reason why play cannot go on from a state. */
export function checkState(rules: Rules, state: State): void {
  if (state?.teammates?.length !== 4 || state.opponents?.length !== 4)
    throw new TypeError('a state needs four teammates and four opponents');
  const { ball, flight, teammates, opponents, ourTurn, player, tick } = state;
  if (state.goal) throw new RangeError('the point is over: look at state.goal before going on');
  if (typeof ourTurn !== 'boolean' || !(Number.isInteger(player) && player >= 1 && player <= 4))
    throw new TypeError('a state needs ourTurn, true or false, and a player, 1 to 4');
  if (!Number.isInteger(tick)) throw new TypeError(`a state needs a tick, not ${describeValue(tick)}`);
  if (flight && !(COMPASS.includes(flight.direction) && Number.isInteger(flight.squares)))
    throw new TypeError(`a flight needs a direction and a number of squares, not ${describeValue(flight)}`);
  checkSquares(rules, [ball, ...teammates, ...opponents]);
}
