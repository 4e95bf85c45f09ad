import type { PlayerNumber, Square, View } from '../game/team.ts';

/** What a team knows of the opponents. Opponent 0 is whoever moves just after our first player, and so on. */
export interface OpponentEstimate {
  /** The likeliest square of each. The list stays the same one, and its squares are replaced. */
  readonly squares: readonly Square[];
  /** Starts a point, with the squares of their players 1 to 4. */
  lineUp(kickOff: readonly Square[]): void;
  /** Takes in a view, before which the opponents have had so many turns that it has not been told of. */
  observe(view: View, ball: Square, turns: number): void;
  /** The tracker's `opponentChance`, which numbers the opponents from 1. */
  chance(square: Square, opponent?: PlayerNumber): number;
}

export function noSuchOpponent(opponent: unknown): never {
  throw new RangeError(`opponents are 1 to 4, not ${String(opponent)}`);
}

/** The opponent that moved so many of their turns before our player's. */
export const opponentBefore = (player: number, turns: number): number => (player - 1 - turns) & 3;
