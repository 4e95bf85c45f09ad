// What needs no compiler: which files it would get, and what happens without one.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { gatherSources } from '../../dist/pack/c/files.js';
import { findEntry } from '../../dist/pack/entry.js';
import { TeamSources } from '../../dist/pack/sources.js';
import { ROOT, scratch } from '../support/cli.js';

function gathered(root, entry, isFolder) {
  const { files, units } = gatherSources(
    new TeamSources({ root, entry: join(root, entry), folder: isFolder ? root : undefined }),
  );
  return { files: Object.keys(files).sort(), units };
}

test('a folder compiles its sources, and a lone file only what it includes', (t) => {
  const folder = scratch(t, {
    'team/main.c':
      '\ufeff#include "lib/a.h"\r\n #  include <part.c>\r\n#define MORE "more.h"\n#include "../other.h"',
    'team/lib/a.h': '#include "b.h"\n#include "a.h"',
    'team/lib/b.h': '',
    'team/more.h': '',
    'team/part.c': '',
    'team/extra.cpp': '',
    'team/._main.c': '',
    'team/unused.h': '',
    'other.h': '',
  });
  const included = ['lib/a.h', 'lib/b.h', 'main.c', 'more.h', 'part.c'];
  assert.deepEqual(gathered(join(folder, 'team'), 'main.c', false), { files: included, units: ['main.c'] });
  assert.deepEqual(gathered(join(folder, 'team'), 'main.c', true), {
    files: ['extra.cpp', ...included],
    units: ['main.c', 'extra.cpp'],
  });
});

test('a link out of the folder is refused', (t) => {
  const folder = scratch(t, { 'team/main.c': '#include "mine.h"', 'theirs.h': '' });
  symlinkSync('../theirs.h', join(folder, 'team/mine.h'));
  assert.throws(() => gathered(join(folder, 'team'), 'main.c', true), /mine\.h is outside the team's folder/);
});

test("a folder's main file decides its language", (t) => {
  const entryOf = (...names) => {
    const found = findEntry(scratch(t, Object.fromEntries(names.map((name) => [name, '']))));
    return found && basename(found.entry);
  };
  assert.equal(entryOf('main.c', 'common.c', 'plot.js', 'main.wasm'), 'main.c');
  assert.equal(entryOf('main.py', 'fast.c'), 'main.py');
  assert.equal(entryOf('ann.c', 'bob.c'), undefined);
});

test('the compiler is no dependency, and the error for a missing one says how to get it', (t) => {
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  assert.equal(manifest.peerDependenciesMeta['@yowasp/clang'].optional, true);
  assert.doesNotMatch(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), /node_modules\/@yowasp/);

  const folder = scratch(t, { 'work/mine.c': '' });
  const installed = join(folder, 'gridsoccer');
  for (const part of ['dist', 'include', 'package.json'])
    cpSync(join(ROOT, part), join(installed, part), {
      recursive: true,
      filter: (path) => !path.endsWith('lab'),
    });
  mkdirSync(join(installed, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((found) => found !== '@yowasp'))
    symlinkSync(join(ROOT, 'node_modules', name), join(installed, 'node_modules', name));
  // Node's own place would lead to a compiler that was installed globally.
  const elsewhere = `data:text/javascript,process.execPath = '/nowhere/bin/node'`;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', elsewhere, join(installed, 'dist/cli/main.js'), 'play', 'mine.c', '--json'],
    { cwd: join(folder, 'work'), env: {}, encoding: 'utf8' },
  );
  const command = `npm install @yowasp/clang@${manifest.peerDependencies['@yowasp/clang']}`;
  assert.deepEqual([status, stdout], [2, '']);
  assert.ok(stderr.includes(command), stderr);
  assert.ok(readFileSync(join(ROOT, 'docs/c.md'), 'utf8').includes(command));
});
