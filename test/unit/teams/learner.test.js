import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playGame, teams } from '../../../src/index.ts';

test('the learner plays the games that it was released with, and beats the Cows under tcl', () => {
  const played = ['tcl', 'classic'].map((rules) => {
    const { west, east, ticks } = playGame({ west: teams.learner, east: teams.cows, rules, seed: 1 });
    return [west.score, east.score, ticks];
  });
  assert.deepEqual(played, [
    [7, 0, 13668],
    [0, 7, 10221],
  ]);
});
