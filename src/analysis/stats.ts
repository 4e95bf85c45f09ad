// One team's figures by name. docs/analyze.md defines each.
import { Count, Heading, Obstacle, Wing } from '../game/measures/counts.ts';

export type TeamStats = Readonly<ReturnType<typeof statsOf>>;
export type TouchStats = TeamStats['kicks'];
type ByObstacle = TeamStats['blocked'];
type Counts = readonly number[];

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);
export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
export const allObstacles = ({ teammate, opponent, edge }: ByObstacle): number => teammate + opponent + edge;

const byObstacle = (counts: Counts, at: number) => ({
  teammate: counts[at + Obstacle.Teammate],
  opponent: counts[at + Obstacle.Opponent],
  edge: counts[at + Obstacle.Edge],
});

const touchStats = (counts: Counts, at: Count, groundAt: Count) => ({
  forward: counts[at + Heading.Forward],
  sideways: counts[at + Heading.Sideways],
  backward: counts[at + Heading.Backward],
  /** In squares. */
  groundGained: counts[groundAt + Heading.Forward],
  groundLost: counts[groundAt + Heading.Backward],
});

function wingStats(counts: Counts, wing: Wing) {
  const rounds = counts[Count.WingSamples + wing];
  return {
    /** The rounds that ended with the ball on this wing, and the share of them in which the team covered it. */
    rounds,
    cover: ratio(rounds - counts[Count.WingUncovered + wing], rounds),
    touches: counts[Count.WingTouches + wing],
    groundConceded: counts[Count.WingGroundConceded + wing],
  };
}

/** Totals over all the games, but for `territory`, `bunching` and `cover`, which are shares from 0 to 1. */
export function statsOf(own: Counts, other: Counts) {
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
    /** The goals conceded with 0, 1, 2, 3 and 4 players behind the ball. */
    behindBall,
    groundConceded: {
      total: other[Count.KickGround + Heading.Forward] + other[Count.PushGround + Heading.Forward],
      whileBunched: own[Count.GroundConcededBunched],
      withNobodyBehind: own[Count.GroundConcededExposed],
    },
    wings: { north: wingStats(own, Wing.North), south: wingStats(own, Wing.South) },
    /** Players 1 to 4. */
    players,
  };
}
