import assert from 'node:assert/strict';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readReplay } from '../../dist/formats/replay.js';
import { fixture, run, runJson, scratch } from '../support/cli.js';

const text = readFileSync(fixture('formats/replay-1-notes.json'), 'utf8');

test('replay reports what play did, and notes are saved only on request', async (t) => {
  const path = join(scratch(t), 'la finale.json');
  const savedNotes = () => readReplay(readFileSync(path, 'utf8')).recording.notes;
  const game = ['play', '-s', 5, '-p', 1, '--save', path];
  assert.deepEqual(await runJson(game), await runJson(['replay', path]));
  assert.equal(savedNotes().length, 0);
  assert.equal((await run([...game, '--save-notes'])).stdout, (await run(['replay', path])).stdout);
  assert.ok(savedNotes().length > 0);
});

test('a byte-order mark and CRLF make no difference', async (t) => {
  const folder = scratch(t, { 'windows.json': `\ufeff${text.replaceAll('\n', '\r\n')}` });
  assert.deepEqual(await runJson(['replay', join(folder, 'windows.json')]), readReplay(text).result);
});

test('a file that cannot be opened exits 2 with its name and the reason', async (t) => {
  const folder = scratch(t, {
    cut: text.slice(0, 500),
    edited: text.replace('Les', 'Mes'),
    huge: '',
    'folder/x': '',
  });
  truncateSync(join(folder, 'huge'), 100_000_001);
  const reasons = {
    cut: 'cut short',
    edited: 'edited',
    huge: 'larger than 100 MB',
    folder: 'a folder',
    absent: 'no such file',
  };
  for (const [name, reason] of Object.entries(reasons)) {
    const { status, stdout, stderr } = await run(['replay', name], { cwd: folder });
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, new RegExp(`^error: cannot open the replay ${name}: .*${reason}.*\\n$`));
  }
});
