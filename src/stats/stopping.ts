// When a grading has played enough games to say which thresholds a win rate reaches. docs/rubrics.md has the figures.
import { type PairCounts, winRateInterval } from './pairs.ts';

/** From here on the sequential rule looks at the same totals as the fixed one, and by the same test. */
export const USUAL_GAMES = 100;
/** The fewest that can give `EARLY_ODDS` against a threshold of 50%. */
export const FEWEST_SEQUENTIAL_GAMES = 26;
/**
 * Unless a rubric says otherwise, the most games are this many times the usual number. The sequential rule's
 * further games put right more marks than its early stops get wrong.
 */
export const MOST_GAMES_FACTOR = { fixed: 8, sequential: 10 } as const;
const EARLY_GROWTH = 1.25;
const EARLY_ODDS = 8000;
const STAKES = [0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1];

/** The totals of games after which a result is looked at. */
export function checkpointsUpTo(first: number, most: number, sequential = false): number[] {
  const checkpoints = [first];
  for (let games = first; games < most; checkpoints.push(games)) {
    const early = Math.min(2 * Math.ceil((games * EARLY_GROWTH) / 2), USUAL_GAMES);
    games = Math.min(sequential && games < USUAL_GAMES ? early : 2 * games, most);
  }
  return checkpoints;
}

/** Whether the ends of the win rate's interval lie on different sides of a threshold. */
export function isTooClose(counts: PairCounts, thresholds: readonly number[]): boolean {
  const [low, high] = winRateInterval(counts);
  return thresholds.some((threshold) => low < threshold && threshold <= high);
}

/**
 * The empirical likelihood ratio against a true win rate of `threshold`: the most that a bet of one share of a
 * purse on each pair, at odds that are fair for that rate, would have multiplied the purse. Unlike the interval,
 * it is sound for a few pairs that all went one way, however alike the two games of a pair are.
 */
function oddsAgainst(counts: PairCounts, threshold: number): number {
  const lead = counts.reduce((sum, count, quarters) => sum + count * (quarters / 4 - threshold), 0);
  // The worst pair for the bet loses the whole stake.
  const worst = lead >= 0 ? threshold : threshold - 1;
  if (worst === 0) return Number.POSITIVE_INFINITY;
  const purseAt = (stake: number) =>
    counts.reduce((purse, count, quarters) => {
      return count === 0 ? purse : purse + count * Math.log1p((stake * (quarters / 4 - threshold)) / worst);
    }, 0);
  return Math.exp(Math.max(...STAKES.map(purseAt)));
}

/** Whether the games may stop at this checkpoint. */
export function settlesMark(counts: PairCounts, thresholds: readonly number[], sequential = false): boolean {
  if (isTooClose(counts, thresholds)) return false;
  const games = 2 * counts.reduce((sum, count) => sum + count, 0);
  const isEarly = sequential && games < USUAL_GAMES;
  return !isEarly || thresholds.every((threshold) => oddsAgainst(counts, threshold) >= EARLY_ODDS);
}
