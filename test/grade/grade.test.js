import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { gauntlet, grade, tournament } from '../../dist/node.js';
import { PYTHON } from '../programs/support.js';
import { fixture, ROOT, run, runJson, scratch } from '../support/cli.js';
import { zipOf } from '../support/downloads.js';
import { student } from '../support/tournament.js';
import { assertOpensOn, inChromium, openPage } from '../web/support.js';

const RUBRIC = `title: Project 2
seed: 3
points: 1
games: 10
mostGames: 20
opponents:
  - team: random
    marks:
      10%: 6
      90%: 8
  - team: cows
    marks: 2
`;
const [GOOD, THROWS] = [student('<b>Good'), readFileSync(fixture('bad-teams/throws.js'), 'utf8')];
const CHAMPION = "import { teams } from 'gridsoccer';\nexport default { ...teams.champion };\n";
const GRADE = ['grade', '--rubric', 'rubric.yml', '--jobs', 1, '--out'];

const rowsOf = (...path) => parse(readFileSync(join(...path)), { bom: true });
const marksOf = ({ score, results }) => ({ score, results });

test("a class, from Canvas's download to its gradebook and feedback", async (t) => {
  const cwd = scratch(t, {
    'rubric.yml': RUBRIC,
    'mine/main.ts': GOOD,
    'roster.csv': `\ufeffSTUDENT;id;Section\r\n;;\r\nPoints Possible;;\r\n${[...'ABCDE']
      .map((letter, index) => `Student ${letter};${1001 + index};1\r\n`)
      .join('')}`,
    'submissions.zip': zipOf({
      'studenta_1001_50001_team.ts': GOOD,
      'studentb_LATE_1002_50002_mine.ts': GOOD.replaceAll('\n', '\r\n'),
      'studentc_1003_50003_team.js': THROWS,
      'studentd_1004_50004_team.js': CHAMPION,
    }),
  });
  const command = [...GRADE, 'grades', 'submissions.zip', '--roster', 'roster.csv'];
  const { status, stdout, stderr } = await run([...command, '--json'], { cwd });
  assert.equal(status, 0, stderr);
  const first = JSON.parse(stdout);
  const [a, b, c, d, e] = ['1001', '1002', '1003', '1004', '1005'].map((id) =>
    [...first.grades, ...first.rejected].find(({ students }) => students[0].id === id),
  );
  const pageOf = ({ feedback }) => readFileSync(join(cwd, 'grades', feedback), 'utf8');

  await t.test('the games are those of the gauntlet, with more for a close result', async () => {
    const [random, cows] = a.results;
    assert.deepEqual([random.games, cows.games, c.results[0].forfeits], [20, 10, 20]);
    const options = { seed: 3, points: 1, games: 20, jobs: 1 };
    const [{ wins, interval }] = (await gauntlet(join(cwd, 'mine'), ['random'], options)).results;
    assert.deepEqual([random.wins, random.interval], [wins, interval]);
    assert.equal(a.score, (wins >= 18 ? 8 : 6) + 2 * cows.winRate);
  });

  await t.test('every student who handed in has a row that Canvas can import', () => {
    assert.deepEqual(rowsOf(cwd, 'grades/canvas.csv').sort(), [
      ['Points Possible', '', '', '', '', '10'],
      ['Student A', '1001', '', '', '', `${a.score}`],
      ['Student B', '1002', '', '', '', `${a.score}`],
      ['Student C', '1003', '', '', '', '0'],
      ['Student D', '1004', '', '', '', '0'],
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Project 2'],
    ]);
    assert.equal(existsSync(join(cwd, 'grades/moodle.csv')), false);
    assert.deepEqual(b.students, [{ name: 'Student B', id: '1002', late: true }]);
  });

  await t.test('copies are pointed out to the instructor alone', () => {
    assert.deepEqual(first.copies, { builtIn: [d.id], identical: [[a.id, b.id]], alike: [], accepted: [] });
    assert.ok(stderr.includes(`${a.id}, ${b.id}`), stderr);
    assert.match(d.message, /imports the built-in teams/);
    assert.doesNotMatch(pageOf(a), /Student B|studentb|identical/i);
  });

  await t.test('feedback has the marks, faults with their line, and reasons', () => {
    assert.ok(pageOf(a).includes(`${a.score} of 10`));
    assert.ok(!pageOf(a).includes('<b>Good'));
    assert.match(pageOf(c), /crash in 30 games.*team\.js:\d+/);
    assert.match(pageOf(d), /imports the built-in teams/);
    assert.match(pageOf(e), /handed in/);
  });

  await t.test('feedback has findings, and plays the worst loss in a browser', inChromium, async (t) => {
    const page = await openPage(t, pathToFileURL(join(cwd, 'grades', a.feedback)).href);
    assert.match(await page.locator('.findings li').first().textContent(), /play .*team\.ts.* --tick \d+/);
    const first = page.locator('.findings li').first();
    const [, tick, player, side] = /--tick (\d+).*, player (\d).*plays (west|east)/s.exec(
      await first.textContent(),
    );
    await first.locator('summary').click();
    await assertOpensOn(first.frameLocator('iframe'), { side, player, tick: Number(tick) });
    await page.getByTitle('The worst loss').scrollIntoViewIfNeeded();
    const viewer = page.frameLocator('[title="The worst loss"]');
    await viewer.getByLabel('Timeline').press('End');
    assert.match(await viewer.locator('.banner').textContent(), /Cows/);
  });

  await t.test("a student's own run gives the same marks, and Gradescope's file too", async () => {
    const own = await runJson([...GRADE, 'own', 'mine', '--gradescope', 'results.json'], { cwd });
    assert.deepEqual(own.grades.map(marksOf), [marksOf(a)]);
    const { score, tests, output_format } = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'));
    assert.deepEqual([score, output_format], [a.score, 'text']);
    assert.deepEqual(
      tests.map((each) => [each.score, each.max_score]),
      a.results.map(({ marks, outOf }) => [marks, outOf]),
    );
  });

  await t.test('a run that was killed goes on to the same grades', async () => {
    const path = join(cwd, 'grades/journal.jsonl');
    const journal = readFileSync(path, 'utf8');
    writeFileSync(path, journal.slice(0, journal.length / 2));
    const again = await runJson(command, { cwd });
    assert.ok(again.played > 0 && again.played < first.played);
    assert.deepEqual({ ...again, played: 0 }, { ...first, played: 0 });
  });

  await t.test("the folder is not a tournament's", async () => {
    await assert.rejects(
      tournament(['wall', 'cows'], { out: join(cwd, 'grades') }),
      /not the journal of a gridsoccer tournament/,
    );
  });
});

test("Moodle's worksheet, a rubric that allows built-in teams, and a disqualification", async (t) => {
  const cwd = scratch(t, {
    'rubric.yml': 'allowBuiltIn: true\nopponents:\n  - team: random\n    marks: 7.5\n',
    'class/Student A_2001_assignsubmission_file/team.js': CHAMPION,
    'class/Student B_2002_assignsubmission_file/team.js': "throw new Error('<i>');",
    'class/Student C_2003_assignsubmission_file/team.js': readFileSync(fixture('bad-teams/phones-home.js')),
  });
  const options = {
    rubric: join(cwd, 'rubric.yml'),
    out: join(cwd, 'out'),
    games: 2,
    points: 1,
    seed: 1,
    jobs: 1,
  };
  const { grades, importNotes } = await grade([join(cwd, 'class')], options);
  assert.deepEqual(
    grades.map(({ status }) => status),
    ['graded', 'disqualified'],
  );
  assert.equal(existsSync(join(cwd, 'out/moodle.csv')), false);
  assert.match(importNotes[0], /Give the grading worksheet/);

  const roster = join(cwd, 'worksheet.csv');
  const listed = [...'ABC'].map((letter, index) => `Participant ${2001 + index},Student ${letter}\n`);
  writeFileSync(roster, `Identifier,Full name\n${listed.join('')}`);
  await grade([join(cwd, 'class')], { ...options, roster });
  const [header, ...rows] = rowsOf(cwd, 'out/moodle.csv');
  assert.deepEqual(header, [
    'Identifier',
    'Full name',
    'Grade',
    'Last modified (grade)',
    'Feedback comments',
  ]);
  assert.deepEqual(
    rows.map(([id, , mark]) => `${id}: ${mark}`),
    ['Participant 2001: 7.5', 'Participant 2002: 0', 'Participant 2003: 0'],
  );
  assert.match(rows[1][4], /&#60;i&#62;/);

  writeFileSync(roster, 'Identifier,Full name\nParticipant 2001,Student A\nParticipant 2004,Student D\n');
  await grade([join(cwd, 'class')], { ...options, roster });
  assert.deepEqual(
    rowsOf(cwd, 'out/moodle.csv').map(([id, , mark]) => `${id}: ${mark}`),
    ['Identifier: Grade', 'Participant 2001: 7.5'],
  );
});

test('an entry that this machine cannot run gets no grade, and not a 0', async (t) => {
  const cwd = scratch(t, {
    'class/studenta_1001_50001_team.py': 'from gridsoccer import Team\nclass A(Team): pass\n',
  });
  const env = { ...process.env, GRIDSOCCER_PYTHON: 'no-such-python' };
  const { held, rejected } = await runJson(['grade', 'class', '--against', 'wall', '--out', 'out'], {
    cwd,
    env,
  });
  assert.deepEqual([held.map(({ students }) => students[0].id), rejected], [['1001'], []]);
  assert.equal(existsSync(join(cwd, 'out/canvas.csv')), false);
});

test('a folder that is one team may hold its own results', PYTHON, async (t) => {
  const folder = scratch(t, { 'team.py': readFileSync(join(ROOT, 'starters/team.py')) });
  const options = { out: join(folder, 'marks'), against: 'random', games: 2, points: 1, seed: 1, jobs: 1 };
  for (const games of [2, 0]) {
    const { played, rejected } = await grade([folder], { ...options, trust: true });
    assert.deepEqual([played, rejected], [games, []]);
  }
});

test('a grading that version 1 wrote opens whole', async (t) => {
  const folder = scratch(t);
  cpSync(fixture('formats/grading-v1'), folder, { recursive: true });
  const options = { rubric: join(folder, 'rubric.yml'), out: join(folder, 'results'), jobs: 1 };
  const { played, grades } = await grade([join(folder, 'team.js')], options);
  assert.deepEqual([played, grades[0].score], [0, 7]);
});
