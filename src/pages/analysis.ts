// An analysis as one web page that needs no other file.
import { ABOUT_MAPS, type HeatMap, heatMapsOf } from '../analysis/heat-maps.ts';
import { tableOf } from '../analysis/table.ts';
import type { AnalysisTally, ByTeam, Finding } from '../analysis/tally.ts';
import { describeRecord, findingsHeading } from '../analysis/wording.ts';
import { type Html, html } from '../common/html.ts';
import { writeReplay } from '../formats/replay.ts';
import { FIELDS } from '../game/field.ts';
import type { Recording } from '../game/match.ts';
import type { Analysis } from '../schedule/analyze.ts';
import { count, describeSettings } from '../terminal/wording.ts';
import { page, reportStyle } from './shell.ts';
import { replayPage, viewerScript } from './viewer.ts';

interface PageContents {
  readonly analysis: Analysis;
  readonly names: ByTeam<string>;
  readonly maps: AnalysisTally['maps'];
  /** Each finding's game, if there is one to show. */
  readonly replays: readonly (Recording | undefined)[];
}

function findingItem({ text, command, side, tick }: Finding, replay: Recording | undefined): Html {
  const viewer =
    replay &&
    html`<details><summary>Watch a typical moment (the team plays ${side})</summary>
<iframe title="A typical moment" loading="lazy" sandbox="allow-scripts" srcdoc="${replayPage(writeReplay(replay), tick)}"></iframe>
</details>`;
  return html`<li><p>${text}</p>${command && html`<code>${command}</code>`}${viewer}</li>`;
}

function table({ analysis, names }: PageContents): Html {
  const rows = tableOf(analysis.stats, analysis.games).map(
    ({ label, a, b }) => html`<tr><th scope="row">${label}</th><td>${a}</td><td>${b}</td></tr>\n`,
  );
  return html`<table><tr><td></td><th scope="col">${names.a}</th><th scope="col">${names.b}</th></tr>${rows}</table>`;
}

function teamMaps(name: string, maps: readonly HeatMap[]): Html {
  const picture = ({ title, source }: HeatMap) =>
    html`<figure><img src="${source}" alt="Heat map"><figcaption>${title}</figcaption></figure>`;
  const row = (ofPlayers: boolean) =>
    html`<div class="maps">${maps.filter(({ isOfPlayer }) => isOfPlayer === ofPlayers).map(picture)}</div>`;
  return html`<h3>${name}</h3>${row(true)}${row(false)}`;
}

function heatMaps({ analysis, names, maps }: PageContents): Html {
  const field = FIELDS[analysis.rules];
  return html`<h2>Heat maps</h2>
<p class="faint">${ABOUT_MAPS} ${maps.games < analysis.games && `They show the first ${count(maps.games, 'game')}.`}</p>
${teamMaps(names.a, heatMapsOf(maps.a, field))}
${teamMaps(names.b, heatMapsOf(maps.b, field))}`;
}

export function analysisPage(contents: PageContents): string {
  const { analysis, names, replays } = contents;
  const { games, findings } = analysis;
  const body = html`<main>
<h1>${names.a} v ${names.b}</h1>
<p class="faint">${count(games, 'game')} (${describeSettings(analysis)}). ${describeRecord(analysis)}</p>
<h2>${findingsHeading(names.a, findings, games)}</h2>
<ol class="findings">${findings.map((finding, index) => findingItem(finding, replays[index]))}</ol>
${games > 0 && heatMaps(contents)}
<h2>Both teams in figures</h2>
${table(contents)}
</main>`;
  const title = `${names.a} v ${names.b} · gridsoccer`;
  return page({ title, scripts: viewerScript(), head: reportStyle('analysis'), body });
}
