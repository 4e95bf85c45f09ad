// Every built-in team against every other: shares of the points, and the ratings that fit them.
import type { Rules, Team } from '../game/team.ts';
import { rate } from '../stats/ratings.ts';
import { FIRST_REPORT_SEED, playSeries } from './cows/series.ts';
import { tableHead, tableRow } from './markdown.ts';

export interface League {
  readonly ids: readonly string[];
  /** `points[a][b]` is how many team a scored against team b. */
  readonly points: readonly (readonly number[])[];
}

export function playLeague(teams: Readonly<Record<string, Team>>, rules: Rules, games: number): League {
  const ids = Object.keys(teams);
  const points = ids.map(() => ids.map(() => 0));
  const settings = { rules, kickerFollows: false, seed: FIRST_REPORT_SEED };
  ids.forEach((id, row) => {
    for (let column = 0; column < row; column++) {
      const { pointsFor, pointsAgainst } = playSeries(teams[id], teams[ids[column]], games / 2, settings);
      points[row][column] = pointsFor;
      points[column][row] = pointsAgainst;
    }
  });
  return { ids, points };
}

/** Each point counts as a game, since whole games between unequal teams all go one way. To the nearest ten. */
export function ratingsOf(
  { ids, points }: League,
  anchor: string,
  anchorRating: number,
): Record<string, number> {
  const ratings = rate(points).map(({ rating }) => rating);
  const shift = anchorRating - ratings[ids.indexOf(anchor)];
  return Object.fromEntries(ids.map((id, index) => [id, 10 * Math.round((ratings[index] + shift) / 10)]));
}

/** A Markdown table of the points in a hundred that each row's team takes from each column's. */
export function leagueTable({ ids, points }: League, title: string): string {
  const rows = ids.map((id, row) => {
    const cells = points[row].map((scored, column) => {
      const total = scored + points[column][row];
      return total === 0 ? '-' : String(Math.round((100 * scored) / total));
    });
    return tableRow([`\`${id}\``, ...cells]);
  });
  return [tableHead([title, ...ids.map((id) => `\`${id}\``)]), ...rows].join('\n');
}
