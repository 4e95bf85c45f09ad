// The order of the 1995 ASCII Soccer championship.

export interface Contender {
  readonly pairingsWon: number;
  readonly pointsFor: number;
  readonly pointsAgainst: number;
}

export interface Placed<Team> {
  readonly team: Team;
  /** Teams that stay tied share a rank, and the ranks below them are skipped. */
  readonly rank: number;
  /** What placed it among the teams that won as many pairings, if there are any. */
  readonly tieBreak?: 'pairing' | 'points' | 'tied';
}

/** Groups of equal score, the highest first. Each group keeps the order that it came in. */
function tiers<Team>(teams: readonly Team[], scoreOf: (team: Team) => number): Team[][] {
  const scores = [...new Set(teams.map(scoreOf))].sort((a, b) => b - a);
  return scores.map((score) => teams.filter((team) => scoreOf(team) === score));
}

export function rank<Team extends Contender>(
  teams: readonly Team[],
  beat: (a: Team, b: Team) => boolean,
): Placed<Team>[] {
  const placed: Placed<Team>[] = [];
  for (const level of tiers(teams, (team) => team.pairingsWon)) {
    const twoWay = level.length === 2;
    const groups = twoWay
      ? tiers(level, (team) => Number(level.some((other) => other !== team && beat(team, other))))
      : tiers(level, (team) => team.pointsFor - team.pointsAgainst);
    for (const group of groups) {
      const settledBy = twoWay ? 'pairing' : 'points';
      const tieBreak = group.length > 1 ? 'tied' : level.length > 1 ? settledBy : undefined;
      const place = placed.length + 1;
      placed.push(...group.map((team): Placed<Team> => ({ team, rank: place, tieBreak })));
    }
  }
  return placed;
}
