import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BUILT_IN_IDS } from '../../../src/pack/built-in.ts';
import { namesBuiltIn } from '../../../src/pack/team-argument.ts';
import { scratch } from '../../support/cli.js';

const FIRST_RELEASE = 'random brutes diagonal kickers wall spaniels rollers cows champion'.split(' ');

test('with nothing of its name on disk, every id means its built-in team, and nothing else does', (t) => {
  const folder = scratch(t, Object.fromEntries(BUILT_IN_IDS.map((id) => [`${id}.ts`, ''])));
  const typed = [...BUILT_IN_IDS, './cows', 'cows.ts', 'constructor', ''];
  assert.deepEqual(
    typed.filter((team) => namesBuiltIn(team, folder)),
    BUILT_IN_IDS,
  );
});

for (const [kind, ending] of [
  ['file', ''],
  ['folder', '/main.ts'],
]) {
  test(`only the ids of the first release win over a ${kind} of their name`, (t) => {
    const folder = scratch(t, Object.fromEntries(BUILT_IN_IDS.map((id) => [id + ending, ''])));
    assert.deepEqual(
      BUILT_IN_IDS.filter((id) => namesBuiltIn(id, folder)),
      FIRST_RELEASE,
    );
  });
}
