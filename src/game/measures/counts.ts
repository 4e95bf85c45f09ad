// What is counted in one game, as flat lists of numbers that are quick to send and to add up.
// docs/analyze.md defines each measure.
import type { Field } from '../team.ts';

/** Whether a game is only counted, or mapped as well. */
export type Measure = 'counts' | 'maps';

export interface Measures {
  /** `Count.PerSide` numbers for west, and then as many for east. */
  readonly counts: readonly number[];
  /** The same for `Charged`. */
  readonly charged: readonly number[];
  /** For west and then for east, `MapLayer.PerSide` grids of zones in that side's own frame, row by row. */
  readonly maps?: readonly number[];
}

/** Where each count is. A name that stands for several is followed by a gap. */
export const enum Count {
  Bunched,
  EmptyKicks,
  Turnovers,
  RacesLost,
  RacesLostWhenNearer,
  /** By `Obstacle`. */
  Blocked,
  Stuck = Blocked + 3,
  /** By `Wing`. */
  WingUncovered = Stuck + 3,
  /** By the number of players behind the ball, 0 to 4. */
  Conceded = WingUncovered + 2,
  Samples = Conceded + 5,
  BallInOpponentsHalf,
  TurnoversInOwnThird,
  OwnGoals,
  RacesNearer,
  /** By `Heading`: how many, and then the ground that they moved the ball. */
  Kicks,
  KickGround = Kicks + 3,
  Pushes = KickGround + 3,
  PushGround = Pushes + 3,
  GroundConcededBunched = PushGround + 3,
  GroundConcededExposed,
  /** By `Wing`. */
  WingSamples,
  WingTouches = WingSamples + 2,
  WingGroundConceded = WingTouches + 2,
  /** By player. */
  Turns = WingGroundConceded + 2,
  Touches = Turns + 4,
  /** By player, and then by `Obstacle`. */
  PlayerBlocked = Touches + 4,
  PerSide = PlayerBlocked + 12,
}

export const enum Obstacle {
  Teammate,
  Opponent,
  Edge,
}

/** In the side's own frame. */
export const enum Wing {
  None = -1,
  North,
  South,
}

export const enum Heading {
  Backward,
  Sideways,
  Forward,
}

export const enum MapLayer {
  /** One for each player. */
  Players,
  Turnovers = Players + 4,
  LostBeforeGoal,
  Conceded,
  PerSide,
}

export const enum Steps {
  /** Three players this near to one another are bunched. */
  Bunch = 4,
  /** A player this near to the ball covers it. */
  Cover = 3,
}

export const zeros = (length: number): number[] => new Array(length).fill(0);

/** The width and height of a map's zone, in squares. */
export const ZONE = 3;

export const zonesOf = ({ width, height }: Field): { columns: number; rows: number } => ({
  columns: Math.ceil(width / ZONE),
  rows: Math.ceil(height / ZONE),
});
