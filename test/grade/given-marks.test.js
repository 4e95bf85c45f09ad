import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { runJson, scratch } from '../support/cli.js';

const STILL = "export default { name: 'Still', create: () => ({ act: () => 'STAY' }) };";
const CELLS = ['', '17.00', 'EX', 'EX', 'EX', '12.00', ''];

test("the reports do not contradict the gradebook's excusals and marks", async (t) => {
  const cwd = scratch(t, {
    'rubric.yml':
      'version: 2\ntitle: Soccer\nscaleTo: 20\ngames: 2\nmostGames: 2\npoints: 1\nopponents: [{ team: wall, marks: 100 }]',
    'roster.csv': [
      'Student,ID,Section,Essay (76),Soccer (77)',
      'Points Possible,,,5.00,20.00',
      ...CELLS.map((cell, at) => `Student ${'ABCDEFG'[at]},${1001 + at},One,EX,${cell}`),
    ].join('\n'),
    'class/studenta_1001_501_team.js': STILL,
    'class/studentb_1002_502_team.js': STILL,
    'class/studentc_1003_503_team.js': STILL,
    'class/studentd_1004_504_team.js': 'throw 1',
  });
  await runJson('grade class --rubric rubric.yml --roster roster.csv --seed 1 --out out'.split(' '), { cwd });
  const read = (name) => readFileSync(join(cwd, 'out', name), 'utf8');
  const rows = parse(read('grades.csv'), { bom: true, columns: true }).sort(
    (a, b) => a.studentId - b.studentId,
  );
  assert.deepEqual(
    rows.map(({ status, points }) => `${status} ${points}`),
    ['graded 0', 'graded 0', 'graded 0', 'excused ', 'excused ', 'marked 12', 'absent 0'],
  );
  const pages = rows.map(({ feedback }) => read(feedback));
  assert.deepEqual(
    pages.map(
      (page) => /In the gradebook that is \d+|has another mark|has you as excused|excused you/.exec(page)[0],
    ),
    [
      'In the gradebook that is 0',
      'has another mark',
      'has you as excused',
      'excused you',
      'excused you',
      'In the gradebook that is 12',
      'In the gradebook that is 0',
    ],
  );
  assert.deepEqual(
    parse(read('canvas.csv'), { bom: true, from: 3 }).map(([, id]) => id),
    ['1001'],
  );
});
