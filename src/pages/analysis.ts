// An analysis as one web page that needs no other file.
import { ABOUT_MAPS, type HeatMap, heatMapsOf } from '../analysis/heat-maps.ts';
import { tableOf } from '../analysis/table.ts';
import type { AnalysisTally, ByTeam, Finding } from '../analysis/tally.ts';
import { describeRecord, findingsHeading } from '../analysis/wording.ts';
import { Html, html } from '../common/html.ts';
import { writeReplay } from '../formats/replay.ts';
import { FIELDS } from '../game/field.ts';
import type { Recording } from '../game/match.ts';
import type { Analysis } from '../schedule/analyze.ts';
import { count, describeSettings } from '../terminal/wording.ts';
import { replayPage } from './viewer.ts';

interface PageContents {
  readonly analysis: Analysis;
  readonly names: ByTeam<string>;
  readonly maps: AnalysisTally['maps'];
  /** Each finding's game, if there is one to show. */
  readonly replays: readonly (Recording | undefined)[];
}

const STYLE = new Html(`
:root { color-scheme: light dark; --faint: light-dark(#5b6860, #97a69e); --line: light-dark(#dce1db, #2a3531); }
body { max-width: 66rem; margin: 0 auto; padding: 1rem; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  background: light-dark(#f7f8f6, #101512); color: light-dark(#18211b, #e6ece7); }
h1 { margin: .5rem 0 0; line-height: 1.2; }
h2 { margin: 2rem 0 .5rem; }
.faint, figcaption { color: var(--faint); }
ol { padding-left: 1.4rem; }
li { margin-bottom: 1.2rem; }
li p { margin: 0 0 .2rem; font-size: 1.1em; white-space: pre-line; }
code { color: var(--faint); user-select: all; }
summary { width: fit-content; cursor: pointer; color: light-dark(#17602f, #7fd69a); font-weight: 600; }
iframe { width: 100%; height: 740px; border: 1px solid var(--line); border-radius: 8px; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid var(--line); text-align: right; }
tr > :first-child { padding-left: 0; text-align: left; font-weight: normal; white-space: pre-wrap; }
.maps { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: .7rem; margin-bottom: .7rem; }
figure { margin: 0; }
img { display: block; width: 100%; height: auto; border-radius: 4px; }
`);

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
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${names.a} v ${names.b} · gridsoccer</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main>
<h1>${names.a} v ${names.b}</h1>
<p class="faint">${count(games, 'game')} (${describeSettings(analysis)}). ${describeRecord(analysis)}</p>
<h2>${findingsHeading(names.a, findings, games)}</h2>
<ol>${findings.map((finding, index) => findingItem(finding, replays[index]))}</ol>
${games > 0 && heatMaps(contents)}
<h2>Both teams in figures</h2>
${table(contents)}
</main>
</html>
`.markup;
}
