// The list of findings, for the page of an analysis and for a student's feedback.
import type { Finding } from '../analysis/tally.ts';
import { describeCost, describeView } from '../analysis/wording.ts';
import { type Html, html } from '../common/html.ts';
import { replayPage } from './viewer.ts';

function findingItem(finding: Finding, replay: string | null | undefined): Html {
  const { text, command, side, tick } = finding;
  const viewer =
    replay &&
    html`<details><summary>Watch a typical moment</summary>
<p class="faint">${describeView(finding, 'turned')}</p>
<iframe title="A typical moment" loading="lazy" sandbox="allow-scripts" srcdoc="${replayPage(replay, tick, side)}"></iframe>
</details>`;
  return html`<li><p class="flaw">${text}</p><p class="cost">${describeCost(finding)}</p>
${command && html`<code class="faint">${command}</code>`}${viewer}</li>\n`;
}

/** `replays` has the text of each finding's game, if there is one to show. */
export function findingList(
  findings: readonly Finding[],
  replays: readonly (string | null | undefined)[],
): Html {
  return html`<ol class="findings">${findings.map((finding, index) => findingItem(finding, replays[index]))}</ol>`;
}
