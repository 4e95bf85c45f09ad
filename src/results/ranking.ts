// The order of the standings.

interface Points {
  readonly pointsFor: number;
  readonly pointsAgainst: number;
}

export interface Contender extends Points {
  readonly pairingsWon: number;
}

export interface Ranked<Team> {
  readonly team: Team;
  /** Teams that stay tied share a rank, and the ranks below them are skipped. */
  readonly rank: number;
  /** What placed it among the teams that it is level with, if there are any. */
  readonly tieBreak?: 'pairing' | 'points' | 'tied';
  /** The teams that the first rule leaves level, itself among them. */
  readonly level: readonly Team[];
}

/** Groups of equal score, the highest first. Each group keeps the order that it came in. */
function tiers<Team>(teams: readonly Team[], scoreOf: (team: Team) => number): Team[][] {
  const scores = [...new Set(teams.map(scoreOf))].sort((a, b) => b - a);
  return scores.map((score) => teams.filter((team) => scoreOf(team) === score));
}

interface TieBreak<Team> {
  readonly by: 'pairing' | 'points';
  readonly scoreOf: (team: Team) => number;
}

const BY_POINTS: TieBreak<Points> = { by: 'points', scoreOf: (team) => team.pointsFor - team.pointsAgainst };

function place<Team>(
  levels: readonly Team[][],
  tieBreakFor: (level: Team[]) => TieBreak<Team>,
): Ranked<Team>[] {
  const placed: Ranked<Team>[] = [];
  for (const level of levels) {
    const { by, scoreOf } = tieBreakFor(level);
    for (const group of tiers(level, scoreOf)) {
      const tieBreak = group.length > 1 ? 'tied' : level.length > 1 ? by : undefined;
      const rank = placed.length + 1;
      placed.push(...group.map((team): Ranked<Team> => ({ team, rank, tieBreak, level })));
    }
  }
  return placed;
}

/** A round robin, in the order of the 1995 ASCII Soccer championship. */
export function rank<Team extends Contender>(
  teams: readonly Team[],
  beat: (a: Team, b: Team) => boolean,
): Ranked<Team>[] {
  return place<Team>(
    tiers(teams, (team) => team.pairingsWon),
    (level) =>
      level.length === 2
        ? {
            by: 'pairing',
            scoreOf: (team) => Number(level.some((other) => other !== team && beat(team, other))),
          }
        : BY_POINTS,
  );
}

/** A Swiss tournament. Teams meet opponents of their own strength, so a count of wins would say little. */
export function rankByRating<Team extends Points>(
  teams: readonly Team[],
  ratingOf: (team: Team) => number,
): Ranked<Team>[] {
  return place<Team>(tiers(teams, ratingOf), () => BY_POINTS);
}
