import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BUILT_IN_IDS } from '../../dist/pack/built-in.js';
import { fixture, run, runJson, scratch } from '../support/cli.js';
import { student } from '../support/tournament.js';

/** A folder in which every built-in id is also a team of the user's. */
const crowded = (t) =>
  scratch(t, Object.fromEntries(BUILT_IN_IDS.map((id) => [`${id}/index.ts`, student('Mine')])));
const BRIEF = ['--games', 2, '-p', 1, '-s', 1, '--jobs', 1];

test('every command stops at a name that is both, and gives the two spellings', async (t) => {
  const cwd = crowded(t);
  for (const command of [
    'play wall ./cows',
    'check wall',
    'compare ./cows wall',
    'analyze ./cows wall',
    'tune ./cows --against wall',
    'grade ./cows --against wall --out results',
    'studio wall',
  ]) {
    const { status, stderr } = await run(command.split(' '), { cwd });
    assert.deepEqual([status, /builtin:wall .* \.\/wall /.test(stderr)], [2, true], `${command}: ${stderr}`);
  }
});

test('defaults and printed commands mean the built-in teams', async (t) => {
  const cwd = crowded(t);
  copyFileSync(fixture('bad-teams/throws.js'), join(cwd, 'throws.js'));
  const { west, east } = await runJson(['play', '-p', 1], { cwd });
  assert.deepEqual([west.name, east.name], ['Dynamic Rollers', 'Interrupting Cows']);
  for (const command of [
    ['check', 'throws.js'],
    ['analyze', './wall', 'builtin:kickers', ...BRIEF, '--games', 20],
    ['grade', './wall', '--against', 'builtin:cows', '--out', 'results', ...BRIEF],
  ]) {
    const { stdout, stderr } = await run(command, { cwd });
    const printed = [...stdout.matchAll(/gridsoccer (?:play|compare|analyze|studio) (\S+) (\S+)/g)];
    assert.ok(printed.length > 0, stdout + stderr);
    for (const [line, ...teams] of printed)
      assert.ok(!teams.some((team) => BUILT_IN_IDS.includes(team)), line);
  }
});

test('builtin: changes no result, id or seed', async (t) => {
  const gauntlet = (cwd, prefix) =>
    runJson(['compare', ...['wall', 'kickers', 'random'].map((id) => prefix + id), ...BRIEF], { cwd });
  assert.deepEqual(await gauntlet(crowded(t), 'builtin:'), await gauntlet(scratch(t), ''));
});
