// Compares imagined teams of known strength, by their points and by their wins alone, on the same games.
import { seededRandom } from '../../game/chance.ts';
import { type Verdict, verdictOf, winRateInterval } from '../../stats/pairs.ts';
import {
  hasSequentialAnswer,
  NO_POINTS,
  pointShareOf,
  sequentialReach,
  withPair,
} from '../../stats/point-share.ts';
import { sequentialVerdictByWins } from './wins-alone.ts';

type Random = () => number;
type Score = readonly [own: number, other: number];

export interface ImaginedMatch {
  readonly points: number;
  playPair(random: Random): readonly [Score, Score];
}

/** Each point is won with this chance, unless the game ends first as a stalemate. */
function playGame(random: Random, points: number, chance: number, stalemate = 0): Score {
  let [own, other] = [0, 0];
  while (own < points && other < points && !(stalemate && random() < stalemate))
    if (random() < chance) own++;
    else other++;
  return [own, other];
}

const eachGame = (points: number, play: (random: Random) => Score): ImaginedMatch => ({
  points,
  playPair: (random) => [play(random), play(random)],
});

/** The seed gives both games their chances of a point. */
const eachPair = (points: number, chances: (random: Random) => readonly number[]): ImaginedMatch => ({
  points,
  playPair(random) {
    const [first, second = first] = chances(random);
    return [playGame(random, points, first), playGame(random, points, second)];
  },
});

export const independentPoints = (points: number, chance: number) => eachPair(points, () => [chance]);
const toss = (random: Random) => Number(random() < 0.5);

/** Ways in which two teams may each expect half the points. */
export const EQUAL_TEAMS: Readonly<Record<string, ImaginedMatch>> = {
  'independent points': independentPoints(7, 0.5),
  'one point': independentPoints(1, 0.5),
  'one point, and the seed decides both games': eachPair(1, (random) => [toss(random)]),
  'thirty points': independentPoints(30, 0.5),
  'form varies by game': eachPair(7, (random) => [random(), random()]),
  'form varies by seed': eachPair(7, (random) => [random()]),
  'every game is won to nil': eachPair(7, (random) => [toss(random), toss(random)]),
  'the seed decides every point': eachPair(7, (random) => [toss(random)]),
  'one side is favoured': eachPair(7, () => [0.7, 0.3]),
  'most pairs mirror each other': eachPair(7, (random) => (random() < 0.9 ? [1, 0] : [0.5])),
  'many stalemates': eachGame(7, (random) => playGame(random, 7, 0.5, 0.4)),
  'narrow wins and a few forfeits': eachGame(7, (random) => (random() < 7 / 9 ? [7, 5] : [0, 7])),
};

class ImaginedRun {
  sums = NO_POINTS;
  readonly counts = [0, 0, 0, 0, 0];

  add([first, second]: readonly [Score, Score]): void {
    const leadInWins = Math.sign(first[0] - first[1]) + Math.sign(second[0] - second[1]);
    this.sums = withPair(this.sums, first[0] + second[0], first[1] + second[1], leadInWins);
    this.counts[leadInWins + 2]++;
  }
}

/** The share of the runs that gave each verdict, and their mean length. */
const noRuns = () => ({ better: 0, worse: 0, undecided: 0, games: 0 });

function count(
  totals: ReturnType<typeof noRuns>,
  verdict: Verdict,
  { sums }: ImaginedRun,
  runs: number,
): true {
  totals[verdict] += 1 / runs;
  totals.games += (2 * sums.pairs) / runs;
  return true;
}

/** Runs of each of these lengths, which ascend. `held` is the share whose interval holds `trueShare`. */
export function simulateFixed(
  { points, playPair }: ImaginedMatch,
  lengths: readonly number[],
  runs: number,
  seed: number,
  trueShare = 0.5,
) {
  const random = seededRandom(seed);
  const results = lengths.map((games) => ({ games, byPoints: noRuns(), byWins: noRuns(), held: 0 }));
  for (let index = 0; index < runs; index++) {
    const run = new ImaginedRun();
    for (const result of results) {
      while (2 * run.sums.pairs < result.games) run.add(playPair(random));
      const {
        verdict,
        pointShareInterval: [low, high],
      } = pointShareOf(run.sums, points);
      count(result.byPoints, verdict, run, runs);
      count(result.byWins, verdictOf(winRateInterval(run.counts)), run, runs);
      if (low <= trueShare && trueShare <= high) result.held += 1 / runs;
    }
  }
  return results;
}

/** Runs that stop as `--until-decided` does. */
export function simulateSequential(
  { points, playPair }: ImaginedMatch,
  margin: number,
  runs: number,
  seed: number,
) {
  const random = seededRandom(seed);
  const [byPoints, byWins] = [noRuns(), noRuns()];
  for (let index = 0; index < runs; index++) {
    const run = new ImaginedRun();
    for (let [pointsDone, winsDone] = [false, false]; !pointsDone || !winsDone; ) {
      run.add(playPair(random));
      if (!pointsDone && hasSequentialAnswer(run.sums, points, margin)) {
        const { verdict } = pointShareOf(run.sums, points, sequentialReach(run.sums, points, margin));
        pointsDone = count(byPoints, verdict, run, runs);
      }
      const verdict = winsDone ? undefined : sequentialVerdictByWins(run.counts, margin);
      if (verdict) winsDone = count(byWins, verdict, run, runs);
    }
  }
  return { byPoints, byWins };
}
