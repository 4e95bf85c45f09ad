import type { AnalysisTally, ByTeam } from '../analysis/tally.ts';
import { describeRecord, findingsHeading } from '../analysis/wording.ts';
import { html } from '../common/html.ts';
import type { Analysis } from '../schedule/analyze.ts';
import { count, describeSettings } from '../terminal/wording.ts';
import { analysisFigures } from './analysis-figures.ts';
import { findingList } from './findings.ts';
import { page, reportStyle } from './shell.ts';
import { viewerScript } from './viewer.ts';

interface PageContents {
  readonly analysis: Analysis;
  readonly names: ByTeam<string>;
  readonly maps: AnalysisTally['maps'];
  /** Each finding's game as a replay file, if there is one to show. */
  readonly replays: readonly (string | undefined)[];
}

export function analysisPage({ analysis, names, maps, replays }: PageContents): string {
  const { games, findings } = analysis;
  const body = html`<main class="analysis">
<h1>${names.a} v ${names.b}</h1>
<p class="faint">${count(games, 'game')} (${describeSettings(analysis)}). ${describeRecord(analysis)}</p>
<h2>${findingsHeading(names.a, findings, games)}</h2>
${findingList(findings, replays)}
${analysisFigures({ ...analysis, maps }, names, analysis.rules)}
</main>`;
  const title = `${names.a} v ${names.b} · gridsoccer`;
  return page({ title, scripts: viewerScript(), head: reportStyle('analysis'), body });
}
