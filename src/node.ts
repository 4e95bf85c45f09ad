// The part of the library that needs Node: teams from files, under the judge.

import { type Settings, settle } from './game/options.ts';
import type { GameResult } from './game/result.ts';
import { type JudgeOptions, judgeOneGame } from './judge/judge.ts';
import { type CompareOptions, type Comparison, runComparison } from './run/compare.ts';
import { loadTeams } from './run/load.ts';
import { runTournament, type TournamentOptions, type TournamentResult } from './tournament/run.ts';

export { LoadError } from './common/errors.ts';
export type { Limits } from './judge/limits.ts';
export type { CompareOptions, Comparison } from './run/compare.ts';
export type { TournamentOptions, TournamentResult } from './tournament/run.ts';

export interface JudgedGameOptions extends Partial<Settings>, JudgeOptions {
  /** A built-in team's id, or a path. */
  readonly west: string;
  readonly east: string;
}

/** Plays one game under the judge, and returns the fields of `play --json`. Rejects with a `LoadError`. */
export async function judgeGame(options: JudgedGameOptions): Promise<GameResult> {
  const settings = settle(options);
  const [west, east] = await loadTeams([options.west, options.east], options);
  return (await judgeOneGame({ ...options, west, east, settings, keep: 'result' })).result;
}

/** Plays team `a` against team `b` on all cores, and returns the fields of `compare --json`. */
export async function compare(a: string, b: string, options: CompareOptions = {}): Promise<Comparison> {
  const [teamA, teamB] = await loadTeams([a, b], options);
  return (await runComparison(teamA, teamB, options)).comparison;
}

/** Plays or resumes a round robin in `options.out`, and returns the fields of `tournament --json`. */
export async function tournament(
  teamsOrFolders: readonly string[],
  options: TournamentOptions,
): Promise<TournamentResult> {
  return (await runTournament(teamsOrFolders, options)).result;
}
