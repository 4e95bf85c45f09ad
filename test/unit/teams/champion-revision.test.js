import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { recordGame } from '../../../src/game/play.ts';
import { teams } from '../../../src/index.ts';
import { packBuiltIn } from '../../../src/pack/built-in.ts';

/** Add a line for each revision, and never change one. */
const DIGESTS = {
  'champion@1': 'e128074e76464e6c',
  'champion@2': 'a502daaa24b2a9ed',
  'champion@3': 'f4ad77bc87af8610',
};

const VARIANTS = [{ rules: 'tcl' }, { rules: 'tcl', kickerFollows: true }, { rules: 'classic' }];

function digestOf(champion) {
  const digest = createHash('sha256');
  for (const variant of VARIANTS) {
    for (const [seed, id] of ['kickers', 'wall', 'rollers', 'cows', 'champion'].entries()) {
      const opponent = id === 'champion' ? champion : teams[id];
      const [west, east] = seed % 2 ? [champion, opponent] : [opponent, champion];
      digest.update(recordGame({ ...variant, west, east, seed, points: 3 }, 'actions').actions);
    }
  }
  return digest.digest('hex').slice(0, 16);
}

test('the champion plays as it did when its revision was last raised', () => {
  assert.equal(digestOf(teams.champion), DIGESTS[packBuiltIn('champion').hash]);
});

test('the Veterans are its first revision, move for move', () => {
  assert.equal(digestOf(teams.veterans), DIGESTS['champion@1']);
});

test('the Masters are its second revision, move for move', () => {
  assert.equal(digestOf(teams.masters), DIGESTS['champion@2']);
});
