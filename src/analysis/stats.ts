// One team's figures by name. docs/analyze.md defines each.
import { Count, Heading, Obstacle, Wing } from '../game/measures/counts.ts';

export interface ByObstacle {
  readonly teammate: number;
  readonly opponent: number;
  readonly edge: number;
}

export interface TouchStats {
  readonly forward: number;
  readonly sideways: number;
  readonly backward: number;
  /** In squares. */
  readonly groundGained: number;
  readonly groundLost: number;
}

export interface PlayerStats {
  readonly turns: number;
  readonly touches: number;
  readonly blocked: ByObstacle;
}

export interface WingStats {
  /** The rounds that ended with the ball on this wing, and the share of them in which the team covered it. */
  readonly rounds: number;
  readonly cover: number;
  readonly touches: number;
  readonly groundConceded: number;
}

/** Totals over all the games, but for `territory`, `bunching` and `cover`, which are shares from 0 to 1. */
export interface TeamStats {
  readonly turns: number;
  readonly territory: number;
  readonly touches: number;
  readonly kicks: TouchStats;
  readonly pushes: TouchStats;
  readonly turnovers: number;
  readonly turnoversInOwnThird: number;
  readonly races: {
    readonly won: number;
    readonly lost: number;
    readonly nearer: number;
    readonly lostWhenNearer: number;
  };
  readonly blocked: ByObstacle;
  readonly stuck: ByObstacle;
  readonly emptyKicks: number;
  readonly bunching: number;
  readonly conceded: number;
  readonly ownGoals: number;
  /** The goals conceded with 0, 1, 2, 3 and 4 players behind the ball. */
  readonly behindBall: readonly number[];
  readonly groundConceded: {
    readonly total: number;
    readonly whileBunched: number;
    readonly withNobodyBehind: number;
  };
  readonly wings: { readonly north: WingStats; readonly south: WingStats };
  /** Players 1 to 4. */
  readonly players: readonly PlayerStats[];
}

type Counts = readonly number[];

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);
export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
export const allObstacles = ({ teammate, opponent, edge }: ByObstacle): number => teammate + opponent + edge;

const byObstacle = (counts: Counts, at: number): ByObstacle => ({
  teammate: counts[at + Obstacle.Teammate],
  opponent: counts[at + Obstacle.Opponent],
  edge: counts[at + Obstacle.Edge],
});

const touchStats = (counts: Counts, at: Count, groundAt: Count): TouchStats => ({
  forward: counts[at + Heading.Forward],
  sideways: counts[at + Heading.Sideways],
  backward: counts[at + Heading.Backward],
  groundGained: counts[groundAt + Heading.Forward],
  groundLost: counts[groundAt + Heading.Backward],
});

function wingStats(counts: Counts, wing: Wing): WingStats {
  const rounds = counts[Count.WingSamples + wing];
  return {
    rounds,
    cover: ratio(rounds - counts[Count.WingUncovered + wing], rounds),
    touches: counts[Count.WingTouches + wing],
    groundConceded: counts[Count.WingGroundConceded + wing],
  };
}

/** From a team's counts and its opponent's. */
export function statsOf(own: Counts, other: Counts): TeamStats {
  const players = [0, 1, 2, 3].map((player) => ({
    turns: own[Count.Turns + player],
    touches: own[Count.Touches + player],
    blocked: byObstacle(own, Count.PlayerBlocked + 3 * player),
  }));
  const behindBall = own.slice(Count.Conceded, Count.Conceded + 5);
  const inEitherHalf = own[Count.BallInOpponentsHalf] + other[Count.BallInOpponentsHalf];
  return {
    turns: sum(players.map(({ turns }) => turns)),
    territory: inEitherHalf > 0 ? own[Count.BallInOpponentsHalf] / inEitherHalf : 0.5,
    touches: sum(players.map(({ touches }) => touches)),
    kicks: touchStats(own, Count.Kicks, Count.KickGround),
    pushes: touchStats(own, Count.Pushes, Count.PushGround),
    turnovers: own[Count.Turnovers],
    turnoversInOwnThird: own[Count.TurnoversInOwnThird],
    races: {
      won: other[Count.RacesLost],
      lost: own[Count.RacesLost],
      nearer: own[Count.RacesNearer],
      lostWhenNearer: own[Count.RacesLostWhenNearer],
    },
    blocked: byObstacle(own, Count.Blocked),
    stuck: byObstacle(own, Count.Stuck),
    emptyKicks: own[Count.EmptyKicks],
    bunching: ratio(own[Count.Bunched], own[Count.Samples]),
    conceded: sum(behindBall),
    ownGoals: own[Count.OwnGoals],
    behindBall,
    groundConceded: {
      total: other[Count.KickGround + Heading.Forward] + other[Count.PushGround + Heading.Forward],
      whileBunched: own[Count.GroundConcededBunched],
      withNobodyBehind: own[Count.GroundConcededExposed],
    },
    wings: { north: wingStats(own, Wing.North), south: wingStats(own, Wing.South) },
    players,
  };
}
