// The table of every built-in team against every other.
import type { Rules, Team } from '../game/team.ts';
import { FIRST_REPORT_SEED, playSeries } from './cows/series.ts';
import { tableHead, tableRow } from './markdown.ts';

/** A Markdown table of the games in a hundred that each row's team wins against each column's. */
export function leagueTable(teams: Readonly<Record<string, Team>>, rules: Rules, games: number): string {
  const ids = Object.keys(teams);
  const cells = ids.map(() => ids.map(() => '-'));
  const inHundred = (wins: number) => String(Math.round((1000 * wins) / games) / 10);
  ids.forEach((id, row) => {
    for (let column = 0; column < row; column++) {
      const settings = { rules, kickerFollows: false, seed: FIRST_REPORT_SEED };
      const { wins, losses } = playSeries(teams[id], teams[ids[column]], games / 2, settings);
      cells[row][column] = inHundred(wins);
      cells[column][row] = inHundred(losses);
    }
  });
  const names = ids.map((id) => `\`${id}\``);
  return [tableHead([rules, ...names]), ...cells.map((row, index) => tableRow([names[index], ...row]))].join(
    '\n',
  );
}
