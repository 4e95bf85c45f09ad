// The part of the library that needs Node: teams from files, under the judge.

import { type AnalyzeOptions, analyzeTeams, checkOutputs } from './api/analyze.ts';
import { runGrading } from './api/grade.ts';
import { runTournament, type TournamentOptions, type TournamentResult } from './api/tournament.ts';
import { Game } from './game/game.ts';
import { settleGame } from './game/game-settings.ts';
import type { MatchOptions } from './game/match.ts';
import { SETTING_NAMES, warnOfUnknownOptions } from './game/options.ts';
import { ticksOf } from './game/playback.ts';
import type { GameResult } from './game/result.ts';
import { drillAt } from './game/saved-game.ts';
import { SIDES } from './game/team.ts';
import type { Tick } from './game/tick.ts';
import { DEFAULT_LIMITS } from './judge/limits.ts';
import type { GradingOptions as GradeOptions } from './marks/opponents.ts';
import type { GradeResult } from './marks/result.ts';
import type { PackedTeam } from './pack/team-code.ts';
import { loadTeams } from './run/load.ts';
import { withValuesByTeam } from './run/params.ts';
import { type JudgeOptions, playOne } from './run/runners.ts';
import { runWorker, type WorkerOptions } from './run/serve-queue.ts';
import type { Analysis } from './schedule/analyze.ts';
import { type CompareOptions, type Comparison, runComparison } from './schedule/compare.ts';
import { type Gauntlet, runGauntlet } from './schedule/gauntlet.ts';
import { runTuning, type Tuning, type TuningOptions } from './tune/run.ts';

export type { GameEvent } from './analysis/events.ts';
export type { TeamStats } from './analysis/stats.ts';
export type { Finding } from './analysis/tally.ts';
export type { AnalyzeOptions } from './api/analyze.ts';
export { type Replay, readReplay } from './api/replay.ts';
export type { TournamentOptions, TournamentResult } from './api/tournament.ts';
export { LoadError } from './common/errors.ts';
export type { Limits } from './judge/limits.ts';
export type { WorkerOptions } from './run/serve-queue.ts';
export type { Analysis } from './schedule/analyze.ts';
export type { CompareOptions, Comparison } from './schedule/compare.ts';
export type { Gauntlet } from './schedule/gauntlet.ts';
export type { Tuning } from './tune/run.ts';
export type { GradeOptions, GradeResult };

export interface TuneOptions extends TuningOptions {
  /** Built-in teams' ids, or paths. */
  readonly against: string | readonly string[];
}

export interface JudgedGameOptions extends MatchOptions, JudgeOptions {
  /** A built-in team's id, or a path. */
  readonly west: string;
  readonly east: string;
  /** Abandons the game, whose promise then rejects. */
  readonly signal?: AbortSignal;
  /** Is called for each tick once the game is over, since the judge may play a game twice. */
  readonly onTick?: (tick: Tick) => void;
}

const RUN_OPTIONS = ['games', 'jobs', 'queue', 'onProgress'];
const CLASS_OPTIONS = [...RUN_OPTIONS, 'out', 'disqualify', 'clear', 'roster', 'names', 'params'];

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
  checkOptions('judgeGame', options, ['west', 'east', 'position', 'scenario', 'params', 'onTick']);
  const settings = settleGame(options);
  // This throws on a position that the rules cannot hold, and leaves plain data.
  const position = options.position && drillAt(new Game({ ...settings, position: options.position }).save());
  const [west, east] = withValuesByTeam(
    await loadTeams([options.west, options.east], options),
    SIDES,
    options.params,
  );
  passOnWarnings([west, east]);
  const { onTick } = options;
  const recording = await playOne({ west, east, settings, position }, onTick ? 'actions' : 'result', options);
  if (onTick) for (const tick of ticksOf(recording, position)) onTick(tick);
  return recording.result;
}

/** Plays team `a` against team `b` on all cores, and returns the fields of `compare --json`. */
export async function compare(a: string, b: string, options: CompareOptions = {}): Promise<Comparison> {
  checkOptions('compare', options, [...RUN_OPTIONS, 'untilDecided', 'margin', 'scenario', 'params']);
  const [teamA, teamB] = withValuesByTeam(await loadTeams([a, b], options), ['a', 'b'], options.params);
  passOnWarnings([teamA, teamB]);
  return (await runComparison(teamA, teamB, options)).comparison;
}

/** Compares a team with each opponent in turn, and returns the fields of `compare A B C --json`. */
export async function gauntlet(
  team: string,
  opponents: readonly string[],
  options: CompareOptions = {},
): Promise<Gauntlet> {
  checkOptions('gauntlet', options, [...RUN_OPTIONS, 'untilDecided', 'margin', 'scenario', 'params']);
  const loaded = withValuesByTeam(
    await loadTeams([team, ...opponents], options),
    ['a', ...opponents],
    options.params,
  );
  passOnWarnings(loaded);
  const named = opponents.map((id, index) => ({ id, team: loaded[index + 1] }));
  return (await runGauntlet(loaded[0], named, options)).gauntlet;
}

/** Plays the games of `compare`, and returns the fields of `analyze --json`. */
export async function analyze(a: string, b: string, options: AnalyzeOptions = {}): Promise<Analysis> {
  checkOptions('analyze', options, [...RUN_OPTIONS, 'scenario', 'params', 'html', 'events']);
  checkOutputs(options, [a, b]);
  const [teamA, teamB] = withValuesByTeam(await loadTeams([a, b], options), ['a', 'b'], options.params);
  passOnWarnings([teamA, teamB]);
  return (await analyzeTeams({ a: { team: teamA, typed: a }, b: { team: teamB, typed: b } }, options))
    .analysis;
}

/** Plays or resumes a tournament in `options.out`, and returns the fields of `tournament --json`. */
export async function tournament(
  teamsOrFolders: readonly string[],
  options: TournamentOptions,
): Promise<TournamentResult> {
  checkOptions('tournament', options, [...CLASS_OPTIONS, 'format', 'rounds', 'allReplays']);
  const { result, ledger } = await runTournament(teamsOrFolders, options);
  passOnWarnings(ledger.entries.map(({ team }) => team));
  return result;
}

/** Marks each submission, or resumes that in `options.out`, and returns the fields of `grade --json`. */
export async function grade(submissions: readonly string[], options: GradeOptions): Promise<GradeResult> {
  checkOptions('grade', options, [...CLASS_OPTIONS, 'rubric', 'against', 'gradescope']);
  const { result, assessments } = await runGrading(submissions, options);
  passOnWarnings(assessments.flatMap(({ entry }) => entry?.team ?? []));
  return result;
}

/** Searches a team's parameters on all cores, and returns the fields of `tune --json`. */
export async function tune(team: string, options: TuneOptions): Promise<Tuning> {
  checkOptions('tune', options, [...RUN_OPTIONS, 'against', 'only', 'start', 'journal']);
  const loaded = await loadTeams([team, ...[options.against ?? []].flat()], options);
  passOnWarnings(loaded);
  return (await runTuning(loaded[0], loaded.slice(1), options)).tuning;
}

/** Plays games from a queue until `options.signal` fires. */
export async function worker(options: WorkerOptions): Promise<void> {
  warnOfUnknownOptions('worker', options, ['queue', 'jobs', 'trust', 'signal', 'onNotice']);
  await runWorker(options);
}
