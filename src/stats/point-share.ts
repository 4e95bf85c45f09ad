// A team's share of the points, and whether it differs from one half. docs/compare.md has the method.
// Points in one game, and the games of one pair, depend on each other, so a whole pair is one sample.
import { type Verdict, verdictOf, Z_95 } from './pairs.ts';

/** Sums over pairs of games, in each of which the team scored `own` points and its opponent `other`. */
export interface PointSums {
  readonly pairs: number;
  readonly own: number;
  readonly other: number;
  readonly ownSquared: number;
  readonly otherSquared: number;
  readonly ownTimesOther: number;
  /** The lead in points times the lead in games won. */
  readonly leadTimesWins: number;
}

export const NO_POINTS: PointSums = {
  pairs: 0,
  own: 0,
  other: 0,
  ownSquared: 0,
  otherSquared: 0,
  ownTimesOther: 0,
  leadTimesWins: 0,
};

/** `leadInWins` is the pair's wins less its losses. */
export function withPair(sums: PointSums, own: number, other: number, leadInWins: number): PointSums {
  return {
    pairs: sums.pairs + 1,
    own: sums.own + own,
    other: sums.other + other,
    ownSquared: sums.ownSquared + own * own,
    otherSquared: sums.otherSquared + other * other,
    ownTimesOther: sums.ownTimesOther + own * other,
    leadTimesWins: sums.leadTimesWins + (own - other) * leadInWins,
  };
}

export interface PointShare {
  /** A forfeit counts as a game lost to nil. With no points it is one half. */
  readonly pointShare: number;
  /** 95%, with a pair of games as one sample. */
  readonly pointShareInterval: readonly [number, number];
  /** `better` or `worse` exactly when that interval leaves out one half. */
  readonly verdict: Verdict;
}

/** The points needed to win, up to which the imagined pair is a whole one. */
const USUAL_POINTS = 7;
const HALVINGS = 30;

/**
 * The lead in an imagined pair that was lost to nil, which keeps few or uniform results from looking certain.
 * Chance leads grow only with the root of a game's length, and in long games so does this.
 */
const imaginedLead = (points: number) => 2 * Math.sqrt(points * Math.min(points, USUAL_POINTS));

function swapped(sums: PointSums): PointSums {
  const { own, other, ownSquared, otherSquared } = sums;
  return { ...sums, own: other, other: own, ownSquared: otherSquared, otherSquared: ownSquared };
}

/** The sum of the squares of each pair's points above `share`. */
const squaresAbout = ({ ownSquared, otherSquared, ownTimesOther }: PointSums, share: number) =>
  (1 - share) ** 2 * ownSquared - 2 * share * (1 - share) * ownTimesOther + share ** 2 * otherSquared;

/** Half the step in which the total moves: one point, or more as games and pairs go to one team whole. */
function halfStep(sums: PointSums, points: number): number {
  const { pairs, own, other } = sums;
  if (pairs === 0) return 0;
  const variance = squaresAbout(sums, 0.5) / pairs - ((own - other) / (2 * pairs)) ** 2;
  return Math.max(0.5, variance / points);
}

/** By how many standard errors the team's points lie above `share`. */
function errorsAbove(sums: PointSums, points: number, share: number): number {
  const excess = sums.own - share * (sums.own + sums.other) - halfStep(sums, points);
  return excess / Math.sqrt(squaresAbout(sums, share) + (share * imaginedLead(points)) ** 2);
}

/** The greatest share that the points lie more than `reach` standard errors above. */
function lowerBound(sums: PointSums, points: number, reach: number): number {
  let [low, high] = [0, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (errorsAbove(sums, points, middle) > reach) low = middle;
    else high = middle;
  }
  return low;
}

/** For games to `points`. `reach` is in standard errors. */
export function pointShareOf(sums: PointSums, points: number, reach = Z_95): PointShare {
  const scored = sums.own + sums.other;
  const [low, high] = [lowerBound(sums, points, reach), 1 - lowerBound(swapped(sums), points, reach)];
  return {
    pointShare: scored === 0 ? 0.5 : sums.own / scored,
    pointShareInterval: [low, high],
    verdict: verdictOf([low, high]),
  };
}

/** About how many pairs would give a verdict, if they went as these have. Undefined if more than `mostPairs`. */
export function pairsToSettle(sums: PointSums, points: number, mostPairs: number): number | undefined {
  for (let pairs = sums.pairs + 1; sums.pairs > 0 && pairs <= mostPairs; pairs = Math.ceil(pairs * 1.1)) {
    const scaled = { ...sums };
    for (const name of Object.keys(sums) as (keyof PointSums)[]) scaled[name] *= pairs / sums.pairs;
    if (pointShareOf(scaled, points).verdict !== 'undecided') return pairs;
  }
  return undefined;
}

/** In each direction, the sequential test may wrongly find a difference this often, and miss the margin this often. */
const ALPHA = 0.025;
const BETA = 0.05;
const RULED_OUT = Math.log(BETA / (1 - ALPHA));
/** `ALPHA` is shared between the margin and two larger differences, in standard deviations, which end a one-sided run early. */
const SHARE_FOR_MARGIN = 0.96;
const LARGER = [
  { difference: 0.3, share: 0.02 },
  { difference: 0.8, share: 0.02 },
];
/** In fewer games the sequential test may not decide even a clean sweep, so a shorter run is a fixed one. */
export const FEWEST_GAMES_UNTIL_DECIDED = 40;

/** The gap in points that goes with a win rate of one half plus `margin`, in standard deviations of a pair. */
function differenceAt(sums: PointSums, points: number, margin: number): number {
  const lead = imaginedLead(points);
  const deviation = Math.sqrt((4 * squaresAbout(sums, 0.5) + lead ** 2) / sums.pairs);
  // With two imagined pairs, each won or lost twice. A lead of one win is a quarter of a pair's win rate.
  const covariance = (Math.max(sums.leadTimesWins, 0) + 4 * lead) / (4 * sums.pairs);
  return (margin * deviation) / covariance;
}

/** The standard errors at which the log likelihood ratio of `difference` against none is `logRatio`. */
function errorsFor(logRatio: number, difference: number, pairs: number): number {
  const expected = difference * Math.sqrt(pairs);
  return logRatio / expected + expected / 2;
}

/** The `reach` of an interval that holds wherever a sequential test with this margin stops. */
export function sequentialReach(sums: PointSums, points: number, margin: number): number {
  if (sums.pairs === 0) return Number.POSITIVE_INFINITY;
  const tests = [{ difference: differenceAt(sums, points, margin), share: SHARE_FOR_MARGIN }, ...LARGER];
  return Math.min(
    ...tests.map(({ difference, share }) =>
      errorsFor(Math.log((1 - BETA) / (ALPHA * share)), difference, sums.pairs),
    ),
  );
}

/** Whether the sequential test has found a difference, or has ruled out one as large as the margin. */
export function hasSequentialAnswer(sums: PointSums, points: number, margin: number): boolean {
  const errors = errorsAbove(sums.own >= sums.other ? sums : swapped(sums), points, 0.5);
  const isFound = errors > sequentialReach(sums, points, margin);
  return isFound || errors <= errorsFor(RULED_OUT, differenceAt(sums, points, margin), sums.pairs);
}
