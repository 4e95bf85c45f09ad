// Holds the sample teams to results that were measured on ASCII Soccer 2.0.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { readTable } from '../support/tables.js';

const TOLERANCE = 0.03;
/** Each pairing plays until the standard error of its share of points is about this. */
const STANDARD_ERROR = 0.009;
const LEAST_POINTS = 200;

for (const { west, east, westPoints, eastPoints } of readTable('classic-results.tsv')) {
  test(`classic: ${west} v ${east} share the points as in ASCII Soccer 2.0`, () => {
    const expected = westPoints / (westPoints + eastPoints);
    const enough = Math.max((expected * (1 - expected)) / STANDARD_ERROR ** 2, LEAST_POINTS);
    let won = 0;
    let played = 0;
    for (let seed = 0; played < enough; seed++) {
      const result = playGame({ west: teams[west], east: teams[east], rules: 'classic', seed });
      assert.notEqual(result.ending, 'forfeit');
      won += result.west.score;
      played += result.west.score + result.east.score;
    }
    const share = won / played;
    assert.ok(Math.abs(share - expected) <= TOLERANCE, `west won ${share} of the points, not ${expected}`);
  });
}
