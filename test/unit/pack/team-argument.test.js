import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BUILT_IN_IDS } from '../../../src/pack/built-in.ts';
import { idOfTyped, indexOfTeam, readTeamArgument, spellTeam } from '../../../src/pack/team-argument.ts';
import { scratch } from '../../support/cli.js';

test('with nothing of its name on disk, an id is its built-in team, and all else is a path', (t) => {
  const folder = scratch(t, Object.fromEntries(BUILT_IN_IDS.map((id) => [`${id}.ts`, ''])));
  for (const id of BUILT_IN_IDS) assert.deepEqual(readTeamArgument(id, folder), { kind: 'built-in', id });
  for (const path of ['./cows', 'cows.ts', 'constructor', './builtin:cows', ''])
    assert.deepEqual(readTeamArgument(path, folder), { kind: 'path', path });
  assert.throws(() => readTeamArgument('builtin:wal'), /no built-in team wal\. Did you mean builtin:wall\?/);
});

for (const [kind, ending] of [
  ['file', ''],
  ['folder', '/main.ts'],
]) {
  test(`an id that is also a ${kind} is refused, and each spelling says which is meant`, (t) => {
    const folder = scratch(t, Object.fromEntries(BUILT_IN_IDS.map((id) => [id + ending, ''])));
    for (const id of BUILT_IN_IDS) {
      assert.throws(() => readTeamArgument(id, folder), new RegExp(`builtin:${id} .* \\./${id} `));
      const [builtIn, path] = [
        { kind: 'built-in', id },
        { kind: 'path', path: id },
      ];
      assert.deepEqual(readTeamArgument(spellTeam(builtIn, [folder]), folder), builtIn);
      assert.deepEqual(readTeamArgument(spellTeam(path), folder), { ...path, path: `./${id}` });
      assert.equal(idOfTyped(`builtin:${id}`), id);
    }
  });
}

test('a flag may spell a team otherwise than the command did', () => {
  const typed = ['mine.ts', './wall', 'builtin:wall', 'cows'];
  assert.deepEqual(
    ['./mine.ts', './wall', 'wall', 'builtin:cows', 'kickers'].map((name) => indexOfTeam(name, typed)),
    [0, 1, 2, 3, -1],
  );
});
