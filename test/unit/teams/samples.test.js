import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { recordGame } from '../../../src/game/play.ts';
import { playGame, teams } from '../../../src/index.ts';
import { fixture } from '../../support/cli.js';
import { readTable } from '../../support/tables.js';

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

// A failure here means that a seed no longer gives the game it gave. Mend the code, never the fixture.
for (const { actions, ...pinned } of JSON.parse(readFileSync(fixture('formats/seeded-games.json'), 'utf8'))) {
  const { west, east, rules, kickerFollows, seed } = pinned;
  test(`seed ${seed} still gives the same game of ${west} v ${east} under ${rules}`, () => {
    const options = { west: teams[west], east: teams[east], rules, kickerFollows, seed };
    const { result, actions: played } = recordGame(options, 'actions');
    assert.deepEqual([result.west.score, result.east.score, result.ticks], [...pinned.score, pinned.ticks]);
    assert.equal(createHash('sha256').update(played).digest('hex').slice(0, 16), actions);
  });
}
