// Divides a run's games among its stages. A trial is one pair of games against each opponent.
import { ParamError } from '../game/params.ts';

export const DEFAULT_TUNING_GAMES = 2000;
const MAX_TUNING_GAMES = 1_000_000;
const LEAST_TRIALS = 4;
/** Of the test's two halves, before and after. More games would hardly narrow an interval. */
const TEST = { share: 1 / 8, mostGames: 4000 };
const FINAL = { share: 1 / 4, mostTrials: 4000, mostRounds: 3 };
/** A generation has about this many candidates for each generation that there is. */
const CANDIDATES_PER_GENERATIONS = 5;
const MOST_GENERATIONS = 50;

export type Budget = Readonly<ReturnType<typeof budgetFor>>;

export function budgetFor(games: number, opponents: number) {
  const gamesPerTrial = 2 * opponents;
  const trials = Math.floor(games / gamesPerTrial);
  if (trials < LEAST_TRIALS || games > MAX_TUNING_GAMES) {
    const least = LEAST_TRIALS * gamesPerTrial;
    throw new ParamError(
      `games must be from ${least} to ${MAX_TUNING_GAMES} for these opponents, not ${games}`,
    );
  }
  const testTrials = Math.ceil(Math.min(trials * TEST.share, TEST.mostGames / gamesPerTrial));
  const finalTrials = Math.floor(Math.min(trials * FINAL.share, FINAL.mostTrials));
  let finalRounds = FINAL.mostRounds;
  while (finalRounds * 2 ** finalRounds > finalTrials) finalRounds--;
  const trialsPerRound =
    finalRounds && Math.floor(finalTrials / finalRounds / 2 ** finalRounds) * 2 ** finalRounds;

  const otherTrials = 2 * testTrials + finalRounds * trialsPerRound;
  const searchTrials = trials - otherTrials;
  const generations = Math.min(
    Math.ceil(Math.sqrt(searchTrials / CANDIDATES_PER_GENERATIONS) - 1) || 1,
    MOST_GENERATIONS,
  );
  const candidates = Math.floor(searchTrials / (generations + 1));
  const firstCandidates = searchTrials - (generations - 1) * candidates;
  return {
    generations,
    /** Each plays one trial. The first generation has more, since it has all the ranges to cover. */
    firstCandidates,
    candidates,
    /** Each round of the final halves the finalists, and shares these trials among them. */
    finalRounds,
    trialsPerRound,
    /** For the starting values, and as many for the best. */
    testTrials,
    /** The most games that all this takes. */
    games: trials * gamesPerTrial,
  };
}
