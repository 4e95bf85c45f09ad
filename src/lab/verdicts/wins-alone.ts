// Verdicts from the games won alone: the measure against which the points are held.
import { type PairCounts, tempered, type Verdict } from '../../stats/pairs.ts';

const FOUND = Math.log(0.95 / 0.025);
const RULED_OUT = Math.log(0.05 / 0.975);

/** Two sequential probability ratio tests of the win rate. Returns nothing while more pairs are needed. */
export function sequentialVerdictByWins(counts: PairCounts, margin: number): Verdict | undefined {
  const { pairs, mean, variance } = tempered(counts);
  const logRatio = (shift: number) => (pairs * shift * (2 * (mean - 0.5) - shift)) / (2 * variance);
  const [better, worse] = [logRatio(margin), logRatio(-margin)];
  if (better >= FOUND) return 'better';
  if (worse >= FOUND) return 'worse';
  return better <= RULED_OUT && worse <= RULED_OUT ? 'undecided' : undefined;
}
