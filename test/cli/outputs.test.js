// No command destroys a file.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { linkSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { judgeGame, readReplay } from '../../dist/node.js';
import { CLI, fixture, run, runJson, scratch } from '../support/cli.js';

const POSIX = { skip: process.platform === 'win32' && 'needs links, devices and ulimit' };
const REPLAY = readFileSync(fixture('formats/replay-2.json'), 'utf8');
const FILES = {
  // It would log if it played.
  'mine.ts': `import './empty.js'; import data from './data.json';
    export default { params: { depth: { value: 1, min: 1, max: 9 } }, create: ({ log }) => (log('played', data), { act: () => 'STAY' }) };`,
  'empty.js': '',
  'data.json': '{}',
  'notes.html': '<h1>My notes</h1>',
  'marks.csv': 'student,mark\n',
  'scenario.json': '{ "tickLimit": 10 }',
  'game.json': REPLAY,
  'rubric.yml': readFileSync(fixture('formats/grading-v1/rubric.yml'), 'utf8'),
  'site/icon.svg': '<svg/>',
  'g/canvas.csv': 'Student,ID\nStudent A,1\n',
};
const GRADE = 'grade mine.ts --against wall --games 2 -p 1 --out marks';
const USED = /this command also uses that file/;
const OTHER_KIND = /it exists, and is not/;

const contentsOf = (cwd) =>
  readdirSync(cwd, { recursive: true })
    .filter((name) => !name.startsWith('marks/') && statSync(join(cwd, name)).isFile())
    .sort()
    .map((name) => [name, readFileSync(join(cwd, name), 'utf8')]);

for (const [line, message] of [
  ['play mine.ts wall --save mine.ts', USED],
  ['play mine.ts wall --save empty.js', USED],
  ['play mine.ts wall --save link.json', USED],
  ['play mine.ts wall --save hard.json', USED],
  ['play mine.ts wall --scenario scenario.json --save scenario.json', USED],
  ['play cows wall --save mine.ts', OTHER_KIND],
  ['play mine.ts wall --save /dev/null', /it is a device/],
  ['play mine.ts wall --save site', /it is a folder/],
  ['replay game.json --html game.json', USED],
  ['replay game.json --events new.csv --html mine.ts', OTHER_KIND],
  ['replay game.json --events marks.csv', OTHER_KIND],
  ['replay game.json --events new.csv --html ./new.csv', USED],
  ['analyze mine.ts wall --html mine.ts', USED],
  ['analyze mine.ts wall --html empty.js', USED],
  ['analyze mine.ts wall --html notes.html', OTHER_KIND],
  ['analyze mine.ts wall --events marks.csv', OTHER_KIND],
  ['analyze mine.ts wall --events new.csv --html new.csv', USED],
  [`${GRADE} --gradescope mine.ts`, USED],
  [`${GRADE} --gradescope data.json`, USED],
  [`${GRADE} --gradescope scenario.json`, OTHER_KIND],
  [`${GRADE} --gradescope marks/grades.csv`, USED],
  ['grade mine.ts --rubric rubric.yml --out marks --gradescope rubric.yml', USED],
  ['grade mine.ts --against wall --roster g/canvas.csv --out g', /canvas\.csv/],
  ['tune mine.ts --against wall --journal /dev/null', /it is a device/],
  ['tune mine.ts --against wall --journal empty.js', USED],
  ['studio --out site', OTHER_KIND],
]) {
  test(`${line} exits 2 before any game, and changes no file`, POSIX, async (t) => {
    const cwd = scratch(t, FILES);
    symlinkSync('empty.js', join(cwd, 'link.json'));
    linkSync(join(cwd, 'empty.js'), join(cwd, 'hard.json'));
    const before = contentsOf(cwd);
    const { status, stdout, stderr } = await run(line.split(' '), { cwd });
    assert.deepEqual([status, stdout], [2, ''], stderr);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /played|to play/);
    assert.deepEqual(contentsOf(cwd), before);
  });
}

for (const [line, output] of [
  ['play cows wall -p 20 -s 1 --save out.json', 'out.json'],
  ['replay game.json --html out.html', 'out.html'],
  ['replay game.json --events out.jsonl', 'out.jsonl'],
  ['analyze kickers wall --games 2 -p 1 -s 1 --html out.html', 'out.html'],
  ['analyze kickers wall --games 2 -p 3 -s 1 --events out.csv', 'out.csv'],
]) {
  test(`${line} replaces an empty file and its own output, but not if the write fails`, POSIX, async (t) => {
    const cwd = scratch(t, { 'game.json': REPLAY, [output]: '' });
    for (const _time of [1, 2]) await runJson(line.split(' '), { cwd });
    const before = contentsOf(cwd);
    assert.ok(statSync(join(cwd, output)).size > 1024);
    // Node ignores SIGXFSZ, so a write past the limit fails part of the way through, as on a full disk.
    const limited = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, CLI, ...line.split(' ')];
    const { status, stderr } = spawnSync('sh', limited, { cwd, encoding: 'utf8' });
    assert.equal(status, 2, stderr);
    assert.match(stderr, new RegExp(`cannot write ${output}: EFBIG`));
    assert.deepEqual(contentsOf(cwd), before);
  });
}

test("--gradescope replaces an autograder's placeholder", async (t) => {
  const cwd = scratch(t, { ...FILES, 'results.json': '{"score": 0, "output": "The grader stopped."}' });
  await runJson(`${GRADE} --gradescope results.json`.split(' '), { cwd });
  assert.equal(JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8')).tests.length > 0, true);
});

test('the library saves a game, and replaces only its own kinds of file', async (t) => {
  const cwd = scratch(t, FILES);
  const [save, page] = [join(cwd, 'saved.json'), join(cwd, 'saved.html')];
  const result = await judgeGame({ west: 'kickers', east: 'wall', points: 1, save });
  readReplay(save).save(page);
  const replay = readReplay(page);
  assert.deepEqual(replay.result, result);
  writeFileSync(save, 'mine');
  assert.throws(() => replay.save(save), OTHER_KIND);
  assert.throws(() => replay.save(page), USED);
  assert.throws(() => replay.saveEvents(join(cwd, 'marks.csv')), OTHER_KIND);
});
