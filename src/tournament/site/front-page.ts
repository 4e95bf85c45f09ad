import { count } from '../../terminal/wording.ts';
import type { Highlight } from '../highlights.ts';
import type { Row } from '../standings.ts';
import { crossTable } from './cross-table.ts';
import { html } from './html.ts';
import { page, type Report, rankText, recordText, signed, teamLink } from './parts.ts';
import { ratingChart } from './rating-chart.ts';

const watchLink = (highlight: Highlight | undefined, text: string) =>
  highlight && html`<a class="watch" href="viewer.html#${highlight.replay}">${text}</a> `;

function standingRow({ entry, standing }: Row, { highlights }: Report) {
  const { pairingsWon, pairingsDrawn, pairingsLost, pointsFor, pointsAgainst, status, note } = standing;
  const { bestWin, worstLoss } = highlights.get(entry) ?? {};
  return html`<tr class="${status}">
<td class="rank" title="${note}">${rankText(standing)}${status === 'ranked' && note && html`<sup>${note === 'tied' ? '=' : '*'}</sup>`}
<th scope="row">${teamLink(entry, '')}${status === 'disqualified' && html`<div class="alert">${note}</div>`}
<td><b>${pairingsWon}</b>–${pairingsDrawn}–${pairingsLost}
<td>${recordText(standing)}
<td>${standing.forfeits > 0 ? html`<span class="alert">${standing.forfeits}</span>` : 0}
<td title="${pointsFor} scored, ${pointsAgainst} conceded">${signed(pointsFor - pointsAgainst)}
<td>${standing.rating ?? '–'}
<td class="text">${watchLink(bestWin, 'best win')}${watchLink(worstLoss, 'worst loss')}
`;
}

function rejectedSection({ rejected }: Report) {
  if (rejected.length === 0) return undefined;
  return html`<section class="notice" id="rejected">
<h2>${count(rejected.length, 'entry', 'entries')} did not load</h2>
<dl>${rejected.map(({ id, message }) => html`<dt><bdi>${id}</bdi><dd><samp>${message}</samp>`)}</dl>
</section>`;
}

export function frontPage(report: Report): string {
  const { ledger, rows } = report;
  const body = html`<header>
<h1>Tournament results</h1>
<p>${count(rows.length, 'team')}, ${count(ledger.gameCount, 'game')}: ${ledger.gamesPerPairing} in each pairing, in pairs that share a seed and swap sides.
<nav><a href="#standings">Standings</a> <a href="#ratings">Ratings</a> <a href="#cross-table">Cross table</a></nav>
</header>
${rejectedSection(report)}
<section id="standings">
<h2>Standings</h2>
<p>Teams are ranked by pairings won, and a pairing goes to the team that won more of its games. Two teams that are level are
placed by the pairing between them, and three or more by points scored less conceded (*). Ties that remain, remain (=).
<div class="scroll"><table class="list">
<thead><tr><th>Rank<th class="text">Team<th>Pairings <small>won–drawn–lost</small><th>Games <small>won–drawn–lost</small><th>Forfeits<th>Points <small>for less against</small><th>Rating<th class="text">Watch</thead>
<tbody>${rows.map((row) => standingRow(row, report))}</tbody>
</table></div>
</section>
<section id="ratings">
<h2>Ratings</h2>
<p>Bradley-Terry strengths on the Elo scale, with 95% intervals. The mean is 1500, and a gap of 400 is odds of ten to one.
Ratings do not decide the ranks: they show how sure the order is.
${ratingChart(rows)}
</section>
<section id="cross-table">
<h2>Cross table</h2>
<p>The games that each row's team won against each column's. Blue pairings were won, and orange ones lost.
${crossTable(rows)}
</section>`;
  return page('Tournament results', '', report, body);
}
