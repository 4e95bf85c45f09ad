import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../../../src/game/chance.ts';
import { pairSeed, verdictOf, winRateInterval } from '../../../src/stats/pairs.ts';
import { rate } from '../../../src/stats/ratings.ts';

const RUNS = 5000;
const independent = (chance) => (random) => 2 * (random() < chance) + 2 * (random() < chance);

/** Ways in which equal teams may split a pair, in quarters. */
const EQUAL = {
  'independent games': independent(0.5),
  'the seed decides both games': (random) => 4 * (random() < 0.5),
  'one side is favoured': (random) => 2 * (random() < 0.9) + 2 * (random() < 0.1),
  'many draws': (random) => Math.floor(random() * 3) + Math.floor(random() * 3),
};

function shareOfRuns(seed, holds) {
  const random = seededRandom(seed);
  return Array.from({ length: RUNS }, () => holds(random)).filter(Boolean).length / RUNS;
}

function play(pairs, pair, random) {
  const counts = [0, 0, 0, 0, 0];
  for (let played = 0; played < pairs; played++) counts[pair(random)]++;
  return counts;
}

for (const [how, pair] of Object.entries(EQUAL)) {
  test(`equal teams are called different about 5% of the time at most: ${how}`, () => {
    for (const pairs of [1, 3, 10, 25, 50, 100, 400]) {
      const wrong = shareOfRuns(
        pairs,
        (random) => verdictOf(winRateInterval(play(pairs, pair, random))) !== 'undecided',
      );
      assert.ok(wrong <= 0.06, `${wrong} with ${pairs} pairs`);
    }
  });
}

test('the interval holds the true rate about 95% of the time, and is not much wider than that takes', () => {
  for (const chance of [0.2, 0.5, 0.65, 0.97]) {
    const held = shareOfRuns(2, (random) => {
      const [low, high] = winRateInterval(play(100, independent(chance), random));
      return low <= chance && chance <= high;
    });
    assert.ok(held >= 0.94 && (held <= 0.98 || chance > 0.9), `${held} at ${chance}`);
  }
});

test('a clean sweep keeps a width, and one pair decides nothing', () => {
  const [low, high] = winRateInterval([0, 0, 0, 0, 50]);
  assert.ok(low > 0.88 && low < 0.95 && high === 1);
  assert.equal(verdictOf(winRateInterval([0, 0, 0, 0, 1])), 'undecided');
});

test('runs with neighbouring seeds share no games', () => {
  const seeds = [0, 1, 2].flatMap((run) => Array.from({ length: 1000 }, (_, pair) => pairSeed(run, pair)));
  assert.equal(new Set(seeds).size, 3000);
});

test('odds of ten to one are 400 apart, round a mean of 1500', () => {
  const [strong, weak] = rate([
    [0, 100_000],
    [10_000, 0],
  ]);
  assert.deepEqual([strong.rating, weak.rating], [1700, 1300]);
});

test('ratings stay finite for teams that never win or never lose', () => {
  const ratings = rate([
    [0, 1000, 1000],
    [0, 0, 1000],
    [0, 0, 0],
  ]);
  assert.ok(ratings.flatMap(({ rating, interval }) => [rating, ...interval]).every(Number.isFinite));
  assert.ok(ratings[0].rating > ratings[1].rating && ratings[1].rating > ratings[2].rating);
});

test("ratings' intervals hold the true strengths about 95% of the time", () => {
  const truth = [1250, 1400, 1500, 1550, 1800];
  const held = shareOfRuns(5, (random) => {
    const wins = truth.map(() => truth.map(() => 0));
    for (let a = 0; a < truth.length; a++) {
      for (let b = 0; b < a; b++) {
        for (let game = 0; game < 20; game++) {
          if (random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))) wins[a][b]++;
          else wins[b][a]++;
        }
      }
    }
    const team = Math.floor(random() * truth.length);
    const [low, high] = rate(wins)[team].interval;
    return low <= truth[team] && truth[team] <= high;
  });
  assert.ok(held > 0.93 && held < 0.975, String(held));
});
