import { type Settings, settle } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import { checkGames, type Job, pairOf } from '../judge/job.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { pairSeed, sequentialVerdict, type Verdict } from '../stats/pairs.ts';
import { type Summary, Tally } from '../stats/tally.ts';
import { type PoolOptions, playAll } from './pool.ts';

export const DEFAULT_GAMES = 200;
export const MOST_GAMES_UNTIL_DECIDED = 20_000;
export const DEFAULT_MARGIN = 0.03;

export interface CompareOptions extends Partial<Settings>, PoolOptions {
  /** An even number. With `untilDecided` it is the most to play. */
  readonly games?: number;
  /** Stops as soon as a sequential test has an answer. */
  readonly untilDecided?: boolean;
  /** For that test: the least distance of the win rate from one half that is worth finding. */
  readonly margin?: number;
  readonly onProgress?: (played: number, games: number) => void;
}

export interface Comparison extends Settings, Summary {
  /** Why the run ended: all its games were played, the sequential test had an answer, or it was stopped. */
  readonly stoppedBy: 'games' | 'test' | 'interrupt';
}

/** Compares two teams, and also returns the tally, which holds the games worth seeing again. */
export async function runComparison(a: PackedTeam, b: PackedTeam, options: CompareOptions = {}) {
  const settings = settle(options);
  const { untilDecided, margin = DEFAULT_MARGIN, signal, onProgress } = options;
  const games = options.games ?? (untilDecided ? MOST_GAMES_UNTIL_DECIDED : DEFAULT_GAMES);
  checkGames(games);
  if (!(margin > 0 && margin < 0.5)) throw new RangeError(`margin must be between 0 and 0.5, not ${margin}`);

  function* jobs(): Generator<{ job: Job; index: number }> {
    for (let pair = 0; pair < games / 2; pair++) {
      const both = pairOf(a.hash, b.hash, { ...settings, seed: pairSeed(settings.seed, pair) });
      yield* both.map((job, leg) => ({ job, index: 2 * pair + leg }));
    }
  }

  // Pairs are counted in order, so that the answer does not depend on which core was quicker.
  // Results wait here by their distance from the next to count. A Map's spent tables would keep them alive.
  const early: (GameResult | undefined)[] = [];
  const tally = new Tally();
  const decided = new AbortController();
  let counted = 0;
  let verdict: Verdict | undefined;
  function count(batch: readonly { index: number }[], results: readonly GameResult[]): void {
    for (const [at, { index }] of batch.entries()) early[index - counted] = results[at];
    while (!verdict) {
      const [asWest, asEast] = early;
      if (!asWest || !asEast) break;
      tally.addPair(asWest, asEast);
      early.splice(0, 2);
      counted += 2;
      if (untilDecided) verdict = sequentialVerdict(tally.pairCounts, margin);
    }
    onProgress?.(counted, games);
    if (verdict) decided.abort();
  }

  const stop = signal ? AbortSignal.any([signal, decided.signal]) : decided.signal;
  await playAll([a, b], jobs(), count, { ...options, signal: stop });

  const { summary } = tally;
  const unforced = counted === games ? 'games' : 'interrupt';
  const comparison: Comparison = {
    ...settings,
    ...summary,
    // A second look by another method would add to the sequential test's chance of error.
    verdict: untilDecided ? (verdict ?? 'undecided') : summary.verdict,
    stoppedBy: verdict ? 'test' : unforced,
  };
  return { comparison, tally };
}
