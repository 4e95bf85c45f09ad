// The difference between two versions of a team that have played the same seeds.
import { type Verdict, Z_95 } from './pairs.ts';

export interface Gain {
  /** The second version's rate less the first's, from -1 to 1. */
  readonly difference: number;
  /** 95%. */
  readonly interval: readonly [number, number];
  readonly verdict: Verdict;
}

/** An imagined seed on which each version wins all, which keeps few or uniform results from looking certain. */
const PRIOR = [1, -1];

const mean = (numbers: readonly number[]) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

/** Takes each version's rate, from 0 to 1, on each seed. */
export function gainOf(before: readonly number[], after: readonly number[]): Gain {
  const differences = after.map((rate, seed) => rate - before[seed]);
  const tempered = [...differences, ...PRIOR];
  const middle = mean(tempered);
  const reach = Z_95 * Math.sqrt(mean(tempered.map((each) => (each - middle) ** 2)) / (tempered.length - 1));
  const [low, high] = [Math.max(middle - reach, -1), Math.min(middle + reach, 1)];
  const verdict = low > 0 ? 'better' : high < 0 ? 'worse' : 'undecided';
  return { difference: mean(differences), interval: [low, high], verdict };
}
