import { type Content, type Html, html } from '../../common/html.ts';
import type { StandingsRow } from '../../results/standings.ts';
import { heatOf, rankText, type Site } from './parts.ts';
import { pageNameOf, teamLink, teamText } from './team-names.ts';

/** With more teams than this, the cells are small. */
const MOST_FOR_ROOMY_CELLS = 24;
/** A larger table has a page of its own, so that the standings open quickly. */
const MOST_PAIRINGS_ON_FRONT_PAGE = 5000;

export const CROSS_TABLE_PAGE = 'cross-table.html';

export const crossTableHasOwnPage = ({ ledger }: Site): boolean =>
  ledger.pairings().length > MOST_PAIRINGS_ON_FRONT_PAGE;

/** A run of teams that were not met is one cell. */
function cells(row: StandingsRow, { rows }: Site): Content {
  const page = pageNameOf(row.entry);
  const shown = [...rows.entries()].filter(([, { entry }]) => entry === row.entry || row.against.has(entry));
  return shown.map(([place, { entry }], index) => {
    const unmet = place - (index === 0 ? 0 : shown[index - 1][0] + 1);
    const tally = row.against.get(entry);
    return [
      unmet > 0 && html`<td colspan="${unmet}" style="--span:${unmet}">`,
      tally
        ? html`<td style="${heatOf(tally)}"><a href="teams/${page}#against-${place}" tabindex="-1">${tally.wins}</a>`
        : html`<td class="self">`,
    ];
  });
}

function legend({ ledger: { gamesPerPairing, swiss } }: Site): Html {
  const swatch = (wins: number, text: string) =>
    html`<li><span class="heat" style="${heatOf({ wins, draws: 0, losses: gamesPerPairing - wins })}">${wins}</span> ${text}`;
  return html`<p>Read along a team's row. Each number is how many of the ${gamesPerPairing} games it won against the team at the
top of the column. Choose a number to open those games.${swiss && ' A blank means that the two did not meet.'}
<ul class="legend">${swatch(gamesPerPairing, "the row's team won them all")}${swatch(gamesPerPairing / 2, 'even')}${swatch(0, 'it lost them all')}</ul>`;
}

export function crossTable(site: Site): Html {
  const { rows, ledger } = site;
  const rank = ({ standing }: StandingsRow) => html`<span class="rank">${rankText(standing)}</span>`;
  const heads = rows.map(
    (row) => html`<th scope="col" title="${row.entry.team.name}">${teamText(row.entry)}${rank(row)}`,
  );
  const lines = rows.map(
    (row) => html`<tr data-find><th scope="row">${rank(row)} ${teamLink(row.entry, '')}${cells(row, site)}\n`,
  );
  const digits = Math.max(String(ledger.gamesPerPairing).length, String(rows.length).length);
  return html`${legend(site)}
<div class="cross-scroll" tabindex="0" role="region" aria-label="Cross table">
<table class="cross ${rows.length > MOST_FOR_ROOMY_CELLS && 'dense'}" style="--teams:${rows.length};--digits:${digits}">
<thead><tr><td>${heads}</thead>
<tbody>${lines}</tbody>
</table></div>`;
}
