// Phrases that the terminal, the page and the studio share.
import type { Summary } from '../stats/tally.ts';
import { count, figure, percent } from '../terminal/wording.ts';

export function describeRecord({ winRate, interval, pointsFor, pointsAgainst }: Summary): string {
  return `Win rate ${percent(winRate)} (95% interval ${interval.map(percent).join(' to ')}), goals ${figure(pointsFor)} to ${figure(pointsAgainst)}.`;
}

export function findingsHeading(name: string, findings: readonly unknown[], games: number): string {
  return findings.length > 0
    ? `What costs ${name} the most`
    : `No flaw of ${name} stands out in ${count(games, 'game')}`;
}
