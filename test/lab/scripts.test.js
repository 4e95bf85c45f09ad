import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { SAMPLE_TEAMS } from '../../dist/lab/cows/series.js';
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

/** The cells of each row of the tables that begins with this. */
const rowsOf = (stdout, first) =>
  stdout
    .split('\n')
    .filter((line) => line.startsWith(`| ${first} |`))
    .map((line) => line.slice(2, -2).split(' | ').slice(1));

test("the champion's report has its share from each opponent asked for, and fails on a missed target", () => {
  const { stdout, status } = lab('champion/report.js', '2', 'sparring', 'veterans');
  assert.deepEqual(
    [...stdout.matchAll(/^\| `(\w+)`/gm)].map(([, id]) => id),
    ['veterans', 'sparring'],
  );
  // One pair of games tells nothing, as the intervals show.
  assert.deepEqual(rowsOf(stdout, '`veterans`'), [['100.0% (0.0–100.0)', '73.7% (0.0–100.0)']]);
  assert.match(stdout, /Stalemates: 0\.\nMissed: veterans under classic/);
  assert.equal(status, 1);
});

test('the scripts refuse a wrong argument, and say why', () => {
  for (const [script, args, message] of [
    ['champion/report.js', ['3'], /must be even/],
    ['champion/report.js', ['2', 'nobody'], /no opponent called nobody/],
    ['cows/report.js', ['7'], /not 7/],
    ['table.js', ['many'], /must be even/],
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
    for (const id of SAMPLE_TEAMS) assert.equal(rowsOf(stdout, `\`${id}\``).length, 1, id);
    assert.deepEqual(rowsOf(stdout, '`spaniels`'), [
      ['about 60%', '60%', '100.0% (87.5%)', '100.0% (100.0%)', '100.0% (100.0%)'],
    ]);
    assert.deepEqual(rowsOf(stdout, 'tcl'), [
      ['fuzzy balls', '0.27', '80.5%', '98.0%', '1', '100.0% (100.0%)', '100.0% (100.0%)'],
      ['bare bearings', '4.89', '1.1%', '18.6%', '11', '0.0% (22.2%)', '100.0% (70.0%)'],
    ]);
    assert.deepEqual(
      rowsOf(stdout, 'classic').map(([, meanError]) => meanError),
      ['1.49', '4.52'],
    );
  });
});
