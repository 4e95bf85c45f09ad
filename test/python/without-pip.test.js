// What `new` writes beside a team in Python where pip has not installed the package.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, runJson, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';
import { attempt, output } from './support.js';

/** `new` then finds no installed package, whatever this machine has. */
const env = { ...process.env, GRIDSOCCER_PYTHON: 'no-such-python' };
const ONE_POINT = ['--seed', 1, '--points', 1];

test('scripts beside a new team have the whole package', needs('python3'), async (t) => {
  const cwd = scratch(t);
  await run(['new', 'mine.py'], { cwd, env });
  const script = `from gridsoccer import kit, play_game
from mine import MyTeam
print(play_game(MyTeam, "random", seed=1, points=1).ticks)`;
  const { ticks } = await runJson(['play', 'mine.py', 'random', ...ONE_POINT], { cwd });
  assert.equal(await output('python3', ['-S', '-c', script], { cwd }), `${ticks}\n`);
  assert.match(await output('python3', ['-S', '-m', 'gridsoccer', 'teams'], { cwd }), /cows/);

  const loader = join(cwd, 'gridsoccer.py');
  writeFileSync(loader, readFileSync(loader, 'utf8').replace(/(?<=^FOLDER_OF_PACKAGE = ).*/m, '"/moved"'));
  const { stderr } = await attempt('python3', ['-S', 'mine.py'], { cwd });
  assert.match(stderr, /ImportError: gridsoccer is no longer in \/moved\. Install it with pip/);
});

test('a type checker knows the whole package beside a new team', needs('mypy'), async (t) => {
  const cwd = scratch(t, {
    'script.py': `from gridsoccer import play_game
from gridsoccer.kit import walk_to
from mine import MyTeam
print(play_game(MyTeam, "cows").west.scroe)`,
  });
  await run(['new', 'mine.py'], { cwd, env });
  const { stdout } = await attempt('mypy', ['mine.py', 'script.py'], { cwd });
  assert.match(stdout, /^script\.py:4: .*"scroe".*\nFound 1 error/);
});

test('what new writes beside teams is never an entry of a tournament', needs('python3'), async (t) => {
  const cwd = scratch(t);
  await run(['new', 'class/ana.py'], { cwd, env });
  await run(['new', 'class/ben', '--language', 'python'], { cwd, env });
  assert.ok(existsSync(join(cwd, 'class/ben/gridsoccer/__init__.pyi')));
  const args = ['tournament', 'class', '--out', 'results', '--games', 2, ...ONE_POINT];
  const { standings, rejected } = await runJson(args, { cwd });
  assert.deepEqual([standings.map(({ name }) => name).sort(), rejected], [['Ana', 'Ben'], []]);
});

test('new leaves a gridsoccer.py as it is, and says so', async (t) => {
  const cwd = scratch(t, { 'gridsoccer.py': 'precious' });
  assert.match((await run(['new', 'mine.py'], { cwd, env })).stdout, /Left gridsoccer\.py as it is/);
  assert.equal(readFileSync(join(cwd, 'gridsoccer.py'), 'utf8'), 'precious');
});
