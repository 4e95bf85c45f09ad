import { faultsOf } from '../../game/result.ts';
import { otherSide } from '../../game/team.ts';
import { count } from '../../terminal/wording.ts';
import type { Entry } from '../entries.ts';
import type { Highlight } from '../highlights.ts';
import { type CountedGame, sideOf } from '../ledger.ts';
import type { Row } from '../standings.ts';
import { type Content, html } from './html.ts';
import { heatOf, page, type Report, rankText, recordText, teamLink } from './parts.ts';

/** games.csv has them all. */
const MOST_GAMES_LISTED = 20;
const MOST_CAUSES_LISTED = 50;

function outcomeText(entry: Entry, game: CountedGame): string {
  const side = sideOf(entry, game);
  const outcome = game.winner === side ? 'won' : game.winner === null && game.record ? 'drew' : 'lost';
  if (!game.record) return `${outcome} by disqualification`;
  const { score, ending } = game.record;
  return `${outcome} ${score[side]}–${score[otherSide(side)]}${ending === 'points' ? '' : ` by ${ending}`}`;
}

function highlightCard(title: string, entry: Entry, highlight: Highlight | undefined): Content {
  if (!highlight) return undefined;
  const { game, replay } = highlight;
  const opponent = game[otherSide(sideOf(entry, game))];
  return html`<a class="card" href="../viewer.html#${replay}"><small>${title}</small><b>Watch</b>
<span>${outcomeText(entry, game)} against <bdi>${opponent.team.name}</bdi></span></a>`;
}

function summary({ entry, standing }: Row, { rows, highlights }: Report): Content {
  const card = (title: string, figure: Content, detail: Content) =>
    html`<div class="card"><small>${title}</small><b>${figure}</b><span>${detail}</span></div>`;
  const { bestWin, worstLoss } = highlights.get(entry) ?? {};
  return html`<div class="cards">
${card('Rank', rankText(standing), `of ${rows.length}`)}
${card('Pairings won', standing.pairingsWon, `${standing.pairingsDrawn} drawn, ${standing.pairingsLost} lost`)}
${card('Games', recordText(standing), `points ${standing.pointsFor} to ${standing.pointsAgainst}`)}
${standing.ratingInterval && card('Rating', standing.rating, standing.ratingInterval.join(' to '))}
${highlightCard('Best win', entry, bestWin)}${highlightCard('Worst loss', entry, worstLoss)}
</div>`;
}

/** The team's faults, one row for each cause, the commonest first. */
function faultSection(entry: Entry, { ledger }: Report): Content {
  const causes = new Map<
    string,
    { kind: string; message: string; tick: number; game: CountedGame; games: number }
  >();
  for (const game of ledger.entries.flatMap((other) =>
    other === entry ? [] : ledger.between(entry, other),
  )) {
    for (const fault of game.record ? faultsOf(game.record) : []) {
      if (game[fault.side] !== entry) continue;
      const kind = fault === game.record?.fault ? fault.kind : `${fault.kind} in gameOver (no forfeit)`;
      const cause = causes.get(kind + fault.message) ?? { ...fault, kind, game, games: 0 };
      cause.games++;
      causes.set(kind + fault.message, cause);
    }
  }
  if (ledger.disqualified.has(entry))
    return html`<p>A disqualified team forfeits every game, with no points for either side.`;
  if (causes.size === 0) return html`<p>None.`;
  const listed = [...causes.values()].sort((a, b) => b.games - a.games).slice(0, MOST_CAUSES_LISTED);
  return html`${listed.map(
    ({
      kind,
      message,
      tick,
      game,
      games,
    }) => html`<div class="notice"><b>${kind}</b> in ${count(games, 'game')}
<samp>${message}</samp>
<small>For one, at tick ${tick} against <bdi>${game[otherSide(sideOf(entry, game))].id}</bdi>:</small><code>${ledger.commandFor(game)}</code></div>\n`,
  )}${causes.size > listed.length && html`<p>games.csv has ${count(causes.size - listed.length, 'more cause')}.`}`;
}

function pairingBlock({ entry, against }: Row, opponent: Row, place: number, { ledger }: Report): Content {
  const tally = against.get(opponent.entry);
  if (!tally) return undefined;
  const games = ledger.between(entry, opponent.entry);
  const lines = games
    .slice(0, MOST_GAMES_LISTED)
    .map(
      (game) =>
        html`<tr><td>as ${sideOf(entry, game)}<td>${outcomeText(entry, game)}<td><code>${ledger.commandFor(game)}</code>\n`,
    );
  return html`<details id="against-${place}"><summary><span class="rank">${rankText(opponent.standing)}</span>
<span class="who">${teamLink(opponent.entry, '../')}</span><span class="heat" style="${heatOf(tally)}">${recordText(tally)}</span>
<span class="figure">${tally.pointsFor} to ${tally.pointsAgainst}</span></summary>
<div class="scroll"><table class="games">${lines}</table></div>
${games.length > lines.length && html`<p>games.csv has the other ${games.length - lines.length}.`}</details>\n`;
}

export function teamPage(row: Row, report: Report): string {
  const { entry, standing } = row;
  const body = html`<header>
<nav><a href="../index.html">All results</a></nav>
<h1><bdi>${entry.team.name}</bdi> <bdi class="id">${entry.id}</bdi></h1>
${standing.note && html`<p class="${standing.status === 'disqualified' && 'notice'}">This team is ${standing.note}.`}
</header>
${summary(row, report)}
<section id="forfeits">
<h2>Forfeits</h2>
${faultSection(entry, report)}
</section>
<section id="pairings">
<h2>Pairings</h2>
<p>Games won–drawn–lost, and points. Open a pairing for its games. Each command, run in the tournament's results folder,
shows that game again with the teams as they were.
${report.rows.map((opponent, place) => pairingBlock(row, opponent, place, report))}
</section>`;
  return page(`${entry.team.name}: tournament results`, '../', report, body);
}
