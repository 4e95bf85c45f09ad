// The part of the library that needs Node: teams from files, under the judge.
import { Game, type GameOptions } from './game/game.ts';
import { settleGame } from './game/game-settings.ts';
import { SETTING_NAMES, warnOfUnknownOptions } from './game/options.ts';
import type { GameResult } from './game/result.ts';
import { DEFAULT_LIMITS } from './judge/limits.ts';
import type { PackedTeam } from './pack/team-code.ts';
import { type CompareOptions, type Comparison, runComparison } from './run/compare.ts';
import { loadTeams } from './run/load.ts';
import { type JudgeOptions, playOne } from './run/runners.ts';
import { runTournament, type TournamentOptions, type TournamentResult } from './tournament/run.ts';

export { LoadError } from './common/errors.ts';
export type { Limits } from './judge/limits.ts';
export type { CompareOptions, Comparison } from './run/compare.ts';
export type { TournamentOptions, TournamentResult } from './tournament/run.ts';

export interface JudgedGameOptions extends GameOptions, JudgeOptions {
  /** A built-in team's id, or a path. */
  readonly west: string;
  readonly east: string;
  /** Abandons the game, whose promise then rejects. */
  readonly signal?: AbortSignal;
}

const RUN_OPTIONS = ['games', 'jobs', 'onProgress'];

function checkOptions(caller: string, options: JudgeOptions, own: readonly string[]): void {
  warnOfUnknownOptions(caller, options, [...SETTING_NAMES, 'limits', 'trust', 'signal', ...own]);
  warnOfUnknownOptions(`${caller}'s limits`, options.limits ?? {}, Object.keys(DEFAULT_LIMITS));
}

function passOnWarnings(teams: readonly PackedTeam[]): void {
  for (const warning of new Set(teams.flatMap(({ warnings }) => warnings)))
    console.warn(`gridsoccer: ${warning}`);
}

/** Plays one game under the judge, and returns the fields of `play --json`. Rejects with a `LoadError`. */
export async function judgeGame(options: JudgedGameOptions): Promise<GameResult> {
  checkOptions('judgeGame', options, ['west', 'east', 'position', 'scenario']);
  const settings = settleGame(options);
  // This throws on a position that the rules cannot hold, and leaves plain data.
  const position = options.position && new Game({ ...settings, position: options.position }).position;
  const [west, east] = await loadTeams([options.west, options.east], options);
  passOnWarnings([west, east]);
  return (await playOne({ west, east, settings, position }, 'result', options)).result;
}

/** Plays team `a` against team `b` on all cores, and returns the fields of `compare --json`. */
export async function compare(a: string, b: string, options: CompareOptions = {}): Promise<Comparison> {
  checkOptions('compare', options, [...RUN_OPTIONS, 'untilDecided', 'margin', 'scenario']);
  const [teamA, teamB] = await loadTeams([a, b], options);
  passOnWarnings([teamA, teamB]);
  return (await runComparison(teamA, teamB, options)).comparison;
}

/** Plays or resumes a round robin in `options.out`, and returns the fields of `tournament --json`. */
export async function tournament(
  teamsOrFolders: readonly string[],
  options: TournamentOptions,
): Promise<TournamentResult> {
  checkOptions('tournament', options, [...RUN_OPTIONS, 'out', 'disqualify', 'clear']);
  const { result, ledger } = await runTournament(teamsOrFolders, options);
  passOnWarnings(ledger.entries.map(({ team }) => team));
  return result;
}
