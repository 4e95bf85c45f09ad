import { type Content, html } from '../../common/html.ts';
import type { Entry } from '../../entries/admission.ts';
import type { FaultInGame } from '../../results/highlights.ts';
import { type CountedGame, sideOf } from '../../results/ledger.ts';
import type { StandingsRow } from '../../results/standings.ts';
import { count, describeValues } from '../../terminal/wording.ts';
import { heatOf, rankText, recordText, type Site, searchBox, sitePage } from './parts.ts';
import { tieBreakText } from './ranks.ts';
import { opponentIn, outcomeText, waysToSee, whyNotShown } from './team-games.ts';
import { teamLabel, teamLink, teamText } from './team-names.ts';

/** games.csv has them all. */
const MOST_GAMES_LISTED = 20;
const MOST_CAUSES_LISTED = 10;

const DOES_NOT_REPEAT =
  "This team's games do not repeat: one went differently when it was played again with the same seed. Does the team read the clock, or run close to a limit? Its results stand as they were first played, but no replay or command could show them.";

function highlightCard(title: string, entry: Entry, game: CountedGame | undefined, site: Site): Content {
  if (!game) return undefined;
  const replay = site.replays.nameOf(game);
  const outcome = html`${outcomeText(entry, game)} against <bdi>${teamLabel(opponentIn(game, entry))}</bdi>`;
  return replay
    ? html`<a class="card" href="../viewer.html#${replay}"><small>${title}</small><b>Watch</b><span>${outcome}</span></a>`
    : html`<div class="card"><small>${title}</small><b>No replay</b><span>${outcome}. ${whyNotShown(game, site)}</span></div>`;
}

function summary({ entry, standing }: StandingsRow, site: Site): Content {
  const card = (title: string, figure: Content, detail: Content) =>
    html`<div class="card"><small>${title}</small><b>${figure}</b><span>${detail}</span></div>`;
  const { bestWin, worstLoss, draw } = site.replays.highlights.get(entry) ?? {};
  return html`<div class="cards">
${card('Rank', rankText(standing), `of ${site.rows.length}`)}
${card('Pairings won', standing.pairingsWon, `${standing.pairingsDrawn} drawn, ${standing.pairingsLost} lost`)}
${card('Games', recordText(standing), `points ${standing.pointsFor} to ${standing.pointsAgainst}`)}
${standing.ratingInterval && card('Rating', standing.rating, standing.ratingInterval.join(' to '))}
${highlightCard('Best win', entry, bestWin, site)}${highlightCard('Worst loss', entry, worstLoss, site)}${highlightCard('A draw', entry, draw, site)}
</div>`;
}

function faultBox(title: Content, lead: string, { game, fault }: FaultInGame, site: Site): Content {
  const opponent = opponentIn(game, game[fault.side]);
  const place = site.rows.findIndex(({ entry }) => entry === opponent);
  return html`<div class="notice">${title}
<samp>${fault.message}</samp>
<div class="game"><span>${lead} at tick ${fault.tick} against <a href="#against-${place}"><bdi>${teamLabel(opponent)}</bdi></a></span> ${waysToSee(game, site)}</div></div>\n`;
}

function causeBox(cause: readonly FaultInGame[], site: Site): Content {
  const [example] = cause;
  const { game, fault } = example;
  const kind = fault === game.record?.fault ? fault.kind : `${fault.kind} in gameOver (no forfeit)`;
  const title = html`<b>${kind}</b> in ${count(cause.length, 'game')}`;
  return faultBox(title, cause.length > 1 ? 'For one,' : 'It was', example, site);
}

function faultSection(entry: Entry, site: Site): Content {
  const { faults = [], violation: game } = site.replays.highlights.get(entry) ?? {};
  const fault = game?.violation?.fault;
  if (site.ledger.disqualified.has(entry))
    return html`<p>A disqualified team forfeits every game, with no points for either side.</p>
${fault && faultBox(html`<b>violation</b>`, 'It was caught', { game, fault }, site)}`;
  if (faults.length === 0) return html`<p>None.`;
  const unlisted = faults.length - MOST_CAUSES_LISTED;
  return html`${faults.slice(0, MOST_CAUSES_LISTED).map((cause) => causeBox(cause, site))}
${unlisted > 0 && html`<p>games.csv has ${count(unlisted, 'more cause')}.`}`;
}

function gameLine(entry: Entry, game: CountedGame, site: Site): Content {
  const fault = game.violation?.fault;
  const mark = fault && html`, <b class="alert">with the violation at tick ${fault.tick}</b>`;
  return html`<li class="game"><span>As ${sideOf(entry, game)}, ${outcomeText(entry, game)}${mark}</span> ${waysToSee(game, site)}\n`;
}

function pairingBlock(
  { entry, against }: StandingsRow,
  opponent: StandingsRow,
  place: number,
  site: Site,
): Content {
  const tally = against.get(opponent.entry);
  if (!tally) return undefined;
  const { ledger, replays } = site;
  const games = ledger.between(entry, opponent.entry);
  const listed = games.filter((game, index) => replays.hasAll || index < MOST_GAMES_LISTED || game.violation);
  const round = ledger.roundOf(entry, opponent.entry);
  return html`<details id="against-${place}" data-find><summary><span class="rank">${rankText(opponent.standing)}</span>
<span>${teamLink(opponent.entry, '../')}${round && html` <small>round&nbsp;${round}</small>`}</span><span class="heat" style="${heatOf(tally)}">${recordText(tally)}</span>
<span class="figure">${tally.pointsFor} to ${tally.pointsAgainst}</span></summary>
<ol class="games">${listed.map((game) => gameLine(entry, game, site))}</ol>
${games.length > listed.length && html`<p>games.csv has the other ${games.length - listed.length}.`}</details>\n`;
}

function howToSeeGames({ publication, replays }: Site): string {
  if (!publication.showsSeeds)
    return `The organiser has the full message of each fault${replays.hasAll ? '' : ', and can show you a game that has no replay here'}.`;
  return `A game's command shows it again with the teams as they were. It runs in the organiser's results folder, so ${replays.hasAll ? 'watch the replay instead if you do not have that' : 'send it to the organiser to ask for a game that has no replay here'}.`;
}

export function teamPage(row: StandingsRow, site: Site): string {
  const { entry, standing } = row;
  const { ledger } = site;
  const tieBreak = tieBreakText(row, ledger);
  const byes = ledger.byesOf(entry);
  const body = html`<header>
<nav><a href="../index.html">All results</a></nav>
<h1>${teamText(entry)}</h1>
${standing.status === 'disqualified' && html`<p class="notice">This team is ${standing.note}.`}
${!site.publication.repeats(entry) && html`<p class="notice">${DOES_NOT_REPEAT}`}
${entry.team.values && html`<p>It played with ${describeValues(entry.team.values)}.`}
${tieBreak && html`<p>${tieBreak}`}
</header>
${summary(row, site)}
<section id="forfeits">
<h2>Forfeits</h2>
${faultSection(entry, site)}
</section>
<section id="pairings">
<h2>Pairings</h2>
<p>Games won–drawn–lost, and points. Open a pairing for its games.
${howToSeeGames(site)}
${byes.length > 0 && `This team had a bye in round ${byes.join(' and round ')}.`}</p>
${searchBox('Find an opponent')}
${site.rows.map((opponent, place) => pairingBlock(row, opponent, place, site))}
</section>`;
  return sitePage(`${teamLabel(entry)}: tournament results`, '../', site, body);
}
