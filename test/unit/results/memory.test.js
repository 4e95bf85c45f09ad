import assert from 'node:assert/strict';
import { cpSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { recall, remember } from '../../../src/results/memory.ts';
import { fixture, scratch } from '../../support/cli.js';

const FILES = { 'course/roster.csv': '', 'course/rubric.yml': '', 'course/other.csv': '' };

function stored(t) {
  const cwd = scratch(t, FILES);
  cpSync(fixture('formats/folder-1'), join(cwd, 'course/out'), { recursive: true });
  return (name) => join(cwd, 'course', name);
}

test('settings of version 1 fill in what a run leaves out, which is told', (t) => {
  const [at, told] = [stored(t), []];
  const all = { out: at('out'), roster: at('roster.csv'), rubric: at('rubric.yml'), names: 'hide' };
  assert.deepEqual(
    recall({ out: at('out') }, (text) => told.push(text)),
    all,
  );
  assert.match(told[0], /remembers --roster .*roster\.csv, --rubric .*rubric\.yml, --names hide/);
  assert.deepEqual(recall(all, assert.fail), all);
});

test('a flag changes a setting from then on, and the files may move together', (t) => {
  const at = stored(t);
  remember(recall({ out: at('out'), roster: at('other.csv'), against: 'wall', names: 'show' }, assert.fail));
  renameSync(at(''), at('../moved'));
  const out = at('../moved/out');
  assert.deepEqual(recall({ out }, String), { out, roster: at('../moved/other.csv'), names: 'show' });
});

test('a remembered file that is gone, and settings that cannot be read, stop the run', (t) => {
  const at = stored(t);
  const attempt = () => recall({ out: at('out') }, String);
  rmSync(at('roster.csv'));
  assert.throws(attempt, /roster\.csv, which is no longer there\. Give --roster/);
  const write = (fields) =>
    writeFileSync(
      at('out/private/settings.json'),
      JSON.stringify({ format: 'gridsoccer-folder-settings', ...fields }),
    );
  write({ version: 2 });
  assert.throws(attempt, /needs a later gridsoccer/);
  write({ version: 1, names: 'some' });
  assert.throws(attempt, /is damaged \(names/);
});
