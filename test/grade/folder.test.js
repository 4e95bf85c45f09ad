// No run destroys a file in its results folder.
import assert from 'node:assert/strict';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { grade, tournament } from '../../dist/node.js';
import { fixture, run, scratch } from '../support/cli.js';
import { skipUnless } from '../support/programs.js';

const TEAM = readFileSync(fixture('formats/grading-v1/team.js'), 'utf8');
const CLASS = { 'class/studenta_1001_50001_team.js': TEAM };
const ROSTER = 'Student,ID,SIS User ID,SIS Login ID,Section\n"A, Student",1001,,,One\n';
const SMALL = { games: 2, points: 1, seed: 1, jobs: 1 };
const onPosix = skipUnless(process.platform !== 'win32', 'needs links');

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
const contentsOf = (folder) =>
  filesIn(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

const RUNS = {
  grading: (cwd, more) =>
    grade([join(cwd, 'class')], { ...SMALL, against: 'wall', out: join(cwd, 'g'), ...more }),
  tournament: (cwd, more) =>
    tournament([join(cwd, 'class'), 'wall'], { ...SMALL, out: join(cwd, 'g'), ...more }),
};

/** Asks for more games, so that a refusal that came after them would show in the journal. */
async function assertRefused(cwd, attempt, message) {
  const before = contentsOf(join(cwd, 'g'));
  await assert.rejects(attempt({ games: 4 }), message);
  assert.deepEqual(contentsOf(join(cwd, 'g')), before);
}

test('a roster where the gradebook goes is kept, on a first run and on a second', async (t) => {
  const cwd = scratch(t, { ...CLASS, 'g/canvas.csv': ROSTER });
  const command = 'grade class --against wall --games 2 -p 1 --roster g/canvas.csv --out g'.split(' ');
  assert.equal((await run(command, { cwd })).status, 2);
  assert.deepEqual(contentsOf(join(cwd, 'g')), [['canvas.csv', ROSTER]]);

  const roster = join(cwd, 'g/canvas.csv');
  writeFileSync(roster, '');
  await RUNS.grading(cwd);
  await assertRefused(cwd, (more) => RUNS.grading(cwd, { ...more, roster }), /also uses that file/);
  writeFileSync(roster, ROSTER);
  const { status, stderr } = await run(command, { cwd });
  assert.deepEqual([status, readFileSync(roster, 'utf8')], [2, ROSTER]);
  assert.match(stderr, /cannot write g.canvas\.csv: this command also uses that file/);
});

for (const [kind, hold] of Object.entries(RUNS)) {
  test(`a ${kind} replaces none of its files that has become the user's, and removes only its own`, async (t) => {
    const cwd = scratch(t, CLASS);
    await hold(cwd);
    const written = filesIn(join(cwd, 'g')).filter((name) => !/^entries|unpacked|alias-key/.test(name));
    assert.ok(written.length >= 6, String(written));
    for (const path of written.map((name) => join(cwd, 'g', name))) {
      const ours = readFileSync(path);
      writeFileSync(path, 'my own notes\n');
      await assertRefused(
        cwd,
        (more) => hold(cwd, more),
        /it exists, and is not|not the journal|is not a gridsoccer-|the decisions file must be/,
      );
      writeFileSync(path, ours);
    }

    const generated = written
      .filter((name) => /-[0-9a-f]{10}\./.test(name))
      .map((name) => join(cwd, 'g', name));
    const stale = generated.map((path) => path.replace(/-[0-9a-f]{10}\./, '-0123456789.'));
    const own = generated.map((path) => `${path}.partial`);
    for (const [index, path] of generated.entries())
      for (const copy of [stale, own]) cpSync(path, copy[index]);
    await hold(cwd);
    assert.deepEqual([stale.filter(existsSync), [...generated, ...own].every(existsSync)], [[], true]);
  });
}

test('nothing that a run is given may lie where it unpacks or writes', onPosix, async (t) => {
  const cwd = scratch(t, { ...CLASS, 'team.js': TEAM });
  await RUNS.grading(cwd);
  const unpacked = join(cwd, 'g/private/unpacked');
  const given = {
    'rubric.yml': 'opponents: [{ team: wall, marks: 1 }]',
    'roster.csv': ROSTER,
    'team.js': TEAM,
  };
  for (const [name, text] of Object.entries(given)) writeFileSync(join(unpacked, name), text);
  mkdirSync(join(unpacked, 'download'));
  symlinkSync(join(unpacked, 'download'), join(cwd, 'link'));
  const gradeWith = (typed, options) => (more) =>
    grade([join(cwd, typed)], { ...SMALL, against: 'wall', out: join(cwd, 'g'), ...more, ...options });
  for (const attempt of [
    gradeWith('g/private/unpacked/team.js'),
    gradeWith('link'),
    gradeWith('class', { roster: join(unpacked, 'roster.csv') }),
    gradeWith('class', { against: join(unpacked, 'team.js') }),
    gradeWith('class', { against: undefined, rubric: join(unpacked, 'rubric.yml') }),
  ])
    await assertRefused(cwd, attempt, /each run empties/);

  const fresh = gradeWith('team.js', { out: join(cwd, 'new'), gradescope: join(cwd, 'new/journal.jsonl') });
  await assert.rejects(fresh(), /also uses that file/);
});

test('forfeits that an earlier release cut short for timeouts against others are played again, once', async (t) => {
  const cwd = scratch(t);
  cpSync(fixture('formats/grading-v1-cut-short'), cwd, { recursive: true });
  const command = 'grade team.js --against random --games 4 -p 1 --out results --json'.split(' ');
  for (const games of [2, 0]) {
    const { stdout, stderr } = await run(command, { cwd });
    const { played, grades } = JSON.parse(stdout);
    assert.deepEqual([played, grades[0].score, /holds 4 forfeits/.test(stderr)], [games, 100, games > 0]);
  }
});

test("a seed that took the place of the rubric's is remembered, and the rubric's own is not", async (t) => {
  const rubric = (seed) => `seed: ${seed}\ngames: 2\npoints: 1\nopponents: [{ team: random, marks: 1 }]`;
  const cwd = scratch(t, { 'one.yml': rubric(1), 'two.yml': rubric(2) });
  const grade = (flags) => run(`grade wall --json ${flags}`.split(' '), { cwd });
  await grade('--rubric one.yml --seed 0 --out typed');
  const { seed, played } = JSON.parse((await grade('--out typed')).stdout);
  assert.deepEqual([seed, played], [0, 0]);
  await grade('--rubric one.yml --out plain');
  assert.match((await grade('--rubric two.yml --out plain')).stderr, /holds games played with --seed 1/);
});
