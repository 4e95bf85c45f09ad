import { type GameSettings, settleGame } from '../game/game-settings.ts';
import type { Keep, Recording } from '../game/match.ts';
import type { Measure } from '../game/measures/counts.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Side } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import { settleLimits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { paramsField } from '../run/params.ts';
import { type RunOptions, runnerFor, using } from '../run/runners.ts';
import { playSchedule, type ScheduledGame } from '../run/scheduler.ts';
import {
  FEWEST_GAMES_UNTIL_DECIDED,
  hasSequentialAnswer,
  pointShareOf,
  sequentialReach,
} from '../stats/point-share.ts';
import { type Summary, Tally } from '../stats/tally.ts';
import { PairCollector, pairedGames } from './pairs.ts';

export interface ComparisonTerms extends GameSettings, RunOptions {
  /** An even number. With a `margin` it is the most to play. */
  readonly games: number;
  /** Stops as soon as a sequential test has an answer, which finds a win rate that is this far from one half. */
  readonly margin?: number;
  readonly onProgress?: (played: number, games: number) => void;
}

export interface Comparison extends GameSettings, Summary {
  /** The parameters that were set, if any were. */
  readonly params?: ValuesByTeam<'a' | 'b'>;
  /** Why the run ended: all its games were played, the sequential test had an answer, or it was stopped. */
  readonly stoppedBy: 'games' | 'test' | 'interrupt';
}

/** Asks more of a comparison's games than their results. */
export interface GameWatcher {
  readonly keep: Keep;
  measure(index: number): Measure;
  /** Is given whole pairs in order, with A's side. */
  onGame(recording: Recording, side: Side, index: number): void;
}

/** Compares two teams, and also returns the tally, which holds the games worth seeing again. */
export async function runComparison(
  a: PackedTeam,
  b: PackedTeam,
  options: ComparisonTerms,
  runner: Runner = runnerFor([a, b], options),
  watcher?: GameWatcher,
) {
  const settings = settleGame(options);
  const { points } = settings;
  const { games, signal, onProgress } = options;
  const margin = games < FEWEST_GAMES_UNTIL_DECIDED ? undefined : options.margin;

  function* schedule(): Generator<ScheduledGame> {
    for (const { west, east, seed, pair } of pairedGames(a, b, settings.seed, games))
      yield {
        west,
        east,
        settings: { ...settings, seed },
        keep: watcher?.keep,
        measure: watcher?.measure(2 * pair),
      };
  }

  const tally = new Tally();
  const pairs = new PairCollector<Recording>();
  let isAnswered = false;
  function count(_games: unknown, _results: unknown, recordings: readonly Recording[]): boolean {
    for (const [asWest, asEast] of pairs.add(recordings)) {
      watcher?.onGame(asWest, 'west', tally.games);
      watcher?.onGame(asEast, 'east', tally.games + 1);
      tally.addPair(asWest.result, asEast.result);
      if (margin) isAnswered = hasSequentialAnswer(tally.pointSums, points, margin);
      if (isAnswered) break;
    }
    onProgress?.(tally.games, games);
    return isAnswered;
  }

  const limits = settleLimits(options.limits);
  await using(runner, signal, () => playSchedule(schedule(), runner, limits, count)).catch((error) => {
    if (!signal?.aborted) throw error;
  });

  const { summary, pointSums } = tally;
  const unforced = summary.games === games ? 'games' : 'interrupt';
  const comparison: Comparison = {
    ...settings,
    ...paramsField({ a, b }),
    ...summary,
    // A run that may stop on a good streak needs a wider interval.
    ...(margin && pointShareOf(pointSums, points, sequentialReach(pointSums, points, margin))),
    stoppedBy: isAnswered ? 'test' : unforced,
  };
  return { comparison, tally };
}
