import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { ROOT, run, runJson, scratch } from '../support/cli.js';

const [, CORNER] = /```json(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/scenarios.md'), 'utf8'));

test("plays the manual's scenario as Windows saves it, from a file team, and replays it", async (t) => {
  const cwd = scratch(t, { 'corner é.json': `\uFEFF${CORNER.replaceAll('\n', '\r\n')}` });
  const kickers = join(ROOT, 'src/teams/kickers.ts');
  const flags = ['--scenario', 'corner é.json', '-s', 4, '--save', 'game.json'];
  const played = await runJson(['play', kickers, 'wall', ...flags], { cwd });
  const scenario = { ...JSON.parse(CORNER), name: 'corner é.json' };
  assert.deepEqual(played, playGame({ west: teams.kickers, east: teams.wall, seed: 4, scenario }));
  assert.deepEqual([played.ending, played.ticks], ['tick-limit', 800]);
  assert.deepEqual(await runJson(['replay', 'game.json'], { cwd }), played);
});

test('compares within a scenario, where each team has both parts', async () => {
  const flags = ['--scenario', 'empty-goal', '--games', 10, '-p', 1, '-s', 1];
  const { scenario, pointsFor, pointsAgainst } = await runJson(['compare', 'kickers', 'kickers', ...flags]);
  assert.deepEqual([scenario.name, pointsFor, pointsAgainst], ['empty-goal', 5, 5]);
});

test("a file's scenario keeps its own name, and a command gives the file", async (t) => {
  const cwd = scratch(t, { 'drill.json': '{"name": "Corner drill", "tickLimit": 3000}' });
  const flags = ['--scenario', 'drill.json', '--games', 2, '-p', 1, '-s', 1];
  const { stdout } = await run(['compare', 'random', 'kickers', ...flags], { cwd });
  assert.match(stdout, /scenario Corner drill.*gridsoccer play .* --scenario drill\.json/s);
});

test('names what is wrong with a scenario', async (t) => {
  const cwd = scratch(t, { 'cut.json': '{"ball":', 'typo.json': '{"tick_limit": 5}' });
  for (const [given, message] of [
    ['keepr', /no file, and not one of empty-goal, keeper/],
    ['cut.json', /not JSON/],
    ['typo.json', /no field "tick_limit". It takes .*tickLimit/],
  ]) {
    const { status, stderr } = await run(['play', '--scenario', given], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
