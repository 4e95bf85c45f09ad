// The part of the library that needs Node: teams from files, under the judge. A team is a built-in id or a path.

import { analyzeTeams } from './api/analyze.ts';
import { type CheckResult, checkTeam } from './api/check.ts';
import { compareTeams, type Gauntlet } from './api/compare.ts';
import { type Exploitation, exploitTeam } from './api/exploit.ts';
import { runGrading } from './api/grade.ts';
import {
  ANALYZE,
  CHECK,
  COMPARE,
  EXPLOIT,
  GRADE,
  LEAGUE,
  PLAY,
  PLAYOFF,
  SUBMIT,
  TOURNAMENT,
  TUNE,
  WORKER,
} from './api/operations.ts';
import { playTeams } from './api/play.ts';
import { type PlayoffResult, runPlayoff } from './api/playoff.ts';
import { checkOptions, type OptionsOf } from './api/schema.ts';
import { CONSOLE } from './api/setup.ts';
import { type SubmitResult, submitTeam } from './api/submit.ts';
import { runTournament, type TournamentResult } from './api/tournament.ts';
import { tuneTeam } from './api/tune.ts';
import { runWorker } from './api/worker.ts';
import type { GameResult } from './game/result.ts';
import { describeValue } from './game/text.ts';
import type { GradeResult } from './marks/result.ts';
import type { Analysis } from './schedule/analyze.ts';
import type { Comparison } from './schedule/compare.ts';
import type { Tuning } from './tune/run.ts';

export type { GameEvent } from './analysis/events.ts';
export type { TeamStats } from './analysis/stats.ts';
export type { Finding } from './analysis/tally.ts';
export { loadReplay as readReplay, type Replay } from './api/replay.ts';
export { LoadError } from './common/errors.ts';
export type { Limits } from './judge/limits.ts';
export type {
  Analysis,
  CheckResult,
  Comparison,
  Exploitation,
  Gauntlet,
  GradeResult,
  PlayoffResult,
  SubmitResult,
  TournamentResult,
  Tuning,
};

export type JudgedGameOptions = OptionsOf<typeof PLAY, 'node'> & {
  readonly west: string;
  readonly east: string;
};
export type CheckOptions = OptionsOf<typeof CHECK, 'node'>;
export type CompareOptions = OptionsOf<typeof COMPARE, 'node'>;
export type AnalyzeOptions = OptionsOf<typeof ANALYZE, 'node'>;
export type TuneOptions = OptionsOf<typeof TUNE, 'node'>;
export type ExploitOptions = OptionsOf<typeof EXPLOIT, 'node'>;
export type TournamentOptions = OptionsOf<typeof TOURNAMENT, 'node'>;
export type GradeOptions = OptionsOf<typeof GRADE, 'node'>;
export type LeagueOptions = OptionsOf<typeof LEAGUE, 'node'>;
export type SubmitOptions = OptionsOf<typeof SUBMIT, 'node'>;
export type PlayoffOptions = OptionsOf<typeof PLAYOFF, 'node'>;
export type WorkerOptions = OptionsOf<typeof WORKER, 'node'>;

export interface RunningLeague {
  readonly url: string;
  /** Resolves once it has stopped. `options.signal` stops it too. */
  close(): Promise<void>;
}

/** The operations would take an object for a team that the caller plays itself. */
function named(...teams: readonly string[]): readonly string[] {
  const wrong = teams.findIndex((team) => typeof team !== 'string');
  if (wrong < 0) return teams;
  throw new TypeError(`a team must be a built-in team's id or a path, not ${describeValue(teams[wrong])}`);
}

/** Plays one game under the judge, and returns the fields of `play --json`. Rejects with a `LoadError`. */
export async function judgeGame({ west, east, ...options }: JudgedGameOptions): Promise<GameResult> {
  return (await playTeams(named(west, east), checkOptions(PLAY, options, 'node'), CONSOLE)).result;
}

/** Tries a team as a tournament would play it, and returns the fields of `check --json`. */
export async function check(team: string, options: CheckOptions = {}): Promise<CheckResult> {
  return (await checkTeam(named(team)[0], checkOptions(CHECK, options, 'node'), CONSOLE)).result;
}

/** Plays team `a` against team `b` on all cores, and returns the fields of `compare --json`. */
export async function compare(a: string, b: string, options: CompareOptions = {}): Promise<Comparison> {
  return (await compareTeams(named(a, b), checkOptions(COMPARE, options, 'node'), CONSOLE)).matchups[0]
    .comparison;
}

/** Compares a team with each opponent in turn, and returns the fields of `compare A B C --json`. */
export async function gauntlet(
  team: string,
  opponents: readonly string[],
  options: CompareOptions = {},
): Promise<Gauntlet> {
  const teams = named(team, ...[opponents].flat());
  return (await compareTeams(teams, checkOptions(COMPARE, options, 'node'), CONSOLE)).gauntlet;
}

/** Plays the games of `compare`, and returns the fields of `analyze --json`. */
export async function analyze(a: string, b: string, options: AnalyzeOptions = {}): Promise<Analysis> {
  return (await analyzeTeams(named(a, b), checkOptions(ANALYZE, options, 'node'), CONSOLE)).analysis;
}

/** Searches a team's parameters on all cores, and returns the fields of `tune --json`. */
export async function tune(team: string, options: TuneOptions): Promise<Tuning> {
  const { against, ...rest } = checkOptions(TUNE, options, 'node');
  return (await tuneTeam(named(team, ...[against].flat()), rest, CONSOLE)).tuning;
}

/** Trains a network to beat a team, and returns the fields of `exploit --json`. It needs Python with PyTorch. */
export async function exploit(team: string, options: ExploitOptions): Promise<Exploitation> {
  return exploitTeam(named(team)[0], checkOptions(EXPLOIT, options, 'node'), CONSOLE);
}

/** Plays or resumes a tournament in `options.out`, and returns the fields of `tournament --json`. */
export async function tournament(
  teamsOrFolders: readonly string[],
  options: TournamentOptions,
): Promise<TournamentResult> {
  return (await runTournament(named(...[teamsOrFolders].flat()), checkOptions(TOURNAMENT, options, 'node')))
    .result;
}

/** Marks each submission, or resumes that in `options.out`, and returns the fields of `grade --json`. */
export async function grade(submissions: readonly string[], options: GradeOptions): Promise<GradeResult> {
  return (await runGrading(named(...[submissions].flat()), checkOptions(GRADE, options, 'node'))).result;
}

/** Serves the league in a folder, and resolves once it listens. */
export async function league(folder: string, options: LeagueOptions = {}): Promise<RunningLeague> {
  const checked = checkOptions(LEAGUE, options, 'node');
  // The server's libraries take time to load.
  return (await import('./api/league.ts')).startLeague(folder, checked, CONSOLE);
}

/** Uploads a team to a league, and returns the fields of `submit --json`. */
export async function submit(team: string, options: SubmitOptions): Promise<SubmitResult> {
  return submitTeam(named(team)[0], checkOptions(SUBMIT, options, 'node'), CONSOLE);
}

/** Plays a knockout among a league's or a tournament's leaders, and returns the fields of `playoff --json`. */
export async function playoff(folder: string, options: PlayoffOptions): Promise<PlayoffResult> {
  return runPlayoff(named(folder)[0], checkOptions(PLAYOFF, options, 'node'), CONSOLE);
}

/** Plays games from a queue until `options.signal` fires. */
export async function worker(options: WorkerOptions): Promise<void> {
  await runWorker(checkOptions(WORKER, options, 'node'), CONSOLE);
}
