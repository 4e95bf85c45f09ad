import type { PlayerNumber, Side, Square } from '../game/team.ts';
import type { Sensed } from './sensed.ts';

/** An estimate is given a list of the eight players' cells, and keeps the opponents' likeliest in it from here on. */
export const FIRST_OPPONENT = 4;

/** What a team knows of the opponents. Opponent 0 is whoever moves just after our first player, and so on. */
export interface OpponentEstimate {
  /** Starts a point, with the squares of their players 1 to 4. */
  lineUp(kickOff: readonly Square[], ourSide: Side): void;
  /** Takes in a turn, before which the opponents have had so many turns that it has not been told of. */
  observe(sensed: Sensed, ball: Square, turns: number): void;
  /** The tracker's `opponentChance`, which numbers the opponents from 1. */
  chance(square: Square, opponent?: PlayerNumber): number;
  prefetch?(): number;
}

/** Returns its number from 0. */
export function checkOpponent(opponent: PlayerNumber): number {
  if (![0, 1, 2, 3].includes(opponent - 1))
    throw new RangeError(`opponents are 1 to 4, not ${String(opponent)}`);
  return opponent - 1;
}

/** The opponent that moved so many of their turns before our player's. */
export const opponentBefore = (player: number, turns: number): number => (player - 1 - turns) & 3;
