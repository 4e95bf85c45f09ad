// Bradley-Terry ratings on the Elo scale: a gap of 400 is odds of ten to one.
import { Z_95 } from './pairs.ts';
import { dot, fitStrengths, type Meeting } from './strengths.ts';

export const MEAN_RATING = 1500;
export const ELO_PER_LOGIT = 400 / Math.LN10;
const TOLERANCE = 1e-9;

export interface Rating {
  readonly rating: number;
  /** 95%. */
  readonly interval: readonly [number, number];
}

/** From a team's lead over one of the mean rating, and the variance of that, in logits. */
export function ratingOf(lead: number, variance: number): Rating {
  const rating = MEAN_RATING + lead * ELO_PER_LOGIT;
  const reach = Z_95 * Math.sqrt(Math.max(variance, 0)) * ELO_PER_LOGIT;
  return { rating: Math.round(rating), interval: [Math.floor(rating - reach), Math.ceil(rating + reach)] };
}

/**
 * `wins[a][b]` is how many games team a won against team b, with a draw as half. An interval is of the team's
 * distance from the mean.
 */
export function rate(wins: readonly (readonly number[])[]): Rating[] {
  const meetings = wins.flatMap((row, a) =>
    row.flatMap((winsOfA, b): Meeting[] => {
      const games = winsOfA + wins[b][a];
      return a < b && games > 0 ? [{ a, b, games, winsOfA }] : [];
    }),
  );
  const strengths = new Float64Array(wins.length);
  const likelihood = fitStrengths(strengths, meetings, TOLERANCE);
  return wins.map((_, team) => {
    const lessMean = strengths.map((_, other) => Number(other === team) - 1 / wins.length);
    return ratingOf(dot(lessMean, strengths), dot(lessMean, likelihood.solve(lessMean, TOLERANCE)));
  });
}
