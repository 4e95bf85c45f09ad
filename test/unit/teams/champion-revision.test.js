import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { recordGame } from '../../../src/game/play.ts';
import { teams } from '../../../src/index.ts';
import { packBuiltIn } from '../../../src/pack/built-in.ts';

/** Add a line for each revision, and never change one. */
const DIGESTS = { 'champion@1': 'e128074e76464e6c' };

const VARIANTS = [{ rules: 'tcl' }, { rules: 'tcl', kickerFollows: true }, { rules: 'classic' }];

test('the champion plays as it did when its revision was last raised', () => {
  const digest = createHash('sha256');
  for (const variant of VARIANTS) {
    for (const [seed, id] of ['kickers', 'wall', 'rollers', 'cows', 'champion'].entries()) {
      const [west, east] = seed % 2 ? [teams.champion, teams[id]] : [teams[id], teams.champion];
      digest.update(recordGame({ ...variant, west, east, seed, points: 3 }, 'actions').actions);
    }
  }
  assert.equal(digest.digest('hex').slice(0, 16), DIGESTS[packBuiltIn('champion').hash]);
});
