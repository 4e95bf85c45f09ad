import { type Content, html } from '../../common/html.ts';
import type { StandingsRow } from '../../results/standings.ts';
import { teamLink } from './team-names.ts';

const GRID_STEPS = [25, 50, 100, 200, 500, 1000, 2000];
const MOST_GRID_LINES = 7;

/** A dot and a bar for each team, the strongest first. It is made of rows, so that names stay legible at any width. */
export function ratingChart(rows: readonly StandingsRow[]): Content {
  const rated = rows
    .flatMap(({ entry, standing: { rating, ratingInterval } }) =>
      rating === null || ratingInterval === null
        ? []
        : [{ entry, rating, low: ratingInterval[0], high: ratingInterval[1] }],
    )
    .sort((a, b) => b.rating - a.rating);
  if (rated.length < 2) return html`<p>Ratings need two ranked teams.`;

  const lowest = Math.min(...rated.map(({ low }) => low));
  const highest = Math.max(...rated.map(({ high }) => high));
  const step = GRID_STEPS.find((size) => (highest - lowest) / size < MOST_GRID_LINES) ?? highest - lowest;
  const start = Math.floor(lowest / step) * step;
  const steps = Math.ceil((highest - start) / step);
  const at = (rating: number) => `${(((rating - start) / (steps * step)) * 100).toFixed(2)}%`;
  const ticks = Array.from({ length: steps + 1 }, (_, index) => start + index * step);

  return html`<div class="chart" style="--steps:${steps}">
<div class="axis"><span></span><svg aria-hidden="true">${ticks.map((tick) => html`<text x="${at(tick)}" y="14">${tick}</text>`)}</svg><span></span></div>
${rated.map(
  ({ entry, rating, low, high }) => html`<div data-find>${teamLink(entry, '')}
<svg role="img" aria-label="${rating}, from ${low} to ${high}"><line x1="${at(low)}" x2="${at(high)}" y1="50%" y2="50%"/><circle cx="${at(rating)}" cy="50%" r="4"/></svg>
<span class="figure">${rating} <small>${low} to ${high}</small></span></div>
`,
)}</div>`;
}
