import { type GameSettings, type ScenarioOption, settleGame } from '../game/game-settings.ts';
import type { Settings } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { GameResult } from '../game/result.ts';
import type { Runner } from '../judge/job.ts';
import { settleLimits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { pairSeed, sequentialVerdict, type Verdict } from '../stats/pairs.ts';
import { type Summary, Tally } from '../stats/tally.ts';
import { checkGames, type PlannedGame } from './jobs.ts';
import { repeatingAfterMismatch } from './mismatch.ts';
import { paramsField } from './params.ts';
import { type RunOptions, runnerFor, using } from './runners.ts';
import { playSchedule } from './scheduler.ts';

export const DEFAULT_GAMES = 200;
export const MOST_GAMES_UNTIL_DECIDED = 20_000;
export const DEFAULT_MARGIN = 0.03;

export interface CompareOptions extends Partial<Settings>, ScenarioOption, RunOptions {
  /** An even number. With `untilDecided` it is the most to play. */
  readonly games?: number;
  /** Stops as soon as a sequential test has an answer. */
  readonly untilDecided?: boolean;
  /** For that test: the least distance of the win rate from one half that is worth finding. */
  readonly margin?: number;
  /** Values for the teams' parameters. Whoever loads the teams sets them. */
  readonly params?: ValuesByTeam<'a' | 'b'>;
  readonly onProgress?: (played: number, games: number) => void;
}

export interface Comparison extends GameSettings, Summary {
  /** The parameters that were set, if any were. */
  readonly params?: ValuesByTeam<'a' | 'b'>;
  /** Why the run ended: all its games were played, the sequential test had an answer, or it was stopped. */
  readonly stoppedBy: 'games' | 'test' | 'interrupt';
}

/** Compares two teams, and also returns the tally, which holds the games worth seeing again. */
export async function runComparison(
  a: PackedTeam,
  b: PackedTeam,
  options: CompareOptions = {},
  runner: Runner = runnerFor([a, b], options),
) {
  const settings = settleGame(options);
  const { untilDecided, margin = DEFAULT_MARGIN, signal, onProgress } = options;
  const games = options.games ?? (untilDecided ? MOST_GAMES_UNTIL_DECIDED : DEFAULT_GAMES);
  checkGames(games);
  if (!(margin > 0 && margin < 0.5)) throw new RangeError(`margin must be between 0 and 0.5, not ${margin}`);

  function* schedule(): Generator<PlannedGame> {
    for (let pair = 0; pair < games / 2; pair++) {
      const both = { ...settings, seed: pairSeed(settings.seed, pair) };
      yield { west: a, east: b, settings: both };
      yield { west: b, east: a, settings: both };
    }
  }

  let tally = new Tally();
  let asWest: GameResult | undefined;
  let verdict: Verdict | undefined;
  function count(_: unknown, results: readonly GameResult[]): boolean {
    for (const result of results) {
      if (asWest) tally.addPair(asWest, result);
      if (asWest && untilDecided) verdict = sequentialVerdict(tally.pairCounts, margin);
      if (verdict) break;
      asWest = asWest ? undefined : result;
    }
    onProgress?.(tally.summary.games, games);
    return verdict !== undefined;
  }

  const limits = settleLimits(options.limits);
  function playFromStart(): Promise<void> {
    [tally, asWest] = [new Tally(), undefined];
    return playSchedule(schedule(), runner, limits, count);
  }
  await using(runner, signal, () => repeatingAfterMismatch([a, b], playFromStart)).catch((error) => {
    if (!signal?.aborted) throw error;
  });

  const { summary } = tally;
  const unforced = summary.games === games ? 'games' : 'interrupt';
  const comparison: Comparison = {
    ...settings,
    ...paramsField({ a, b }),
    ...summary,
    // A second look by another method would add to the sequential test's chance of error.
    verdict: untilDecided ? (verdict ?? 'undecided') : summary.verdict,
    stoppedBy: verdict ? 'test' : unforced,
  };
  return { comparison, tally };
}
