import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { run, runJson, scratch, start } from '../support/cli.js';

test('the default is rollers v cows under tcl, and the seed that it draws gives that game in the library', async () => {
  const result = await runJson(['play']);
  assert.deepEqual(result, playGame({ west: teams.rollers, east: teams.cows, seed: result.seed }));
});

test('the flags reach the game, in any order', async () => {
  const sides = { west: teams.wall, east: teams.spaniels };
  assert.deepEqual(
    await runJson(['play', '-p', 2, 'wall', '--rules', 'classic', 'spaniels', '-s', 0]),
    playGame({ ...sides, rules: 'classic', seed: 0, points: 2 }),
  );
  assert.deepEqual(
    await runJson(['play', 'wall', 'spaniels', '--seed', 2 ** 32 - 1, '--kicker-follows']),
    playGame({ ...sides, kickerFollows: true, seed: 2 ** 32 - 1 }),
  );
});

test('piped output is a plain line for each goal, and then the result', async () => {
  const { status, stdout, stderr } = await run(['play', 'kickers', 'random', '-s', 1, '-p', 2]);
  const { ticks } = playGame({ west: teams.kickers, east: teams.random, seed: 1, points: 2 });
  assert.deepEqual([status, stderr], [0, '']);
  assert.deepEqual(stdout.split('\n'), [
    'Kickers 1 - 0 Random',
    'Kickers 2 - 0 Random',
    'Final: Kickers 2 - 0 Random',
    `Kickers (west) won after ${ticks} ticks (tcl rules, first to 2, seed 1).`,
    '',
  ]);
});

test('a pipe that closes early is no error', async () => {
  const { child, finished } = start(['play', 'kickers', 'random', '-p', 50]);
  child.stdout.destroy();
  const { status, stderr } = await finished;
  assert.deepEqual([status, stderr], [0, '']);
});

const WRONG_CALLS = [
  [['play', 'rolers'], /rolers.*rollers/s],
  [['play', '--seed', '-1'], /--seed/],
  [['play', '--seed', '4294967296'], /--seed/],
  [['play', '--points', '0'], /--points/],
  [['play', '-p', '2.5'], /--points/],
  [['play', '--rules', 'fifa'], /--rules.*tcl or classic/],
  [['play', '--rules', 'classic', '--kicker-follows'], /--kicker-follows/],
  [['paly'], /play/],
];
for (const [args, reason] of WRONG_CALLS) {
  test(`${args.join(' ')} exits 2 with the cause and no stack trace`, async () => {
    const { status, stdout, stderr } = await run([...args, '--json']);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, reason);
    assert.doesNotMatch(stderr, /^\s+at /m);
  });
}

test('a replay that cannot be saved is an error that names the file', async (t) => {
  const path = join(scratch(t, { file: '' }), 'file', 'game.json');
  const { status, stderr } = await run(['play', 'kickers', 'random', '-p', 1, '--save', path]);
  assert.equal(status, 2);
  assert.ok(stderr.includes(path), stderr);
});

for (const command of ['teams', 'play', 'replay']) {
  test(`${command} --help shows examples`, async () => {
    const { status, stdout } = await run([command, '--help']);
    assert.equal(status, 0);
    assert.match(stdout, new RegExp(`Examples:\\n +gridsoccer ${command}`));
  });
}

test('with nothing shown or saved, a long game takes the memory of a short one', async () => {
  const report = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const peakAt = async (points) => {
    const env = { ...process.env, NODE_OPTIONS: `--import=${encodeURI(report)}` };
    return (
      Number((await run(['play', 'kickers', 'kickers', '-p', points, '-s', 1, '--json'], { env })).stderr) /
      1024
    );
  };
  // The long game has some 25 million ticks.
  const [short, long] = [await peakAt(2000), await peakAt(20_000)];
  assert.ok(long < short + 20, `${short} MB and ${long} MB`);
});
