// What a game is worth to the search, and what the test's games say of two sets of values.
import type { GameResult } from '../game/result.ts';
import { otherSide, SIDES, type Side } from '../game/team.ts';
import type { Pair } from '../schedule/pairs.ts';
import { type Gain, gainOf } from '../stats/gain.ts';
import { type Summary, Tally } from '../stats/tally.ts';

/** Higher is better. */
type ScoreGame = (result: GameResult, side: Side) => number;

/** A game of this many ticks for each point moves its score by half as much as length ever can. */
const TYPICAL_TICKS_PER_POINT = 2000;
const WEIGHT_OF_WIN = 0.5;
const WEIGHT_OF_LENGTH = 0.05;

const winShare: ScoreGame = ({ winner }, side) => (winner === null ? 0.5 : Number(winner === side));

/** The lead as a share of the points needed, from -1 to 1. A forfeit gives all of them away. */
const leadOf: ScoreGame = (result, side) =>
  result.fault
    ? 2 * winShare(result, side) - 1
    : (result[side].score - result[otherSide(side)].score) / result.points;

/** The lead tells more than the win alone. Between equal scores, a quicker win or a slower loss is better. */
export const scoreGame: ScoreGame = (result, side) => {
  const outcome = 2 * winShare(result, side) - 1;
  const length = result.fault ? 0 : result.ticks / (result.ticks + TYPICAL_TICKS_PER_POINT * result.points);
  return leadOf(result, side) + outcome * (WEIGHT_OF_WIN - WEIGHT_OF_LENGTH * length);
};

export function meanScore(pairs: readonly Pair<GameResult>[], score: ScoreGame): number {
  const scores = pairs.flatMap((pair) => SIDES.map((side, game) => score(pair[game], side)));
  return scores.reduce((sum, each) => sum + each, 0) / scores.length;
}

/** How one set of values fared in the test. */
export type Performance = Omit<Summary, 'verdict'>;

export function performanceOf(pairs: readonly Pair<GameResult>[]): Performance {
  const tally = new Tally();
  for (const [asWest, asEast] of pairs) tally.addPair(asWest, asEast);
  const { verdict: _, ...performance } = tally.summary;
  return performance;
}

/** In the win rate, and in the lead, which can still grow when every game is won or lost. */
export function gainsBetween(
  before: readonly Pair<GameResult>[],
  after: readonly Pair<GameResult>[],
): { gain: Gain; leadGain: Gain } {
  const gainIn = (rate: ScoreGame) =>
    gainOf(
      before.map((pair) => meanScore([pair], rate)),
      after.map((pair) => meanScore([pair], rate)),
    );
  return { gain: gainIn(winShare), leadGain: gainIn((result, side) => (leadOf(result, side) + 1) / 2) };
}
