import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { OUTPUT_KINDS } from '../../../src/files/kinds.ts';
import { checkOutput, writeOutput } from '../../../src/files/output.ts';
import { StagedFolder } from '../../../src/files/staging.ts';
import { fixture, ROOT, scratch } from '../../support/cli.js';
import { skipUnless } from '../../support/programs.js';

const onPosix = skipUnless(process.platform !== 'win32', 'needs POSIX links, modes and limits');
const KINDS = Object.keys(OUTPUT_KINDS).filter((kind) => kind !== 'readFirst');
const read = (...path) => fs.readFileSync(join(...path), 'utf8');
const kindsOf = (text) => KINDS.filter((kind) => OUTPUT_KINDS[kind].recognises(text));

test('the start of each output of 0.1 is known for its own kind, and for no other', () => {
  const folder = fixture('formats/outputs-0.1');
  const outputs = fs
    .readdirSync(folder)
    .flatMap((kind) => fs.readdirSync(join(folder, kind)).map((name) => [kind, name]));
  assert.equal(outputs.length, 22);
  for (const [kind, name] of outputs) {
    checkOutput(join(folder, kind, name), kind);
    const text = new TextDecoder().decode(fs.readFileSync(join(folder, kind, name)));
    for (const ending of ['\n', '\r\n'])
      assert.deepEqual(kindsOf(text.replace(/\r?\n/g, ending)), [kind], name);
  }
  assert.deepEqual(kindsOf(read(fixture('formats/tuning-1.jsonl'))), ['tuningJournal']);
});

test("users' files that look much like outputs are of no kind", () => {
  for (const text of [
    read(ROOT, 'starters/team.ts'),
    read(ROOT, 'starters/rubric.yml'),
    read(ROOT, 'package.json'),
    read(fixture('formats/saved-game-2.json')),
    read(fixture('formats/tournament-v1/results/journal.jsonl')),
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>My gridsoccer report</title>',
    'Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (7)\n    Points Possible,,,,,10.00\n',
    'Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1,Quiz 2\nPoints Possible,,,,,10,10\n',
    'Identifier,Full name,Email address,Status,Grade,Last modified (grade),Feedback comments\n',
    'tick,kind\n1,mine\n',
    '{"score": 3, "student": "Student A"}',
    '{"output": "dist"}',
    '{"tests": ["a.js"]}',
    '[1, 2]',
  ])
    assert.deepEqual(kindsOf(text), [], text.slice(0, 60));
});

test("an empty file and an autograder's placeholder may be replaced", (t) => {
  const [, placeholder] = /echo '(.*)' >results/.exec(read(ROOT, 'starters/gradescope/run_autograder'));
  const folder = scratch(t, { empty: '', blank: '\ufeff\r\n', placeholder, bare: '{}', mine: 'x' });
  for (const kind of KINDS)
    for (const name of ['empty', 'blank', 'new/folder/file']) checkOutput(join(folder, name), kind);
  for (const name of ['placeholder', 'bare']) checkOutput(join(folder, name), 'gradescope');
  assert.throws(() => checkOutput(join(folder, 'placeholder'), 'replay'), /is not a gridsoccer replay/);
  for (const name of ['mine', 'missing/../mine'])
    assert.throws(() => checkOutput(`${folder}/${name}`, 'gradescope'), /it exists, and is not/);
});

test('an input is known under every name, even if it is empty or not yet there', onPosix, (t) => {
  const folder = scratch(t, { 'team/__init__.py': '' });
  const at = (name) => `${folder}/${name}`;
  fs.symlinkSync('team/__init__.py', at('soft'));
  fs.linkSync(at('team/__init__.py'), at('hard'));
  fs.symlinkSync('team', at('other'));
  for (const name of ['soft', 'hard', 'other/__init__.py', 'team/../team/./__init__.py', 'missing/../soft'])
    assert.throws(() => checkOutput(at(name), 'replay', [at('team/__init__.py')]), /also uses that file/);
  assert.throws(
    () => checkOutput(at('other/a/new.csv'), 'events', [at('team/a/new.csv')]),
    /also uses that file/,
  );
});

test('what is not a file, or cannot be one, is refused', onPosix, (t) => {
  const folder = scratch(t, { file: '' });
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  fs.symlinkSync('pipe', join(folder, 'link'));
  fs.symlinkSync('loop', join(folder, 'loop'));
  const refusals = {
    pipe: /a pipe/,
    link: /a pipe/,
    '.': /a folder/,
    'new/': /a folder/,
    'file/x': /ENOTDIR/,
    loop: /ELOOP/,
  };
  for (const [name, message] of Object.entries(refusals)) {
    assert.throws(() => checkOutput(join(folder, name), 'replay'), message);
    assert.throws(() => writeOutput(join(folder, name), 'text'), message);
  }
  assert.ok(fs.statSync(join(folder, 'pipe')).isFIFO());
});

test('a write follows a link, keeps the mode, and touches no other file', onPosix, (t) => {
  const folder = scratch(t, { target: 'old', 'target.partial': 'mine', 'link.partial': 'mine' });
  fs.chmodSync(join(folder, 'target'), 0o660);
  fs.symlinkSync('target', join(folder, 'link'));
  fs.symlinkSync('later/file', join(folder, 'dangling'));
  writeOutput(join(folder, 'link'), ['n', 'ew']);
  writeOutput(join(folder, 'dangling'), 'made');
  assert.equal(fs.statSync(join(folder, 'target')).mode & 0o777, 0o660);
  const names = ['target', 'later/file', 'target.partial', 'link.partial'];
  assert.deepEqual(
    names.map((name) => read(folder, name)),
    ['new', 'made', 'mine', 'mine'],
  );
  assert.equal(fs.readdirSync(folder).length, 6);
});

test('a full disk or a kill amid a write leaves the earlier file whole', onPosix, (t) => {
  const folder = scratch(t, { output: 'earlier' });
  function write(limit, step) {
    const script = `import { writeOutput } from './dist/files/output.js';
      writeOutput(process.argv[1], (function* () { yield 'x'.repeat(9999); ${step}; })());`;
    const node = [process.execPath, '--input-type=module', '-e', script, join(folder, 'output')];
    return spawnSync('sh', ['-c', `ulimit -f ${limit}; exec "$@"`, 'sh', ...node], {
      cwd: ROOT,
      encoding: 'utf8',
    });
  }
  // A limit on file size fails a write just as a full disk does.
  assert.match(write(1, '').stderr, /cannot write .*output: EFBIG/);
  assert.deepEqual([fs.readdirSync(folder), read(folder, 'output')], [['output'], 'earlier']);
  assert.equal(write(1000, "process.kill(process.pid, 'SIGKILL')").signal, 'SIGKILL');
  assert.equal(read(folder, 'output'), 'earlier');
});

test(
  'a staged folder is moved in whole files, also to another disk, and keeps what is not its own',
  onPosix,
  (t) => {
    const stale = 'site.partial/games/old-0123456789.js';
    const folder = scratch(t, { 'site/index.html': 'old', 'site.partial/notes.txt': 'mine', [stale]: '' });
    fs.chmodSync(join(folder, 'site/index.html'), 0o640);
    const reader = fs.openSync(join(folder, 'site/index.html'));
    const site = new StagedFolder(join(folder, 'site'));
    site.write('index.html', 'new');
    const rename = fs.renameSync;
    const { mock } = t.mock.method(fs, 'renameSync', (from, to) => {
      if (from.includes('.partial')) throw Object.assign(new Error('another disk'), { code: 'EXDEV' });
      rename(from, to);
    });
    site.commit(['index.html']);
    assert.equal(mock.callCount(), 2);
    assert.deepEqual([read(folder, 'site/index.html'), fs.readFileSync(reader, 'utf8')], ['new', 'old']);
    fs.closeSync(reader);
    assert.equal(fs.statSync(join(folder, 'site/index.html')).mode & 0o777, 0o640);
    assert.deepEqual(fs.readdirSync(join(folder, 'site.partial')), ['notes.txt']);
  },
);
