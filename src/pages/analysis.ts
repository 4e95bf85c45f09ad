import type { AnalysisTally, ByTeam, Finding } from '../analysis/tally.ts';
import { describeRecord, findingsHeading } from '../analysis/wording.ts';
import { type Html, html } from '../common/html.ts';
import { writeReplay } from '../formats/replay.ts';
import type { Recording } from '../game/match.ts';
import type { Analysis } from '../schedule/analyze.ts';
import { count, describeSettings } from '../terminal/wording.ts';
import { analysisFigures } from './analysis-figures.ts';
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
  return html`<li><p>${text}</p>${command && html`<code class="faint">${command}</code>`}${viewer}</li>`;
}

export function analysisPage({ analysis, names, maps, replays }: PageContents): string {
  const { games, findings } = analysis;
  const body = html`<main class="analysis">
<h1>${names.a} v ${names.b}</h1>
<p class="faint">${count(games, 'game')} (${describeSettings(analysis)}). ${describeRecord(analysis)}</p>
<h2>${findingsHeading(names.a, findings, games)}</h2>
<ol class="findings">${findings.map((finding, index) => findingItem(finding, replays[index]))}</ol>
${analysisFigures({ ...analysis, maps }, names, analysis.rules)}
</main>`;
  const title = `${names.a} v ${names.b} · gridsoccer`;
  return page({ title, scripts: viewerScript(), head: reportStyle('analysis'), body });
}
