import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../../../src/game/chance.ts';
import {
  EQUAL_TEAMS,
  independentPoints,
  simulateFixed,
  simulateSequential,
} from '../../../src/lab/verdicts/simulate.ts';
import {
  hasSequentialAnswer,
  NO_POINTS,
  pointShareOf,
  sequentialReach,
  withPair,
} from '../../../src/stats/point-share.ts';
import { Tally } from '../../../src/stats/tally.ts';
import { describeShareInterval } from '../../../src/terminal/wording.ts';

/** Each game is the team's points, its opponent's, and who forfeited if either did. */
function summaryOf(games, points = 7) {
  function resultOf([own, other, forfeiter], side, otherSide) {
    const sides = { own: side, other: otherSide };
    const winner = forfeiter
      ? forfeiter === 'own'
        ? otherSide
        : side
      : own === other
        ? null
        : own > other
          ? side
          : otherSide;
    const fault = forfeiter && { side: sides[forfeiter] };
    return { points, [side]: { score: own }, [otherSide]: { score: other }, winner, fault, ticks: 1 };
  }
  const tally = new Tally();
  for (let game = 0; game < games.length; game += 2)
    tally.addPair(resultOf(games[game], 'west', 'east'), resultOf(games[game + 1], 'east', 'west'));
  return tally.summary;
}
const times = (count, game) => Array(count).fill(game);

for (const [how, match] of Object.entries(EQUAL_TEAMS))
  test(`equal teams are called different 5% of the time at most, within the simulation's error: ${how}`, () => {
    const runs = [...simulateFixed(match, [8, 12, 60], 400, 1), simulateSequential(match, 0.15, 400, 2)];
    for (const { byPoints } of runs)
      assert.ok(byPoints.better + byPoints.worse <= 0.065, JSON.stringify(byPoints));
  });

test('the interval holds an uneven share about 95% of the time', () => {
  for (const chance of [0.3, 0.6, 0.95]) {
    const [{ held }] = simulateFixed(independentPoints(7, chance), [100], 600, 3, chance);
    assert.ok(held >= 0.935 && (held < 0.99 || chance > 0.9), `${held} at ${chance}`);
  }
});

test('a small difference is found, in at most 85% of the games that the wins alone need', () => {
  const { byPoints, byWins } = simulateSequential(independentPoints(7, 0.517), 0.03, 600, 4);
  assert.ok(
    byPoints.better > 0.93 && byPoints.games <= 0.85 * byWins.games,
    JSON.stringify([byPoints, byWins]),
  );
  assert.ok(simulateSequential(independentPoints(1, 0.4), 0.1, 500, 5).byPoints.worse > 0.93);
});

test('ten games won 70-4 are decided, wherever the four points fell, and eight won to nil are not', () => {
  for (const conceded of [
    [4, 0, 0, 0],
    [1, 1, 1, 1],
    [2, 0, 2, 0],
  ]) {
    const games = [...conceded.map((points) => [7, points]), ...times(6, [7, 0])];
    assert.deepEqual([summaryOf(games).verdict, summaryOf(games).pointShare], ['better', 70 / 74]);
    assert.equal(summaryOf(games.map((game) => game.toReversed())).verdict, 'worse');
  }
  assert.equal(summaryOf(times(8, [7, 0])).verdict, 'undecided');
});

test('a forfeit is a game lost to nil, whatever its score was', () => {
  const { pointShare, pointsFor, verdict } = summaryOf(times(20, [6, 0, 'own']));
  assert.deepEqual([pointShare, pointsFor, verdict], [0, 120, 'worse']);
  assert.equal(
    summaryOf([
      [0, 0, 'other'],
      [3, 7],
    ]).pointShare,
    10 / 17,
  );
});

test('a stalemate counts the points that were scored, and with none nothing is known', () => {
  assert.equal(summaryOf(times(60, [1, 0])).verdict, 'better');
  for (const games of [[], times(200, [0, 0])]) {
    const { pointShare, pointShareInterval, verdict } = summaryOf(games);
    assert.deepEqual([pointShare, pointShareInterval, verdict], [0.5, [0, 1], 'undecided']);
  }
  assert.ok(hasSequentialAnswer({ ...NO_POINTS, pairs: 100 }, 7, 0.03));
});

test('the interval holds the share, and leaves out one half exactly when the sequential test finds a difference', () => {
  const random = seededRandom(6);
  for (const { points, playPair } of [...Object.values(EQUAL_TEAMS), independentPoints(7, 0.6)]) {
    let sums = NO_POINTS;
    while (sums.pairs < 100) {
      const [[a, b], [c, d]] = playPair(random);
      sums = withPair(sums, a + c, b + d, Math.sign(a - b) + Math.sign(c - d));
      const {
        pointShare,
        pointShareInterval: [low, high],
        verdict,
      } = pointShareOf(sums, points, sequentialReach(sums, points, 0.03));
      assert.ok(low >= 0 && low <= pointShare && pointShare <= high && high <= 1);
      if (sums.pairs < 40) assert.equal(hasSequentialAnswer(sums, points, 0.03), verdict !== 'undecided');
    }
  }
});

test('an end of the interval is never rounded to 50%', () => {
  assert.equal(describeShareInterval([0.50004, 0.6]), '50.004% to 60.0%');
  assert.equal(describeShareInterval([0.4, 0.497], 0), '40% to 49.7%');
  assert.equal(describeShareInterval([0.5, 1]), '50.0% to 100.0%');
});
