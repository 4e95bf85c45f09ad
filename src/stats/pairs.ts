// Statistics of side-swapped pairs of games. The two games of a pair share a seed, so they are one sample.
import { deriveSeed } from '../game/chance.ts';

export type Verdict = 'better' | 'worse' | 'undecided';

/** How many pairs gave a team 0, ½, 1, 1½ and 2 wins, where a draw is half a win. */
export type PairCounts = readonly number[];

export const Z_95 = 1.959964;
/** Imagined pairs won twice, and as many lost twice, which keep few or uniform results from looking certain. */
const PRIOR_PAIRS = 2;
/** Streams below this belong to the game with the run's own seed. */
const FIRST_PAIR_STREAM = 16;

/** The seed of both games of a run's pair, counted from 0. */
export function pairSeed(runSeed: number, pair: number): number {
  return deriveSeed(runSeed, FIRST_PAIR_STREAM + pair);
}

function moments(counts: PairCounts) {
  const pairs = counts.reduce((sum, count) => sum + count, 0);
  const mean = counts.reduce((sum, count, quarters) => sum + (count * quarters) / 4, 0) / pairs;
  const variance =
    counts.reduce((sum, count, quarters) => sum + count * (quarters / 4 - mean) ** 2, 0) / pairs;
  return { pairs, mean, variance };
}

export function tempered([lostBoth, ...rest]: PairCounts) {
  return moments([lostBoth + PRIOR_PAIRS, rest[0], rest[1], rest[2], rest[3] + PRIOR_PAIRS]);
}

/** The 95% interval of the win rate: Agresti and Coull's, with the variance that the pairs show. */
export function winRateInterval(counts: PairCounts): [number, number] {
  const { pairs, mean, variance } = tempered(counts);
  // The second term allows for the steps in which a rate moves.
  const reach = Z_95 * Math.sqrt(variance / pairs) + 1 / (4 * pairs);
  return [Math.max(0, mean - reach), Math.min(1, mean + reach)];
}

export function verdictOf([low, high]: readonly [number, number]): Verdict {
  if (low > 0.5) return 'better';
  return high < 0.5 ? 'worse' : 'undecided';
}
