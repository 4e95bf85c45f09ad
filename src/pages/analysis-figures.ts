// The heat maps and the table of an analysis, for its page and for the studio. It must run in a browser.
import { heatMapsOf } from '../analysis/heat-maps.ts';
import { tableOf } from '../analysis/table.ts';
import type { AnalysisReport, ByTeam } from '../analysis/tally.ts';
import { type Html, html } from '../common/html.ts';
import { FIELDS } from '../game/field.ts';
import type { Rules } from '../game/team.ts';
import { count } from '../terminal/wording.ts';

export function analysisFigures(
  { games, stats, maps }: AnalysisReport,
  names: ByTeam<string>,
  rules: Rules,
): Html {
  const pictures = (team: 'a' | 'b') =>
    heatMapsOf(maps[team], FIELDS[rules]).map(
      ({ title, source }) =>
        html`<figure><img src="${source}" alt="Heat map"><figcaption class="faint">${title}</figcaption></figure>`,
    );
  const rows = tableOf(stats, games).map(
    ({ label, a, b }) => html`<tr><th scope="row">${label}</th><td>${a}</td><td>${b}</td></tr>\n`,
  );
  return html`<h2>Heat maps</h2>
<p class="faint">Each map is in the team’s own frame: it attacks to the left, and north is up. Brighter is more often.
${maps.games < games && `They show the first ${count(maps.games, 'game')}.`}</p>
<h3>${names.a}</h3><div class="maps">${pictures('a')}</div>
<h3>${names.b}</h3><div class="maps">${pictures('b')}</div>
<h2>Both teams in figures</h2>
<table><tr><td></td><th scope="col">${names.a}</th><th scope="col">${names.b}</th></tr>${rows}</table>`;
}
