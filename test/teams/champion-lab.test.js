import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { teams } from '../../dist/index.js';
import { HELD_OUT, PRACTICE } from '../../dist/lab/champion/opponents.js';
import { RANGES } from '../../dist/lab/champion/ranges.js';
import { playSeries } from '../../dist/lab/cows/series.js';
import { leagueTable } from '../../dist/lab/league.js';
import { TUNED } from '../../dist/teams/champion/tuned.js';
import { ROOT, runJson } from '../support/cli.js';

const lab = (script, ...args) =>
  spawnSync(process.execPath, [join(ROOT, 'dist/lab', script), ...args], { encoding: 'utf8' });

test('every tuned value has a range, and lies in it', () => {
  for (const tactics of Object.values(TUNED)) {
    assert.deepEqual(Object.keys(tactics), Object.keys(RANGES));
    for (const [name, { least, most }] of Object.entries(RANGES))
      assert.ok(tactics[name] >= least && tactics[name] <= most, name);
  }
});

test('each sparring team is for practice or is held out, and never both', () => {
  const files = readdirSync(join(ROOT, 'src/lab/sparring')).filter((file) => file !== 'drill.ts');
  const listed = [...Object.keys(PRACTICE), ...Object.keys(HELD_OUT)].map((id) => `${id}.ts`);
  assert.deepEqual(listed.sort(), files.sort());
});

test('the held-out teams are real opposition: under tcl each beats the Rollers', () => {
  for (const [id, team] of Object.entries(HELD_OUT)) {
    assert.equal(playSeries(team, teams.rollers, 1, { rules: 'tcl', seed: 1, points: 3 }).wins, 2, id);
  }
});

test('a sparring team loads from its file', async () => {
  const result = await runJson([
    'play',
    join(ROOT, 'src/lab/sparring/markers.ts'),
    'kickers',
    '-s',
    '1',
    '-p',
    '2',
  ]);
  assert.deepEqual([result.west.name, result.winner], ['Markers', 'west']);
});

test('the report has a row for each opponent asked for', () => {
  const { stdout, status } = lab('champion/report.js', '2', 'markers', 'cows');
  assert.deepEqual(
    [...stdout.matchAll(/^\| `(\w+)`/gm)].map(([, id]) => id),
    ['cows', 'markers'],
  );
  assert.match(stdout, /Every target is met/);
  assert.equal(status, 0);
});

test('the scripts refuse a wrong argument, and say why', () => {
  for (const [script, args, message] of [
    ['champion/report.js', ['3'], /must be even/],
    ['champion/report.js', ['2', 'nobody'], /no opponent called nobody/],
    ['table.js', ['many'], /must be even/],
    ['champion/tune.js', ['fifa'], /tcl or classic, not fifa/],
  ]) {
    const { stderr, status } = lab(script, ...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('the league table counts wins each way, and a level stalemate for neither', () => {
  const statues = { name: 'Statues', create: () => ({ act: () => 'STAY' }) };
  assert.deepEqual(leagueTable({ a: statues, b: statues, kickers: teams.kickers }, 'tcl', 2).split('\n'), [
    '| tcl | `a` | `b` | `kickers` |',
    '| --- | --- | --- | --- |',
    '| `a` | - | 0 | 0 |',
    '| `b` | 0 | - | 0 |',
    '| `kickers` | 100 | 100 | - |',
  ]);
});
