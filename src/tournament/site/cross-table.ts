import type { Row } from '../standings.ts';
import { type Html, html } from './html.ts';
import { heatOf, pageNameOf, rankText, recordText, teamLink } from './parts.ts';

/** With more teams than this, the cells are as small as their figures allow. */
const MOST_FOR_ROOMY_CELLS = 24;

function cell(row: Row, column: Row, place: number): Html {
  const tally = row.against.get(column.entry);
  if (!tally) return html`<td class="self">`;
  const title = `${row.entry.id} against ${column.entry.id}: ${recordText(tally)}`;
  return html`<td style="${heatOf(tally)}"><a href="teams/${pageNameOf(row.entry)}#against-${place}" title="${title}" tabindex="-1">${tally.wins}</a>`;
}

export function crossTable(rows: readonly Row[]): Html {
  const heads = rows.map(
    ({ entry }) => html`<th scope="col" title="${entry.team.name}"><bdi>${entry.id}</bdi>`,
  );
  const lines = rows.map(
    (row) =>
      html`<tr><th scope="row"><span class="rank">${rankText(row.standing)}</span> ${teamLink(row.entry, '')}${rows.map((column, place) => cell(row, column, place))}\n`,
  );
  return html`<div class="scroll wide"><table class="cross ${rows.length > MOST_FOR_ROOMY_CELLS && 'dense'}">
<thead><tr><td>${heads}</thead>
<tbody>${lines}</tbody>
</table></div>`;
}
