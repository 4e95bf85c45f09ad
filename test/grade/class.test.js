// A made-up class, from Canvas's download through the instructor's decisions to the import file.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { PYTHON } from '../programs/support.js';
import { run, runJson, scratch } from '../support/cli.js';
import { zipOf } from '../support/downloads.js';
import { madeUpClass, TEAM } from '../support/made-up-class.js';

const idsOf = (list) => list.flatMap(({ students }) => students.map(({ id }) => id)).sort();
const of = (list, id) => list.find(({ students }) => students.some((student) => student.id === id));

test('a class is graded, held, settled and graded again', PYTHON, async (t) => {
  const { uploads, files } = madeUpClass();
  const cwd = scratch(t, { ...files, 'submissions.zip': zipOf(uploads) });
  const options = { cwd };
  const again = ['grade', 'submissions.zip', '--out', 'grades', '--trust'];
  const read = (name) => readFileSync(join(cwd, 'grades', name), 'utf8');
  const imported = () =>
    Object.fromEntries(
      parse(read('canvas.csv'), { bom: true })
        .filter(([, id]) => /^\d+$/.test(id))
        .map((row) => [row[1], Number(row.at(-1))]),
    );

  const first = await runJson([...again, '--rubric', 'rubric.yml', '--roster', 'roster.csv'], options);
  const HELD = ['1006', '1009', '1010', '1012', '1013'];
  const full = of(first.grades, '1001').score;

  await t.test('a working team earns the same however it was handed in, or is held', () => {
    assert.ok(full > 0);
    assert.deepEqual(idsOf(first.held), HELD);
    const plays = ['1001', '1002', '1003', '1004', '1005', '1007', '1008', '1011', '1014'];
    assert.deepEqual(
      first.grades.map(({ students, score }) => [students[0].id, score]).sort(),
      plays.map((id) => [id, full]),
    );
    assert.deepEqual([idsOf(first.rejected), idsOf(first.excused)], [['1015', '1016'], ['1017']]);
    assert.match(of(first.held, '1009').reason, /MyTeam.*Other|Other.*MyTeam/s);
    assert.match(of(first.held, '1010').reason, /mine\.py.*old\.py/s);
  });

  await t.test('no row is imported for a held, absent or excused student', () => {
    assert.deepEqual(Object.keys(imported()), [...idsOf(first.grades), '1015']);
  });

  await t.test("a held student's page says so, and has their alias", () => {
    const rows = parse(read('grades.csv'), { bom: true, columns: true });
    const page = read(rows.find(({ studentId }) => studentId === '1012').feedback);
    assert.match(page, /awaits the instructor/);
    assert.ok(page.includes(of(first.held, '1012').alias));
    assert.doesNotMatch(page, /cows|of 20/i);
  });

  const decide = (id, key, value) => {
    const line = new RegExp(`(^${id}:.*?\\n  ${key}:)`, 'ms');
    writeFileSync(join(cwd, 'grades/decisions.yml'), read('decisions.yml').replace(line, `$1 ${value}`));
  };
  decide('1006', 'use', '../mailed.py');
  decide('1010', 'use', 'mine.py');
  decide('1012', 'mark', '5');
  decide('1012', 'comment', 'See <me>.');
  decide('1013', 'late', '30 hours');
  appendFileSync(join(cwd, 'grades/decisions.yml'), '\n# By email.\n1015:\n  excuse: yes\n');

  await t.test('decisions settle them, with no need for the rubric or the roster again', async () => {
    const { grades, held, excused } = await runJson(again, options);
    const late = Math.round(full * 80) / 100;
    assert.deepEqual([idsOf(held), idsOf(excused)], [['1009'], ['1015', '1017']]);
    assert.deepEqual(
      ['1006', '1009', '1010', '1012', '1013', '1015'].map((id) => imported()[id]),
      [full, undefined, full, 5, late, undefined],
    );
    assert.match(read(of(grades, '1010').feedback), /The instructor chose mine\.py/);
    assert.match(read(of(grades, '1012').feedback), /5 of 20 marks.*See &#60;me&#62;/s);
    assert.match(read(of(grades, '1013').feedback), /1 day 6 hours after the deadline.*costs 20%/);
  });

  await t.test('in a new download they stand, but for a mark on files that have changed', async () => {
    const typed = read('decisions.yml');
    const { 'studentl_1012_50012_team.js': _, ...kept } = uploads;
    writeFileSync(join(cwd, 'submissions.zip'), zipOf({ 'studentl_1012_60012_team.py': TEAM, ...kept }));
    const { status, stdout, stderr } = await run(again, options);
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^2 entries are held\. Decide on them in grades.decisions\.yml/);
    assert.match(stdout, /1012: .*\n.*for another upload/);
    assert.deepEqual([imported()['1006'], imported()['1010'], imported()['1012']], [full, full, undefined]);
    const lines = read('decisions.yml').split('\n');
    assert.ok(typed.split('\n').every((line) => lines.includes(line)));
  });
});

test('a tournament lists a held entry, and plays it once the grading has settled it', async (t) => {
  const team = (move) => `export default { name: 'Team', create: () => ({ act: (view) => ${move} }) };`;
  const cwd = scratch(t, {
    'class/studenta_1001_50001_mine.js': team('view.ballDirection'),
    'class/studenta_1001_50002_old.js': team("'STAY'"),
    'class/studentb_1002_50003_team.js': team("'KICK'"),
  });
  const options = { cwd };
  const small = ['--games', 2, '--points', 1, '--seed', 1, '--jobs', 1];
  await runJson(['grade', 'class', '--against', 'kickers', '--out', 'g', ...small], options);
  const command = ['tournament', 'class', 'kickers', '--out', 't', ...small];
  const before = await runJson([...command, '--decisions', 'g/decisions.yml'], options);
  assert.deepEqual([idsOf(before.held), before.standings.length], [['1001'], 2]);

  const path = join(cwd, 'g/decisions.yml');
  writeFileSync(path, readFileSync(path, 'utf8').replace('\n  use:', '\n  use: mine.js'));
  const after = await runJson(command, options);
  assert.deepEqual([after.held, after.standings.length], [[], 3]);
});
