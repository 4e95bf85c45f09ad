// Games of one team against another, in pairs that share a seed and swap sides.
import type { Settings } from '../../game/options.ts';
import { playGame } from '../../game/play.ts';
import { otherSide, SIDES, type Team } from '../../game/team.ts';

export type Variant = Pick<Settings, 'rules' | 'kickerFollows'>;

export const SAMPLE_TEAMS = [
  'random',
  'brutes',
  'diagonal',
  'kickers',
  'wall',
  'spaniels',
  'rollers',
] as const;

/** Tuning takes seeds from 0 up and stays below this. Reports start here. */
export const FIRST_REPORT_SEED = 1_000_000;

export interface SeriesTally {
  games: number;
  wins: number;
  losses: number;
  stalemates: number;
  pointsFor: number;
  pointsAgainst: number;
  ticks: number;
}

/** `seed` is that of the first pair. */
export function playSeries(
  team: Team,
  opponent: Team,
  pairs: number,
  settings: Variant & Partial<Settings> & { seed: number },
): SeriesTally {
  const tally = {
    games: 2 * pairs,
    wins: 0,
    losses: 0,
    stalemates: 0,
    pointsFor: 0,
    pointsAgainst: 0,
    ticks: 0,
  };
  for (let pair = 0; pair < pairs; pair++) {
    for (const side of SIDES) {
      const [west, east] = side === 'west' ? [team, opponent] : [opponent, team];
      const result = playGame({ ...settings, seed: settings.seed + pair, west, east });
      if (result.fault) throw new Error(`${result[result.fault.side].name}: ${result.fault.message}`);
      if (result.winner === side) tally.wins++;
      if (result.winner === otherSide(side)) tally.losses++;
      if (result.ending === 'stalemate') tally.stalemates++;
      tally.pointsFor += result[side].score;
      tally.pointsAgainst += result[otherSide(side)].score;
      tally.ticks += result.ticks;
    }
  }
  return tally;
}
