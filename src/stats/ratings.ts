// Bradley-Terry ratings on the Elo scale: a gap of 400 is odds of ten to one.
import { Z_95 } from './pairs.ts';

export const MEAN_RATING = 1500;
const ELO_PER_LOGIT = 400 / Math.LN10;
/** Each team is given this many drawn games against an imagined team of middling strength. */
const PRIOR_GAMES = 1;
const LONGEST_STEP = 1;
const SETTLED = 1e-9;

export interface Rating {
  readonly rating: number;
  /** 95%, of the team's distance from the mean. */
  readonly interval: readonly [number, number];
}

type Matrix = readonly (readonly number[])[];

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
const winChance = (lead: number) => 1 / (1 + Math.exp(-lead));

/** Gauss-Jordan. The matrix is diagonally dominant, so it needs no pivoting. */
function inverseOf(matrix: Matrix): number[][] {
  const size = matrix.length;
  const rows = matrix.map((row, index) => {
    const augmented = new Float64Array(2 * size);
    augmented.set(row);
    augmented[size + index] = 1;
    return augmented;
  });
  rows.forEach((pivotRow, pivot) => {
    const scale = pivotRow[pivot];
    // The pivot's row is zero outside these columns.
    const end = size + pivot + 1;
    for (let column = pivot; column < end; column++) pivotRow[column] /= scale;
    for (const row of rows) {
      const factor = row[pivot];
      if (row === pivotRow || factor === 0) continue;
      for (let column = pivot; column < end; column++) row[column] -= factor * pivotRow[column];
    }
  });
  return rows.map((row) => Array.from(row.subarray(size)));
}

/** The slope of the log-likelihood at these strengths, and the Fisher information. */
function likelihoodAt(strengths: readonly number[], wins: Matrix) {
  const slope = strengths.map((own) => PRIOR_GAMES * (0.5 - winChance(own)));
  const information = strengths.map((own, team) => {
    const row = strengths.map((other, opponent) => {
      const games = team === opponent ? 0 : wins[team][opponent] + wins[opponent][team];
      const chance = winChance(own - other);
      if (games > 0) slope[team] += wins[team][opponent] - games * chance;
      return -games * chance * (1 - chance);
    });
    row[team] = PRIOR_GAMES * winChance(own) * winChance(-own) - sum(row);
    return row;
  });
  return { slope, information };
}

/** `wins[a][b]` is how many games team a won against team b, with a draw as half. Fitted by Newton's method. */
export function rate(wins: Matrix): Rating[] {
  const teams = wins.length;
  let strengths = wins.map(() => 0);
  let covariance: number[][] = [];
  for (let longest = Infinity, round = 0; longest > SETTLED && round < 500; round++) {
    const { slope, information } = likelihoodAt(strengths, wins);
    covariance = inverseOf(information);
    const step = covariance.map((row) => sum(row.map((value, column) => value * slope[column])));
    longest = Math.max(...step.map(Math.abs));
    const damping = Math.min(1, LONGEST_STEP / longest);
    strengths = strengths.map((strength, team) => strength + damping * step[team]);
  }

  const mean = sum(strengths) / teams;
  const varianceOfMean = sum(covariance.map(sum)) / teams ** 2;
  return strengths.map((strength, team) => {
    const variance = covariance[team][team] - (2 * sum(covariance[team])) / teams + varianceOfMean;
    const rating = MEAN_RATING + (strength - mean) * ELO_PER_LOGIT;
    const reach = Z_95 * Math.sqrt(Math.max(variance, 0)) * ELO_PER_LOGIT;
    return { rating: Math.round(rating), interval: [Math.floor(rating - reach), Math.ceil(rating + reach)] };
  });
}
