import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { Game, playGame, teams } from '../../dist/index.js';
import { check, compare, judgeGame, tournament } from '../../dist/node.js';
import { fixture, ROOT, run, scratch } from '../support/cli.js';

const STARTER = join(ROOT, 'starters/team.ts');

test('judgeGame plays a position as playGame does, and refuses one that cannot be', async () => {
  const { west, east } = new Game().position;
  const position = {
    ball: { x: 1, y: 5 },
    west,
    east: [{ x: 2, y: 5 }, ...east.slice(1)],
    turn: { side: 'east', player: 1 },
  };
  const options = { seed: 1, points: 1, position };
  const expected = playGame({ ...options, west: teams.wall, east: teams.kickers });
  assert.equal(expected.ticks, 1);
  assert.deepEqual(
    await judgeGame({ ...options, west: 'wall', east: join(ROOT, 'src/teams/kickers.ts') }),
    expected,
  );
  await assert.rejects(
    judgeGame({ position: { ...position, ball: west[0] }, west: 'wall', east: 'wall' }),
    /both at/,
  );
});

test('an unknown option is an error', async () => {
  assert.throws(
    () => playGame({ west: teams.wall, east: teams.kickers, point: 1 }),
    /point is not an option of playGame/,
  );
  assert.throws(() => new Game({ sead: 1 }), /sead is not an option of Game/);
  await assert.rejects(
    judgeGame({ west: 'wall', east: 'wall', limits: { turnms: 5 } }),
    /Did you mean turnMs/,
  );
  await assert.rejects(compare('wall', 'wall', { job: 1 }), /job is not an option of compare/);
  await assert.rejects(compare(teams.wall, 'wall'), /a team must be a built-in team's id or a path/);
});

test('check gives what the command gives', async () => {
  const team = fixture('bad-teams/throws.js');
  const { stdout } = await run(['check', team, '--seed', 1, '--json']);
  assert.equal(JSON.stringify(await check(team, { seed: 1 })), JSON.stringify(JSON.parse(stdout)));
});

test('a printed command names a built-in team so that it works beside a file of that name', async (t) => {
  const cwd = scratch(t, { wall: '', cows: '' });
  const quick = ['--games', 2, '--points', 1, '--seed', 1];
  const { stdout } = await run(['compare', 'random', 'builtin:wall', 'kickers', ...quick], { cwd });
  assert.match(stdout, /^wall +\d.*gridsoccer play (random builtin:wall|builtin:wall random)/ms);
  assert.match((await run(['check', fixture('bad-teams/throws.js')], { cwd })).stdout, / builtin:cows /);
  assert.equal((await run(['play', '--points', 1], { cwd })).status, 0);
});

test('no call leaves a listener on its signal or on the process', async (t) => {
  const { signal } = new AbortController();
  const onProcess = () => process.eventNames().map((name) => [name, process.listenerCount(name)]);
  const before = onProcess();
  const options = { points: 1, signal };
  await judgeGame({ ...options, west: STARTER, east: 'wall' });
  await compare(STARTER, 'wall', { ...options, games: 2 });
  await tournament([STARTER, 'wall'], { ...options, games: 2, out: join(scratch(t), 'out') });
  assert.deepEqual([getEventListeners(signal, 'abort'), onProcess()], [[], before]);
});

test("importing the library changes neither zod's settings nor the process", () => {
  const program = `import * as z from 'zod/mini';
    const state = () => JSON.stringify([Object.keys(z.config()), Object.keys(globalThis), process.eventNames().map((name) => process.listenerCount(name))]);
    const before = state();
    await import('gridsoccer'); await import('gridsoccer/kit'); await import('gridsoccer/node');
    if (state() !== before) throw new Error(before + state());`;
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
});
