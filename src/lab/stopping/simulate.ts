// Grades imagined teams of known strength under both stopping rules, on the same games.
import { Chance } from '../../game/chance.ts';
import {
  checkpointsUpTo,
  FEWEST_SEQUENTIAL_GAMES,
  MOST_GAMES_FACTOR,
  settlesMark,
  USUAL_GAMES,
} from '../../stats/stopping.ts';

const STEPS = 1_000_000;
const RULES = {
  fixed: checkpointsUpTo(USUAL_GAMES, USUAL_GAMES * MOST_GAMES_FACTOR.fixed),
  sequential: checkpointsUpTo(FEWEST_SEQUENTIAL_GAMES, USUAL_GAMES * MOST_GAMES_FACTOR.sequential, true),
};

export interface ImaginedTeam {
  readonly winRate: number;
  readonly thresholds: readonly number[];
  /** Whether a pair's second game always goes as its first, which is the worst case. */
  readonly pairsAgree: boolean;
}

/** For each rule, how many of the gradings gave a wrong mark, and how many games they played. */
export function simulateGradings(
  { winRate, thresholds, pairsAgree }: ImaginedTeam,
  gradings: number,
  seed: number,
) {
  const chance = Chance.fromSeed(seed);
  const markAt = (rate: number) => thresholds.filter((threshold) => rate >= threshold).length;
  const playGame = () => Number(chance.below(STEPS) < winRate * STEPS);
  const totals = { fixed: { wrong: 0, games: 0 }, sequential: { wrong: 0, games: 0 } };
  for (let grading = 0; grading < gradings; grading++) {
    const counts = [0, 0, 0, 0, 0];
    let open = ['fixed', 'sequential'] as (keyof typeof RULES)[];
    let [games, wins] = [0, 0];
    for (const checkpoint of RULES.sequential) {
      for (; open.length > 0 && games < checkpoint; games += 2) {
        const won = pairsAgree ? 2 * playGame() : playGame() + playGame();
        counts[2 * won]++;
        wins += won;
      }
      open = open.filter((rule) => {
        if (!RULES[rule].includes(games)) return true;
        const isLast = games === RULES[rule].at(-1);
        if (!isLast && !settlesMark(counts, thresholds, rule === 'sequential')) return true;
        totals[rule].wrong += Number(markAt(wins / games) !== markAt(winRate));
        totals[rule].games += games;
        return false;
      });
    }
  }
  return totals;
}
