// Phrases that the terminal, the page and the studio share.
import type { Summary } from '../stats/tally.ts';
import { count, figure, percent } from '../terminal/wording.ts';
import type { Finding } from './tally.ts';

export function describeRecord({ winRate, interval, pointsFor, pointsAgainst }: Summary): string {
  return `Win rate ${percent(winRate)} (95% interval ${interval.map(percent).join(' to ')}), goals ${figure(pointsFor)} to ${figure(pointsAgainst)}.`;
}

export function findingsHeading(name: string, findings: readonly unknown[], games: number): string {
  return findings.length > 0
    ? `What costs ${name} the most`
    : `No flaw of ${name} stands out in ${count(games, 'game')}`;
}

const points = (number: number) => number.toLocaleString('en-US', { maximumSignificantDigits: 2 });

export function describeCost({ cost, costInterval: [low, high] }: Finding): string {
  return `It costs about ${points(cost)} ${points(cost) === '1' ? 'point' : 'points'} a game (${points(low)} to ${points(high)}).`;
}

/** A browser turns the pitch to the team's own frame. A terminal shows the real field. */
export function describeView({ moment, side }: Finding, pitch: 'turned' | 'real'): string {
  const frame = {
    turned: ', and the pitch is turned so that its north is up',
    real: ', so its north is at the bottom and it attacks to the right',
  };
  return `${moment} The team plays ${side}${side === 'west' ? frame[pitch] : ''}.`;
}
