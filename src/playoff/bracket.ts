// The rules of a knockout. It knows nothing of files or runners.
import type { Finalist, PlayoffGame, PlayoffMatch } from '../formats/playoff.ts';
import type { GameResult } from '../game/result.ts';
import { otherSide, type Side } from '../game/team.ts';

/** The best meets the worst, the two best can meet only in the final, and the byes go to the best. */
export function firstRound<Team>(bestFirst: readonly Team[]): Team[][] {
  let places = [0, 1];
  while (places.length < bestFirst.length)
    places = places.flatMap((place, _, { length }) => [place, 2 * length - 1 - place]);
  return inTwos(places).map((two) => two.flatMap((place) => bestFirst[place] ?? []));
}

export const inTwos = <Item>(items: readonly Item[]): Item[][] =>
  items.flatMap((_, index) => (index % 2 === 0 ? [items.slice(index, index + 2)] : []));

export const roundName = (matches: number): string =>
  ({ 1: 'Final', 2: 'Semi-finals', 4: 'Quarter-finals' })[matches] ?? `Round of ${2 * matches}`;

/** `side` is that of the match's first team. */
export function gameOf(result: GameResult, side: Side): PlayoffGame {
  const { winner, fault, points } = result;
  const sides = [side, otherSide(side)];
  const scoreOf = (each: Side) => (fault ? Number(each === winner) * points : result[each].score);
  return {
    west: sides.indexOf('west'),
    score: sides.map(scoreOf),
    winner: winner && sides.indexOf(winner),
    ...(fault && { forfeit: fault.kind }),
  };
}

export function decide(teams: readonly Finalist[], games: readonly PlayoffGame[]): PlayoffMatch {
  if (teams.length === 1) return { teams, games, winner: teams[0], decidedBy: 'bye' };
  const merits = {
    violation: (team: number) =>
      -games.some(({ forfeit, winner }) => forfeit === 'violation' && winner !== team),
    games: (team: number) => games.filter(({ winner }) => winner === team).length,
    points: (team: number) => games.reduce((total, { score }) => total + score[team], 0),
    seed: (team: number) => -teams[team].seed,
  };
  const rules = Object.keys(merits) as (keyof typeof merits)[];
  const decidedBy = rules.find((rule) => merits[rule](0) !== merits[rule](1)) ?? 'seed';
  return { teams, games, winner: teams[merits[decidedBy](0) > merits[decidedBy](1) ? 0 : 1], decidedBy };
}
