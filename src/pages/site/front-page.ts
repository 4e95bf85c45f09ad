import { type Content, html } from '../../common/html.ts';
import type { StandingsRow } from '../../results/standings.ts';
import { count } from '../../terminal/wording.ts';
import { CROSS_TABLE_PAGE, crossTable, crossTableHasOwnPage } from './cross-table.ts';
import { rankText, recordText, type Site, searchBox, signed, sitePage, watchLink } from './parts.ts';
import { rankingRule, tieBreakText } from './ranks.ts';
import { ratingChart } from './rating-chart.ts';
import { teamLink, visibleId } from './team-names.ts';

const FIND = 'Find a team';

function standingRow(row: StandingsRow, site: Site): Content {
  const { entry, standing } = row;
  const { pairingsWon, pairingsDrawn, pairingsLost, pointsFor, pointsAgainst, status, note } = standing;
  const { ledger, replays } = site;
  const { bestWin, worstLoss, violation } = replays.highlights.get(entry) ?? {};
  const tieBreak = tieBreakText(row, ledger);
  const remarks = [
    status === 'disqualified' && html`<small class="alert">${note}</small>`,
    tieBreak && html`<small>${tieBreak}</small>`,
    !site.publication.repeats(entry) && html`<small class="alert">Its games do not repeat.</small>`,
  ];
  const watch = [
    watchLink(bestWin, 'best win', '', site),
    watchLink(worstLoss, 'worst loss', '', site),
    watchLink(violation, 'violation', '', site),
  ];
  const deciding = (figure: Content, decides: unknown) => (decides ? html`<b>${figure}</b>` : figure);
  return html`<tr class="${status}" data-find>
<td class="rank">${rankText(standing)}
<th scope="row">${teamLink(entry, '')}${remarks}
<td data-label="Pairings">${deciding(pairingsWon, !ledger.swiss)}–${pairingsDrawn}–${pairingsLost}
<td data-label="Games">${recordText(standing)}
<td data-label="Forfeits">${standing.forfeits > 0 ? html`<span class="alert">${standing.forfeits}</span>` : 0}
<td data-label="Points" title="${pointsFor} scored, ${pointsAgainst} conceded">${signed(pointsFor - pointsAgainst)}
<td data-label="Rating">${deciding(standing.rating ?? '–', ledger.swiss)}
<td class="text">${watch}
`;
}

/** The lists of those that did not play, each as its anchor, its title and its entries. */
function listsOf({ publication: { rejected, held } }: Site) {
  const lists = [
    ['rejected', `${count(rejected.length, 'entry', 'entries')} did not load`, rejected],
    ['held', `${count(held.length, 'entry awaits', 'entries await')} the organiser`, held],
  ] as const;
  return lists.filter(([, , entries]) => entries.length > 0);
}

function listSection([anchor, title, entries]: ReturnType<typeof listsOf>[number]): Content {
  const items = entries.map(
    ({ id, message }) =>
      html`<div data-find><dt><bdi class="team">${visibleId(id)}</bdi><dd><samp>${message}</samp></div>`,
  );
  return html`<section class="notice" id="${anchor}">
<h2>${title}</h2>
<dl>${items}</dl>
</section>`;
}

export function frontPage(site: Site): string {
  const { ledger, rows } = site;
  const lists = listsOf(site);
  const { swiss } = ledger;
  const rounds =
    swiss && ` in ${count(Math.max(0, ...swiss.drawn.map(({ number }) => number)), 'Swiss round')}`;
  const hasOwnPage = crossTableHasOwnPage(site);
  const body = html`<header>
<h1>Tournament results</h1>
<p>${count(rows.length, 'team')}, ${count(ledger.gameCount, 'game')}${rounds}: ${ledger.gamesPerPairing} in each pairing, in pairs that share a seed and swap sides.
${lists.map(([anchor, title]) => html`<a class="alert" href="#${anchor}">${title}.</a> `)}
</header>
<div class="toolbar"><nav><a href="#standings">Standings</a> <a href="#ratings">Ratings</a> <a href="${hasOwnPage ? CROSS_TABLE_PAGE : '#cross-table'}">Cross table</a></nav>${searchBox(FIND)}</div>
<section id="standings">
<h2>Standings</h2>
<p>${rankingRule(ledger)}
<table class="standings">
<thead><tr><th>Rank<th class="text">Team<th>Pairings <small>won–drawn–lost</small><th>Games <small>won–drawn–lost</small><th>Forfeits<th>Points <small>for less against</small><th>Rating<th class="text">Watch</thead>
<tbody>${rows.map((row) => standingRow(row, site))}</tbody>
</table>
</section>
${lists.map(listSection)}
<section id="ratings">
<h2>Ratings</h2>
<p>Bradley-Terry strengths on the Elo scale, with 95% intervals. The mean is 1500, and a gap of 400 is odds of ten to one.
${swiss ? 'The intervals' : 'Ratings do not decide the ranks: they'} show how sure the order is.
${ratingChart(rows)}
</section>
<section id="cross-table">
<h2>Cross table</h2>
${hasOwnPage ? html`<p>It is large, and has <a href="${CROSS_TABLE_PAGE}">a page of its own</a>.` : crossTable(site)}
</section>`;
  return sitePage('Tournament results', '', site, body);
}

export function crossTablePage(site: Site): string {
  const body = html`<div class="toolbar"><nav><a href="index.html">All results</a></nav>${searchBox(FIND)}</div>
<section id="cross-table">
<h1>Cross table</h1>
${crossTable(site)}
</section>`;
  return sitePage('Cross table: tournament results', '', site, body);
}
