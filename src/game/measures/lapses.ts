// What each player does wrong in a game, and how often it could have. docs/analyze.md describes the findings.

/** Where each of a player's numbers is. A name that stands for several is followed by a gap. */
export const enum Seen {
  // The lapses, each of which has a moment. First those of the sampled turns.
  /** By `Waste`: as its team's nearest player to the ball. */
  WastedChases,
  /** By `Waste`: its other turns. */
  WastedSupport = WastedChases + 6,
  /** By the `BallArea` that the ball is in. */
  WastedChasesIn = WastedSupport + 6,
  /** By `Wing`. */
  Uncovered = WastedChasesIn + 4,
  Upfield = Uncovered + 2,
  HangingBack,
  Bunched,
  Undefended,
  // These are counted every time.
  ShotsPushed,
  ShotsLeft,
  GroundKickedBack,
  GroundPushedBack,
  KicksSideways,
  /** By `Obstacle`. */
  Stuck,
  Turnovers = Stuck + 3,
  RacesLost,
  Lapses,

  // The occasions for them.
  Turns = Lapses,
  Chases,
  /** By `BallArea`. */
  ChasesIn,
  /** By `Wing`. */
  TurnsOnWing = ChasesIn + 4,
  Shots = TurnsOnWing + 2,
  Ground,
  Kicks,
  Touches,
  Tries,
  Races,
  PerPlayer,
}

export const enum Waste {
  None = -1,
  Stayed,
  Strayed,
  EmptyKick,
  /** By `Obstacle`. */
  Blocked,
  Kinds = Blocked + 3,
}

/** The first two are the `Wing`s. */
export const enum BallArea {
  NorthWing,
  SouthWing,
  OwnThird,
  OpponentsHalf,
}

/** Where one side's numbers are. */
export const Charged = {
  /** The points that it conceded, and one that ended the game in a stalemate. */
  PointsLost: 0,
  /** By `Seen`: the team's sums over all its points. */
  InAllPoints: 1,
  /** By player, and then by `Seen`. */
  InLostPoints: 1 + Seen.PerPlayer,
  /** By player, and then by lapse: the last one before a goal, as `packMoment` gives it. */
  Moments: 1 + 5 * Seen.PerPlayer,
  PerSide: 1 + 5 * Seen.PerPlayer + 4 * Seen.Lapses,
} as const;

const LEADS = 16;

/** `lead` is the ticks since the player's turn before it. */
export const packMoment = (happensAt: number, lead: number): number => happensAt * LEADS + lead;

export function unpackMoment(moment: number): { tick: number; happensAt: number } {
  const happensAt = Math.floor(moment / LEADS);
  return { tick: happensAt - (moment % LEADS), happensAt };
}
