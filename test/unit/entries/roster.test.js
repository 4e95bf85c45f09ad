import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { readRoster } from '../../../src/entries/downloads/roster.ts';
import { scratch } from '../../support/cli.js';
import { within } from '../../support/downloads.js';
import { find, reasons, TEAM, whose } from './support.js';

const ROSTERS = {
  canvas: `Student|ID|SIS User ID|SIS Login ID|Section|Soccer (77)
|||||Manual Posting
    Points Possible|||||10.00
"A, Student"|1001|s1|logina|One|
"É, Student"|1002|s2|logine|One|
"Student, Test"|1999||f00|One|`,
  'moodle-worksheet': `Identifier|Full name|Email address|Status|Group|Grade|Maximum Grade
Participant 2001|Student A|a@example.edu|Submitted for grading - 2 hours late|Group 1||10.00
Participant 2002|Student É|e@example.edu|Submitted for grading|Group 1||10.00
Participant 2003|Student C|c@example.edu|No submission|Group 2||10.00`,
  'moodle-grades': `First name|Last name|ID number|Institution|Department|Email address
Student|A|2002|||a@example.edu
Student|É|2001|||e@example.edu`,
  gradescope: `First Name|Last Name|SID|Email|Lateness (H:M:S)
Student|A|12|a@example.edu|01:00:00
Student|É|13|e@example.edu|00:00:00`,
  github: `identifier|github_username|github_id|name
Student A|login-a|71|
Student É|||`,
  list: `Name|Student number
Student A|s1
Student É|s2`,
};
const STUDENTS = {
  canvas: ['A, Student 1001', 'É, Student 1002'],
  'moodle-worksheet': ['Student A 2001 late', 'Student É 2002', 'Student C 2003'],
  'moodle-grades': ['Student A 2002', 'Student É 2001'],
  gradescope: ['Student A 12 late', 'Student É 13'],
  github: ['Student A login-a', 'Student É '],
  list: ['Student A s1', 'Student É s2'],
};
const plain = (kind) => ROSTERS[kind].replaceAll('|', ',');

const SAVED = [
  (text) => text.replaceAll('|', ','),
  (text) => `\ufeff${text.replaceAll('|', ';').replaceAll('"', '').replaceAll('\n', '\r\n;;;\r\n')}\r\n\r\n`,
  (text) => `Spring term\n\n${text.replace(/.*/, (header) => header.toUpperCase()).replaceAll('|', '\t')}`,
];

async function read(t, text) {
  const { kind, students } = await readRoster(join(scratch(t, { 'roster.csv': text }), 'roster.csv'));
  return [kind, whose([{ id: 'all', students }]).all];
}

for (const kind of Object.keys(ROSTERS)) {
  test(`a ${kind} roster reads the same however a spreadsheet saved it`, async (t) => {
    for (const save of SAVED) assert.deepEqual(await read(t, save(ROSTERS[kind])), [kind, STUDENTS[kind]]);
  });
}

test('a list needs no header, and a worksheet may be in another language', async (t) => {
  assert.deepEqual(await read(t, 'Student A\nStudent B,s2\nc@example.edu\n'), [
    'list',
    ['Student A ', 'Student B s2', 'c@example.edu c@example.edu'],
  ]);
  const german =
    'ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt\nTeilnehmer/in2001,Student A,a@example.edu,,,,';
  assert.deepEqual(await read(t, german), ['moodle-worksheet', ['Student A 2001']]);
});

test('a roster that cannot be read says why', async (t) => {
  await assert.rejects(
    read(t, Buffer.from('Name\nStudent É', 'latin1')),
    /roster\.csv: it is not text in UTF-8/,
  );
  await assert.rejects(read(t, 'Name,Email\n'), /lists no students/);
  await assert.rejects(read(t, 'Name,Email\n"Student A,a@example.edu'), /Quote Not Closed.* line 2/);
});

const withRoster = (t, roster, files) =>
  find(t, { 'roster.csv': roster, ...within('class', files) }, ['class'], { roster: 'roster.csv' });

test('Canvas: the roster gives names, and those who handed in nothing', async (t) => {
  const found = await withRoster(t, plain('canvas'), {
    'astudent_1001_501_team.py': TEAM,
    'éstudent_1003_502_team.py': TEAM,
  });
  assert.deepEqual(Object.values(whose(found.candidates)), [['A, Student 1001'], ['éstudent 1003']]);
  assert.deepEqual(
    found.candidates.map(({ students }) => students[0].row),
    [2, undefined],
  );
  assert.deepEqual(reasons(found), { 'É, Student': 'nothing was handed in' });
});

test("a group's number is not taken for a participant's, and the group becomes its members", async (t) => {
  const found = await withRoster(t, plain('moodle-worksheet'), {
    'Group 1_2003_assignsubmission_file/team.py': TEAM,
  });
  assert.deepEqual(Object.values(whose(found.candidates)), [['Student A 2001 late', 'Student É 2002']]);
  assert.deepEqual(whose(found.rejected), { 'Student C': ['Student C 2003'] });
});

test("Moodle's grade export is matched by name, and never between namesakes", async (t) => {
  const found = await withRoster(t, plain('moodle-grades'), {
    'Student A_2001_assignsubmission_file/team.py': TEAM,
    'Student É_2005_assignsubmission_file/team.py': TEAM,
    'Student É_2006_assignsubmission_file/team.py': TEAM,
  });
  assert.deepEqual(
    found.candidates.map(({ students }) => students[0].row),
    [0, undefined, undefined],
  );
});

test("GitHub's roster shows that a folder holds its repositories", async (t) => {
  const found = await withRoster(t, plain('github'), { 'hw-login-a/team.py': TEAM });
  assert.deepEqual(whose(found.candidates), { 'hw-login-a': ['Student A login-a'] });
});

test("a plain class is matched by its files' names", async (t) => {
  const found = await withRoster(t, plain('list'), {
    'hw1_student-a.py': TEAM,
    's2.pdf': '',
    'other.py': TEAM,
  });
  assert.deepEqual(whose(found.candidates), { 'hw1_student-a.py': ['Student A s1'], 'other.py': undefined });
  assert.deepEqual(whose(found.rejected), { 's2.pdf': ['Student É s2'] });
});

test('ids that became decimals are read whole, and a row of totals is no student', async (t) => {
  const folder = scratch(t, {
    'canvas.csv': 'Student,ID,Section\nStudent A,1001.0,1\n',
    'moodle.csv': 'Identifier,Full name\nParticipant 2001,Student A\nTotal,\n',
  });
  const idsIn = async (name) => (await readRoster(join(folder, name))).students.map(({ id }) => id);
  assert.deepEqual([await idsIn('canvas.csv'), await idsIn('moodle.csv')], [['1001'], ['2001']]);
});
