import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { run, runJson, scratch } from '../support/cli.js';
import { PYTHON, TCL } from './support.js';

for (const [language, needed] of [
  ['python', PYTHON],
  ['tcl', TCL],
]) {
  test(`new --language ${language} writes a team that beats random`, needed, async (t) => {
    const cwd = scratch(t);
    assert.equal((await run(['new', 'équipe', '--language', language], { cwd })).status, 0);
    const { west, winner, ending } = await runJson(['play', 'équipe', 'random', '-s', 1, '-p', 3], { cwd });
    assert.deepEqual([west.name, winner, ending], ['Équipe', 'west', 'points']);
  });
}

test('a new team in Python can be imported with nothing installed', PYTHON, async (t) => {
  const cwd = scratch(t);
  await run(['new', 'mine.py'], { cwd });
  const code = 'import mine; print(mine.MyTeam().field.width)';
  assert.equal(execFileSync('python3', ['-c', code], { cwd, encoding: 'utf8' }).trim(), '79');
});
