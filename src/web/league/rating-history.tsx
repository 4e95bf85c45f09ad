import type { RatingPoint } from '../../league/routes.ts';
import { count, percent } from '../../terminal/wording.ts';
import { ladder } from './live.ts';
import { intervalText, ratingText, Section } from './parts.tsx';
import { scaleFor } from './scale.ts';
import { shortTime } from './times.ts';

/** A label needs about this share of the chart's width, or of its height. */
const LABEL_WIDTH = 0.06;
const LABEL_HEIGHT = 0.07;

/** Each stretch in which one version played, as the indexes of its points. */
function stretchesOf(history: readonly RatingPoint[]): number[][] {
  const stretches: number[][] = [];
  history.forEach(({ version }, index) => {
    if (version !== history[index - 1]?.version) stretches.push([]);
    stretches.at(-1)?.push(index);
  });
  return stretches;
}

/** Points are evenly spaced, since a version is placed in minutes and may then stand for weeks. */
function Chart({ history, alias }: { history: readonly RatingPoint[]; alias: string }) {
  const latest = history[history.length - 1];
  const { marks, shareOf } = scaleFor(history);
  const x = (index: number) => index / history.length;
  const y = (rating: number) => 1 - shareOf(rating);
  /** The last point holds to the end of its stretch. */
  const line = (stretch: number[], ratingOf: (point: RatingPoint) => number) =>
    [...stretch, stretch[stretch.length - 1]].map(
      (index, place) => `${x(stretch[0] + place)},${y(ratingOf(history[index]))}`,
    );
  const stretches = stretchesOf(history);
  const landmarks = (ladder.value?.landmarks ?? [])
    .filter(({ rating, alias: other }) => other !== alias && y(rating) > LABEL_HEIGHT && y(rating) < 1)
    .filter(({ rating }, index, all) => index === 0 || y(rating) - y(all[index - 1].rating) > LABEL_HEIGHT);
  const level = (rating: number) => ({ x2: '100%', y1: percent(y(rating)), y2: percent(y(rating)) });
  return (
    <svg
      class="history"
      role="img"
      aria-label={`From ${ratingText(history[0].rating)} to ${ratingText(latest.rating)}`}
    >
      {marks.map((mark) => (
        <g key={mark}>
          <line class="mark" {...level(mark)} />
          <text x="-8" y={percent(y(mark))} dy="4" text-anchor="end">
            {ratingText(mark)}
          </text>
        </g>
      ))}
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {stretches.map((stretch) => {
          const [low, high] = [0, 1].map((end) => line(stretch, ({ interval }) => interval[end]));
          return (
            <g key={stretch[0]}>
              <polygon points={[...low, ...high.reverse()].join(' ')} />
              <polyline points={line(stretch, ({ rating }) => rating).join(' ')} />
            </g>
          );
        })}
      </svg>
      {landmarks.map(({ alias, name, rating }) => (
        <g key={alias}>
          <line class="landmark" {...level(rating)} />
          <text x="100%" dx="-4" y={percent(y(rating))} dy="-4" text-anchor="end">
            {name}
          </text>
        </g>
      ))}
      {stretches.map(([first, ...rest]) => (
        <g key={first}>
          <line class="mark" x1={percent(x(first))} x2={percent(x(first))} y2="100%" />
          {x(rest.length + 1) > LABEL_WIDTH && (
            <text x={percent(x(first))} y="-6">{`v${history[first].version}`}</text>
          )}
        </g>
      ))}
      {history.map((point, index) => (
        <rect key={index} x={percent(x(index))} width={percent(x(1))} height="100%">
          <title>{`${shortTime(point.at)}: v${point.version} at ${ratingText(point.rating)} (${intervalText(point)}) after ${count(point.games, 'game')}`}</title>
        </rect>
      ))}
      <text y="100%" dy="17">
        {shortTime(history[0].at)}
      </text>
      <text x="100%" y="100%" dy="17" text-anchor="end">
        {shortTime(latest.at)}
      </text>
    </svg>
  );
}

function latestChange(history: readonly RatingPoint[]): string | undefined {
  const [before, latest] = history.slice(-2);
  if (!latest) return undefined;
  if (before.version !== latest.version) return `Version ${latest.version} took over.`;
  const rise = Math.round(latest.rating) - Math.round(before.rating);
  if (rise === 0) return undefined;
  const why =
    latest.cause === 'games' ? 'from its latest results' : 'as teams that it has met were rated afresh';
  return `${rise > 0 ? 'Up' : 'Down'} ${Math.abs(rise)}, ${why}.`;
}

export function RatingHistory({ history, alias }: { history: readonly RatingPoint[]; alias: string }) {
  return (
    <Section title="Rating over time">
      {history.length > 0 ? <Chart history={history} alias={alias} /> : <p class="faint">No rating yet.</p>}
      <p class="change">{latestChange(history)}</p>
      <details>
        <summary>Why can a rating fall after a win?</summary>
        <p class="faint">
          Ratings are fitted afresh to all the games. So one can move without a game, or fall after a win,
          when teams that it has met turn out weaker than they seemed. Each version is rated on its own games,
          and the same code keeps its rating. The band is the 95% interval.
        </p>
      </details>
    </Section>
  );
}
