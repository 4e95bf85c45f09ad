// One submission's feedback, as a single file that can be sent on. It says nothing of any classmate.

import { type Content, html } from '../common/html.ts';
import type { Series } from '../marks/assessment.ts';
import { type Assessment, faultGroupsIn } from '../marks/assessment.ts';
import type { Review } from '../marks/review.ts';
import { outOfIn, type Rubric, scaled } from '../marks/rubric.ts';
import {
  type CommandFor,
  describeCause,
  describeCloseness,
  describeLoss,
  describeMarks,
  describeNextThreshold,
  describeScale,
  describeScore,
  seedAndSide,
  studentsCommands,
} from '../marks/wording.ts';
import type { Terms } from '../schedule/terms.ts';
import { count, describeSettings, nameWithValues, percent } from '../terminal/wording.ts';
import { findingList } from './findings.ts';
import { page, reportStyle } from './shell.ts';
import { replayPage, viewerScript } from './viewer.ts';

const MOST_CAUSES_LISTED = 10;

/** The win rate and its interval on a scale from 0 to 100%, with a line at each threshold. */
function chart({ opponent, tally }: Series): Content {
  const { winRate, interval } = tally.summary;
  const lines = opponent.criterion.thresholds.map(({ winRate: at }) => {
    const x = percent(at);
    return html`<line x1="${x}" x2="${x}" y1="0" y2="100%"/>`;
  });
  return html`<svg aria-hidden="true"><line class="scale" x1="0" x2="100%" y1="50%" y2="50%"/>${lines}
<line class="interval" x1="${percent(interval[0])}" x2="${percent(interval[1])}" y1="50%" y2="50%"/>
<circle cx="${percent(winRate)}" cy="50%" r="4"/></svg>`;
}

function result(series: Series): Content {
  const { criterion } = series.opponent;
  const { winRate, interval, wins, draws, losses, forfeitsAgainst } = series.tally.summary;
  const record = [count(wins, 'win'), count(draws, 'draw'), count(losses, 'loss', 'losses')].join(', ');
  return html`<div class="result">
<h3><bdi>${criterion.opponent}</bdi> <span>${describeMarks(series.marks, criterion.outOf)} marks</span></h3>
${chart(series)}
<p><b>${percent(winRate)}</b> (95% interval ${interval.map(percent).join(' to ')}):
${record}${forfeitsAgainst > 0 && `, ${forfeitsAgainst} of them by forfeit`}.
<p>${describeNextThreshold(series)}
<p class="faint">Marks: ${describeScale(criterion)}. ${describeCloseness(series)}
</div>\n`;
}

function faults({ series }: Assessment, commandFor: CommandFor): Content {
  const causes = faultGroupsIn(series);
  if (causes.length === 0) return undefined;
  const unlisted = causes.length - MOST_CAUSES_LISTED;
  return html`<h2>Faults</h2>
${causes.slice(0, MOST_CAUSES_LISTED).map(
  (cause) => html`<div class="notice"><b>${describeCause(cause)}</b><samp>${cause.fault.message}</samp>
<span class="faint">For one, at tick ${cause.fault.tick}:</span>
<code>${commandFor(cause.opponent, seedAndSide(cause.game))}</code></div>\n`,
)}${unlisted > 0 && html`<p>And ${count(unlisted, 'rarer cause')}.`}`;
}

function findings({ findings, moments, series: { opponent } }: Review, commandFor: CommandFor): Content {
  if (findings.length === 0) return undefined;
  const withCommands = findings.map((finding) => ({ ...finding, command: commandFor(opponent, finding) }));
  return html`<h2>What cost the most against <bdi>${opponent.criterion.opponent}</bdi></h2>
${findingList(withCommands, moments)}`;
}

function worstLoss({ replay, series: { opponent, tally } }: Review, commandFor: CommandFor): Content {
  if (!tally.worstLoss) return undefined;
  const heading = html`<h2>The worst loss: ${describeLoss(tally.worstLoss, opponent)}</h2>`;
  if (!replay)
    return html`${heading}<p>It cannot be shown, because it went differently when it was played again. Does your team read the clock?`;
  return html`${heading}
<p>Your team is ${tally.worstLoss.side}. To see it with your team's logs:
<code>${commandFor(opponent, seedAndSide(tally.worstLoss))}</code>
<iframe title="The worst loss" loading="lazy" sandbox="allow-scripts" srcdoc="${replayPage(replay)}"></iframe>`;
}

function notes({ notes, score, given }: Assessment, rubric: Rubric): Content {
  const { scaleTo = outOfIn(rubric) } = rubric;
  const points =
    score !== undefined && !given && scaleTo !== outOfIn(rubric)
      ? [`In the gradebook that is ${describeMarks(scaled(rubric, score), scaleTo)} points.`]
      : [];
  const all = [...notes, ...points];
  return (
    all.length > 0 && html`<div class="notice plain">${all.map((note) => html`<p dir="auto">${note}`)}</div>`
  );
}

function details(assessment: Assessment, review: Review | undefined, terms: Terms): Content {
  const { entry, reason, series, status } = assessment;
  if (status === 'held') return html`<p class="notice plain">${reason}`;
  if (!review && !reason) return undefined;
  if (!entry || !review) return html`<div class="notice"><b>No games count</b><samp>${reason}</samp></div>`;
  const commandFor = studentsCommands(entry, terms);
  return html`<h2>Results</h2>
<p class="faint">A draw is half a win. The bar is the interval, and each upright line is a threshold.
${series.map(result)}
${faults(assessment, commandFor)}${findings(review, commandFor)}${worstLoss(review, commandFor)}`;
}

export function feedbackPage(
  assessment: Assessment,
  review: Review | undefined,
  rubric: Rubric,
  terms: Terms,
): string {
  const { id, entry, alias, students } = assessment;
  const who = students.map(({ name }) => name).join(', ') || id;
  const body = html`<main>
<header>
<div><h1>${rubric.title}</h1>
<p><bdi>${who}</bdi>${entry && html`, with the team <bdi>${nameWithValues(entry.team.name, entry.team.values)}</bdi>`}
${alias && html`<p class="faint">Your alias in the course's standings is <b class="alias">${alias}</b>.`}</div>
<p class="score">${describeScore(assessment, outOfIn(rubric))}
</header>
${notes(assessment, rubric)}
${details(assessment, review, terms)}
</main>
<footer class="faint">${review && 'Run the commands in the folder that holds your team. '}gridsoccer · ${describeSettings(terms)}</footer>`;
  const title = `${rubric.title}: feedback for ${who}`;
  return page({ title, scripts: viewerScript(), head: reportStyle('feedback'), body });
}
