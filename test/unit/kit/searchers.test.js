import assert from 'node:assert/strict';
import { test } from 'node:test';
import searchers from '../../../examples/searchers.ts';
import { playGame, teams } from '../../../src/index.ts';
import { drill } from '../../../src/kit/index.ts';
import { VARIANTS } from './support.js';

test('the example that searches beats kickers from either side', () => {
  for (const variant of VARIANTS) {
    const options = { ...variant, seed: 1000, points: 3 };
    assert.equal(playGame({ ...options, west: searchers, east: teams.kickers }).winner, 'west');
    assert.equal(playGame({ ...options, west: teams.kickers, east: searchers }).winner, 'east');
  }
});

test('it scores when it can', () => {
  assert.equal(drill(searchers, 'o1', { at: { x: 8, y: 10 } }).play(8).goal, 'for');
});
