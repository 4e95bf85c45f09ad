import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { SAMPLE_TEAMS } from '../../dist/lab/cows/series.js';
import { loadLabTeam } from '../../dist/lab/tuning.js';
import { ROOT, runJson } from '../support/cli.js';

const lab = (script, ...args) =>
  spawnSync(process.execPath, [join(ROOT, 'dist/lab', script), ...args], { encoding: 'utf8' });

test('loaded from its folder, the champion plays the same game as built in', async () => {
  for (const rules of ['tcl', 'classic']) {
    const loaded = await runJson([
      'play',
      join(ROOT, 'src/teams/champion'),
      'cows',
      '--rules',
      rules,
      '--seed',
      '4',
      '--points',
      '2',
    ]);
    const builtIn = playGame({ west: teams.champion, east: teams.cows, rules, seed: 4, points: 2 });
    assert.deepEqual([loaded.west, loaded.east, loaded.ticks], [builtIn.west, builtIn.east, builtIn.ticks]);
  }
});

test('the tuner can load a sparring team, and the Veterans with parameters', async () => {
  assert.equal((await loadLabTeam('sparring/markers')).name, 'Markers');
  assert.equal((await loadLabTeam('champion/tunable')).name, 'Veterans');
});

test('the report has a row for each opponent asked for', () => {
  const { stdout, status } = lab('champion/report.js', '2', 'practice', 'cows');
  assert.deepEqual(
    [...stdout.matchAll(/^\| `(\w+)`/gm)].map(([, id]) => id),
    ['cows', 'practice'],
  );
  assert.match(stdout, /Every target is met/);
  assert.equal(status, 0);
});

test('the scripts refuse a wrong argument, and say why', () => {
  for (const [script, args, message] of [
    ['champion/report.js', ['3'], /must be even/],
    ['champion/report.js', ['2', 'nobody'], /no opponent called nobody/],
    ['champion/rollouts.js', ['tcl', 'nobody=1'], /ID=SHARE, not nobody=1/],
    ['table.js', ['many'], /must be even/],
    ['champion/tune.js', ['fifa'], /tcl or classic, not fifa/],
  ]) {
    const { stderr, status } = lab(script, ...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

describe("the Cows' scripts", () => {
  test('the report has a row for each sample team and each vision', () => {
    const { status, stdout } = lab('cows/report.js', '2');
    assert.equal(status, 0);
    for (const id of SAMPLE_TEAMS) assert.match(stdout, new RegExp(`^\\| \`${id}\` .* 100\\.0% \\(`, 'm'));
    assert.equal(stdout.match(/\| (fuzzy balls|bare bearings) \| \d+\.\d\d \|/g).length, 4);
  });

  test('a wrong argument is named', () => {
    for (const [script, argument] of [
      ['report.js', '7'],
      ['tune.js', 'rugby'],
    ]) {
      const { status, stderr } = lab(`cows/${script}`, argument);
      assert.equal(status, 2);
      assert.match(stderr, new RegExp(`not ${argument}`));
    }
  });
});
