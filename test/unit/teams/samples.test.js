import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { recordGame } from '../../../src/game/play.ts';
import { teams } from '../../../src/index.ts';
import { fixture } from '../../support/cli.js';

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
