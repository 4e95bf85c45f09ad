// What the champion needs of a tracker. Each rule set has its own, as only `tcl` shows the rivals from afar.
import type { Square, View } from 'gridsoccer';
import type { Flight } from '../frozen/ball.ts';
import type { Senses } from '../frozen/senses.ts';

/** The likeliest position, in our frame. */
export interface Estimate {
  readonly squad: readonly Square[];
  /** Rival 0 moves just after our first player. */
  readonly rivals: readonly Square[];
  readonly ball: Flight;
  /** The chance that the ball is just so. */
  readonly certainty: number;
}

export interface Tracker {
  /** Starts a turn. The next turn overwrites what it returns. */
  look(view: View, senses: Senses): Estimate;
  /** Calls back with each cell where the ball may be, and its chance. */
  forEachBall(visit: (cell: number, chance: number) => void): void;
  /** Ends the turn with an action: a direction's index, `KICK` or `STAY`. */
  note(action: number, senses: Senses): void;
}

export const KICK = 8;
export const STAY = 9;
export const ACTION_COUNT = 10;
