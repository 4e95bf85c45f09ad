import assert from 'node:assert/strict';
import { chmodSync, cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { isTeamFile } from '../../dist/pack/languages.js';
import { packTeam } from '../../dist/pack/pack.js';
import { scratch } from '../support/cli.js';
import { PYTHON, pythonTeam, shellTeam, sparring, tclTeam, write } from './support.js';

const namesOf = ({ root, files }) => files.map((file) => relative(root, file));

test('a lone Python file brings the helpers that it imports, and no other team', async (t) => {
  const imports =
    'import a as x, b.c\nfrom d import y\nfrom . import (e,\n f)\ntry: import g\nexcept: pass\nimport bob, carol.plan, gridsoccer';
  const helpers = ['a.py', 'b/c.py', 'd.py', 'deeper.py', 'e.py', 'f.py', 'g.py'];
  const team = await packTeam(
    write(t, {
      'alice.py': pythonTeam('pass', imports),
      ...Object.fromEntries(
        [...helpers, 'x.py', 'y.py', 'gridsoccer.py', 'carol/plan.py'].map((name) => [name, '']),
      ),
      'a.py': 'import deeper, alice',
      'bob.py': pythonTeam('pass'),
      'carol/main.py': pythonTeam('pass'),
    }),
  );
  assert.deepEqual(namesOf(team), ['alice.py', ...helpers]);
});

test('a lone Tcl file brings the helpers that it sources, and no other team', async (t) => {
  const sources =
    'source a.tcl; source "b c.tcl"\nsource [file dirname [info script]]/lib/d.tcl\nsource bob.tcl\nsource ../up.tcl';
  const files = { 'class/alice.tcl': tclTeam('', sources), 'class/bob.tcl': tclTeam(''), 'up.tcl': '' };
  for (const name of ['a', 'b c', 'lib/d', 'unused']) files[`class/${name}.tcl`] = '';
  assert.deepEqual(namesOf(await packTeam(write(t, files))), ['alice.tcl', 'a.tcl', 'b c.tcl', 'lib/d.tcl']);
});

test('a folder brings all but litter, and a copy of that has the same hash', async (t) => {
  const litter = ['.git/HEAD', '__pycache__/a.pyc', 'env/pyvenv.cfg', 'env/lib/big.py', 'gridsoccer.py'];
  const folder = scratch(t, {
    'strategy.py': pythonTeam('pass'),
    'tools.py': '',
    'data/weights.bin': Buffer.from([0, 255]),
    ...Object.fromEntries(litter.map((name) => [name, ''])),
  });
  const team = await packTeam(folder);
  assert.deepEqual(namesOf(team), ['strategy.py', 'data/weights.bin', 'tools.py']);
  assert.deepEqual(JSON.parse(JSON.stringify(team.code)), team.code);
  const copy = scratch(t);
  for (const name of namesOf(team)) cpSync(join(folder, name), join(copy, name));
  assert.equal((await packTeam(copy)).hash, team.hash);
});

test('a link out of the folder, or too much data, is refused', async (t) => {
  const folder = scratch(t, {
    'team/main.py': '',
    'secret.txt': '',
    'big/main.py': 'open("data")',
    'big/data': Buffer.alloc(10_000_001),
  });
  symlinkSync('../secret.txt', join(folder, 'team/link.txt'));
  await assert.rejects(packTeam(join(folder, 'team')), /link\.txt is outside the team's folder/);
  await assert.rejects(packTeam(join(folder, 'big')), /data takes the team past its limit/);
});

test('the executable bit alone does not make a file a team', async (t) => {
  const folder = scratch(t, {
    README: '# Read me',
    'data.csv': '',
    bot: shellTeam(''),
    plain: shellTeam(''),
    run: 'notes',
  });
  for (const name of ['README', 'data.csv', 'bot', 'run']) chmodSync(join(folder, name), 0o755);
  const teams = ['README', 'data.csv', 'bot', 'plain', 'run'].filter((name) =>
    isTeamFile(join(folder, name)),
  );
  assert.deepEqual(teams, ['bot']);
  await assert.rejects(packTeam(join(folder, 'plain')), /chmod \+x/);
  assert.equal(namesOf(await packTeam(folder))[0], 'bot');
});

test('an edit during a run changes nothing', PYTHON, async (t) => {
  const path = write(t, { 'mine.py': pythonTeam('import late'), 'late.py': 'print("before")' });
  const play = await sparring(t, path);
  writeFileSync(path, 'broken(');
  writeFileSync(join(dirname(path), 'late.py'), 'print("after")');
  assert.deepEqual((await play()).log, ['before']);
});

test('files made to stall a search are read at once', { timeout: 60_000 }, async (t) => {
  const python = { 'mine.py': 'import slow', 'slow.py': 'class a(\n'.repeat(500_000) };
  const tcl = { 'mine.tcl': 'source slow.tcl', 'slow.tcl': '\n'.repeat(5_000_000) };
  for (const files of [python, tcl]) assert.equal((await packTeam(write(t, files))).files.length, 2);
});
