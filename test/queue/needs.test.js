import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ENGINE, needsOf, whyUnmet } from '../../dist/queue/needs.js';
import { findPython } from '../../dist/runtime/program/python.js';
import { engineDigest } from '../../scripts/engine-digest.js';
import { CLI, ROOT, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';

const program = (language, files) => ({
  kind: 'program',
  language,
  files: Object.entries(files).map(([name, text]) => ({ name, base64: btoa(text), executable: false })),
});

test(
  "a team's needs name all that could change its games, and each must be met",
  needs('python3', 'tclsh'),
  (t) => {
    const site = scratch(t, { 'Some_Maths-1.2.dist-info/RECORD': 'sums/__init__.py,,\n' });
    findPython().sites.push(site);
    const python = program('python', { 'a.py': 'import math, sums, absent, b, gridsoccer', 'b.py': '' });
    const kinds = [
      [{ kind: 'built-in', id: 'cows' }, []],
      [{ kind: 'script' }, ['platform', 'Node']],
      [program('tcl', { 'a.tcl': '' }), ['platform', 'Tcl']],
      [program('any', { a: '#!/usr/bin/env sh\n' }), ['platform', 'the line protocol', 'the program sh']],
      [python, ['platform', 'Python', 'Python module sums', 'Python module absent']],
    ];
    for (const [code, names] of kinds) {
      const wanted = needsOf(code);
      assert.deepEqual(Object.keys(wanted), ['gridsoccer', ...names]);
      assert.equal(whyUnmet(wanted, true), undefined);
      for (const [name, here] of Object.entries(wanted))
        assert.equal(
          whyUnmet({ ...wanted, [name]: 'another' }, true),
          `for ${name}, the run has another and the worker has ${here}`,
        );
    }
    assert.equal(needsOf(python)['Python module sums'], 'some_maths 1.2');
    assert.match(
      whyUnmet({ gridsoccer: ENGINE, 'the program absent-here': 'installed' }, true),
      /worker has none/,
    );
  },
);

test("the engine's version changes with its source, and not with line ends or caches", (t) => {
  const root = scratch(t);
  for (const folder of ['src', 'runners', 'python/gridsoccer'])
    cpSync(join(ROOT, folder), join(root, folder), { recursive: true });
  const rules = join(root, 'src/game/tcl.ts');
  writeFileSync(rules, readFileSync(rules, 'utf8').replaceAll('\n', '\r\n'));
  mkdirSync(join(root, 'runners/python/__pycache__'), { recursive: true });
  writeFileSync(join(root, 'runners/python/__pycache__/run.pyc'), '');
  const seen = new Set([engineDigest(root)]);
  assert.ok(ENGINE.endsWith(`+${engineDigest(root)}`));
  for (const file of ['src/game/tcl.ts', 'runners/python/run.py', 'python/gridsoccer/kit/_walking.py']) {
    appendFileSync(join(root, file), ' ');
    seen.add(engineDigest(root));
  }
  assert.equal(seen.size, 4);
});

test('a command without a queue loads none of its libraries', () => {
  const listLoaded = `import { createRequire } from 'node:module';
    process.on('exit', () => console.log(Object.keys(createRequire('/').cache).join()));`;
  const flag = `--import=data:text/javascript,${encodeURIComponent(listLoaded)}`;
  const printed = String(
    execFileSync(process.execPath, [flag, CLI, 'compare', 'wall', 'wall', '--games', '2']),
  );
  assert.match(printed, /commander/);
  assert.doesNotMatch(printed, /bullmq|ioredis/);
});
