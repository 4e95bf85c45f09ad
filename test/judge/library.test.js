import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { Game, playGame, teams } from '../../dist/index.js';
import { compare, judgeGame, tournament } from '../../dist/node.js';
import { ROOT, scratch } from '../support/cli.js';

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

test('an unknown option is named once, and changes nothing', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const options = { west: teams.wall, east: teams.kickers, seed: 1 };
  for (const _again of [1, 2]) assert.deepEqual(playGame({ ...options, point: 1 }), playGame(options));
  new Game({ sead: 1 }).clone();
  await judgeGame({ west: 'wall', east: 'wall', points: 1, limits: { turnms: 5 } });
  await compare('wall', 'wall', { games: 2, points: 1, job: 1 });
  assert.deepEqual(
    warn.mock.calls.map(({ arguments: [text] }) =>
      /^gridsoccer: (.*) ignores the option "(\w+)"/.exec(text).slice(1),
    ),
    [
      ['playGame', 'point'],
      ['Game', 'sead'],
      ["judgeGame's limits", 'turnms'],
      ['compare', 'job'],
    ],
  );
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
