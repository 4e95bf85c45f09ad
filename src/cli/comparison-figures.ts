import type { Comparison } from '../schedule/compare.ts';
import { count, describeShareInterval, percent } from '../terminal/wording.ts';

export function comparisonFigures(comparison: Comparison): string[] {
  const { wins, losses, draws, stalemates, pointsFor, pointsAgainst, winRate, interval } = comparison;
  const { pointShare, pointShareInterval, forfeitsFor, forfeitsAgainst, points } = comparison;
  const record = [count(wins, 'win'), count(losses, 'loss', 'losses'), count(draws, 'draw')].join(', ');
  const forfeits = forfeitsFor + forfeitsAgainst > 0 ? `; in the share, a forfeit counts as 0-${points}` : '';
  return [
    `  Point share  ${percent(pointShare)}  (95% interval ${describeShareInterval(pointShareInterval)})`,
    `  Points       ${pointsFor} to ${pointsAgainst}${forfeits}`,
    `  Win rate     ${percent(winRate)}  (95% interval ${interval.map(percent).join(' to ')})`,
    `  Games        ${record}${stalemates > 0 ? `; ${stalemates} ended in stalemate` : ''}`,
  ];
}
