import assert from 'node:assert/strict';
import { test } from 'node:test';
import { simulateGradings } from '../../../src/lab/stopping/simulate.ts';
import { settlesMark } from '../../../src/stats/stopping.ts';

const pairs = (lost, split, won) => [lost, 0, split, 0, won];

test('the fixed rule stops when no threshold lies within the interval', () => {
  const settles = (threshold) => settlesMark(pairs(10, 20, 20), [threshold]);
  assert.deepEqual([0.45, 0.5, 0.6, 0.7, 0.75].map(settles), [true, false, false, false, true]);
  assert.equal(settlesMark(pairs(0, 1, 0), []), true);
});

test('an early stop needs far more than the interval, and from 100 games on it does not', () => {
  const cases = [
    [pairs(0, 0, 12), [0.5], false],
    [pairs(0, 0, 13), [0.5], true],
    [pairs(13, 0, 0), [0, 0.5, 1], true],
    [pairs(0, 0, 13), [0.5, 0.6], false],
    [pairs(0, 22, 0), [0.25, 0.75], true],
    [pairs(6, 20, 23), [0.5], false],
    [pairs(6, 21, 23), [0.5], true],
  ];
  for (const [counts, thresholds, settles] of cases) {
    assert.equal(settlesMark(counts, thresholds, true), settles, `${counts} at ${thresholds}`);
    assert.equal(settlesMark(counts, thresholds), true);
  }
});

test('the sequential rule gives a wrong mark no more often, and plays fewer games when a team is far from a threshold', () => {
  const thresholds = [0.5];
  for (const pairsAgree of [false, true])
    for (const winRate of [0.02, 0.2, 0.35, 0.42, 0.47, 0.53, 0.58, 0.65, 0.8, 0.98]) {
      const { fixed, sequential } = simulateGradings({ winRate, thresholds, pairsAgree }, 600, 1);
      const gap = Math.abs(winRate - 0.5);
      assert.ok(sequential.wrong <= fixed.wrong, `${winRate}: ${sequential.wrong} against ${fixed.wrong}`);
      if (gap < 0.05) assert.ok(sequential.wrong > 0, 'the simulation can tell a wrong mark');
      if (gap > 0.4) assert.ok(sequential.games < fixed.games / 3);
    }
});
