// Games of one team against another, in pairs that share a seed and swap sides.
import type { Settings } from '../../game/options.ts';
import { playGame } from '../../game/play.ts';
import { otherSide, type Team } from '../../game/team.ts';
import { pairedGames } from '../../schedule/pairs.ts';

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
  wins: number;
  stalemates: number;
  pointsFor: number;
  pointsAgainst: number;
}

/** `seed` is that of the first pair, and the others follow it, so that reports keep clear of tuning's seeds. */
export function playSeries(
  team: Team,
  opponent: Team,
  pairs: number,
  settings: Variant & Partial<Settings> & { seed: number },
): SeriesTally {
  const tally = { wins: 0, stalemates: 0, pointsFor: 0, pointsAgainst: 0 };
  for (const { west, east, side, pair } of pairedGames(team, opponent, settings.seed, 2 * pairs)) {
    const result = playGame({ ...settings, seed: settings.seed + pair, west, east });
    if (result.fault) throw new Error(`${result[result.fault.side].name}: ${result.fault.message}`);
    if (result.winner === side) tally.wins++;
    if (result.ending === 'stalemate') tally.stalemates++;
    tally.pointsFor += result[side].score;
    tally.pointsAgainst += result[otherSide(side)].score;
  }
  return tally;
}
