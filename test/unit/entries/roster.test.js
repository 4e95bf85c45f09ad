import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { RosterMatcher } from '../../../src/entries/downloads/matching.ts';
import { readRoster } from '../../../src/entries/downloads/roster.ts';
import { latenessOf } from '../../../src/marks/lateness.ts';
import { scratch } from '../../support/cli.js';
import { claiming, within, workbookOf } from '../../support/downloads.js';
import { find, holds, reasons, TEAM, whose } from './support.js';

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
  (text) => `Here is the class:\n\`\`\`csv\n${text.replaceAll('|', ',')}\n\`\`\`\n`,
  (text) => text.replace('\n', '\n---|---\n').replace(/^.*$/gm, '|$&|'),
];

const rosterOf = (t, content, name = 'roster.csv') => readRoster(join(scratch(t, { [name]: content }), name));

async function read(t, content, name) {
  const { kind, students } = await rosterOf(t, content, name);
  return [kind, whose([{ id: 'all', students }]).all];
}

for (const kind of Object.keys(ROSTERS)) {
  test(`a ${kind} roster reads the same however a spreadsheet saved it`, async (t) => {
    for (const save of SAVED) assert.deepEqual(await read(t, save(ROSTERS[kind])), [kind, STUDENTS[kind]]);
    const cellsOf = (line) => line.split('|').map((cell) => Number(cell) || cell.replaceAll('"', ''));
    const workbook = workbookOf({ Notes: [['To do']], Class: ROSTERS[kind].split('\n').map(cellsOf) });
    assert.deepEqual(await read(t, workbook, 'roster.XLSX'), [kind, STUDENTS[kind]]);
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
  await assert.rejects(read(t, GERMAN.replace(/^/gm, 'x,')), /worksheet whose columns were moved/);
  await assert.rejects(read(t, 'Name,ID\nTotal,\nTotal,25'), /lists no students/);
  await assert.rejects(read(t, 'Name,Email\n'), /lists no students/);
  await assert.rejects(read(t, 'Name,Email\n"Student A,a@example.edu'), /Quote Not Closed.* line 2/);
});

test('a workbook that is ambiguous, damaged or past a limit says so', async (t) => {
  const list = [['Name'], ['Student A']];
  for (const [workbook, cause] of [
    [workbookOf({ Spring: list, Fall: list }), /each of its sheets Spring, Fall could be/],
    [
      workbookOf({ Class: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
      /more than 5000000 cells/,
    ],
    [claiming(workbookOf({ Class: list }), 2e9), /unpacks to more than 50 MB/],
    [claiming(workbookOf({ Class: list }), 10), /it is damaged/],
    ['Name\nStudent A', /it is damaged/],
  ])
    await assert.rejects(rosterOf(t, workbook, 'roster.xlsx'), cause);
});

const GERMAN = `ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in11,Student A,a@example.edu,Zur Bewertung abgegeben,Up & Under,,"20,00",Ja,"Montag, 5. Oktober 2026, 12:00",-,
Teilnehmer/in12,Student B,b@example.edu,Zur Bewertung abgegeben,Up &amp; Under,"7,50","20,00",Ja,"Montag, 5. Oktober 2026, 12:00",-,Gut
Teilnehmer/in13,Student C,c@example.edu,Keine Abgabe,Rot,,"20,00",Ja,-,-,`;

test('an export gives its columns of marks, and how late each student was', async (t) => {
  const [canvas, english, german, gradescope] = await Promise.all(
    [plain('canvas'), plain('moodle-worksheet'), GERMAN, plain('gradescope')].map((text) =>
      rosterOf(t, text),
    ),
  );
  assert.deepEqual(canvas.gradeColumns, [{ at: 5, title: 'Soccer', pointsPossible: 10 }]);
  assert.deepEqual(english.gradeColumns, [{ at: 5, title: 'Grade', pointsPossible: 10 }]);
  assert.deepEqual(german.gradeColumns, [{ at: 5, title: 'Bewertung', pointsPossible: 20 }]);
  assert.deepEqual([german.worksheet.modified, german.worksheet.comments], [9, 10]);
  assert.deepEqual(
    [english, gradescope, german].map(({ students }) => students.slice(0, 2).map(({ lateMs }) => lateMs)),
    [
      [7_200_000, 0],
      [3_600_000, 0],
      [0, 0],
    ],
  );
});

test('a status in another language that shows a time is not taken for on time', async (t) => {
  const status = 'Zur Bewertung abgegeben – 2 Tage 3 Stunden zu spät';
  const text = GERMAN.replace('Zur Bewertung abgegeben', status).replace(
    'abgegeben,',
    'abgegeben - Bewertet,',
  );
  const roster = await rosterOf(t, text);
  const [late, onTime] = roster.students.map((each) => new RosterMatcher(roster).asStudent(each));
  const rules = { late: { penalty: 0.1, perDay: 0, perHour: 0, most: 1, graceMinutes: 0 } };
  assert.match(latenessOf(late, {}, rules).doubt, /2 Tage 3 Stunden zu spät/);
  assert.equal(latenessOf(late, { late: 1000 }, rules).penalty, 0.1);
  assert.equal(latenessOf(late, {}, {}).penalty, 0);
  assert.equal(latenessOf(onTime, {}, rules).penalty, 0);
});

const withRoster = (t, roster, files, decisions) =>
  find(t, { 'roster.csv': roster, ...within('class', files) }, ['class'], {
    roster: 'roster.csv',
    decisions,
  });
const authors = ({ candidates }) => Object.values(whose(candidates));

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

test("Moodle: a group gets its mark whatever its name and the worksheet's language", async (t) => {
  const files = { 'Up amp; Under_13_assignsubmission_file/team.py': TEAM };
  for (const title of ['Gruppe', 'Hópur']) {
    const found = await withRoster(t, GERMAN.replace('Gruppe', title).replace('&amp;', '&'), files);
    assert.deepEqual(authors(found), [['Student A 11', 'Student B 12']]);
    assert.deepEqual([reasons(found), found.held], [{ 'Student C': 'nothing was handed in' }, []]);
  }
});

test("Moodle: a number is no participant's unless the name fits, and a group's members await a decision", async (t) => {
  const found = await withRoster(t, plain('moodle-worksheet'), {
    'Renamed_2003_assignsubmission_file/team.py': TEAM,
  });
  const [{ row, mayBeGroup }] = found.candidates[0].students;
  assert.deepEqual([row, mayBeGroup], [undefined, true]);
  const doubt = ['student-in-doubt', 'Renamed_2003_assignsubmission_file'];
  assert.deepEqual(holds(found), { 'Student A': doubt, 'Student É': doubt });
});

test('Moodle: an extension, or a submission that the download lacks, is no absence', async (t) => {
  const roster = plain('moodle-worksheet').replace(
    'No submission',
    'No submission - Extension granted until: Monday',
  );
  const found = await withRoster(t, roster, { 'Student A_2001_assignsubmission_file/team.py': TEAM });
  assert.deepEqual(
    [holds(found), found.rejected],
    [{ 'Student É': ['missing-files'], 'Student C': ['missing-files'] }, []],
  );
});

const GROUP = { 'group1_1001_90001_team.py': TEAM };

test("Canvas: a group's other members are held until the roster or a decision names them", async (t) => {
  const found = await withRoster(t, plain('canvas'), GROUP);
  assert.deepEqual(
    [holds(found), found.rejected],
    [{ 'É, Student': ['student-in-doubt', 'group1_1001_90001_team.py'] }, []],
  );
  const both = [['A, Student 1001', 'É, Student 1002']];
  const grouped =
    'Student,ID,Section,Group\n"A, Student",1001,,Group 1\n"É, Student",1002,,Group 1\nStudent C,1003,,Group-1';
  assert.deepEqual(authors(await withRoster(t, grouped, GROUP)), both);
  assert.deepEqual(
    authors(await withRoster(t, plain('canvas'), GROUP, { 1002: { use: 'group1_1001_90001_team.py' } })),
    both,
  );
  const accepted = await withRoster(t, plain('canvas'), GROUP, { 1002: { accept: ['student-in-doubt'] } });
  assert.deepEqual([accepted.held, reasons(accepted)], [[], { 'É, Student': 'nothing was handed in' }]);
});

test('Canvas: with an anonymous download nobody is matched, or absent', async (t) => {
  const found = await withRoster(t, plain('canvas'), { 'anon_aB3dE_501_team.py': TEAM });
  assert.deepEqual([found.candidates[0].students[0].anonymous, found.rejected, found.held], [true, [], []]);
  assert.match(found.warnings[0], /the download is anonymous/);
});

test('a student with two teams is held, and one with a team and other files is not', async (t) => {
  const named = { 's11.py': TEAM, 's11_old.py': TEAM, 's22.py': TEAM, 's22_plots.py': '', 's22.pdf': '' };
  const roster = 'Name,ID\nStudent A,s11\nStudent B,s22';
  const owned = ({ candidates }) =>
    candidates.filter(({ students }) => students.length > 0).map(({ id }) => id);
  const found = await withRoster(t, roster, named);
  assert.deepEqual(
    [holds(found), owned(found)],
    [{ 'Student A': ['student-in-doubt', 's11.py', 's11_old.py'] }, ['s22.py']],
  );
  assert.deepEqual(owned(await withRoster(t, roster, named, { s11: { use: 's11_old.py' } })), [
    's11_old.py',
    's22.py',
  ]);
});

test('in a plain class, those who may own a team that names nobody are held', async (t) => {
  const found = await withRoster(t, plain('list'), { 's1.py': TEAM, 'rockets.py': TEAM });
  assert.deepEqual(holds(found), { 'Student É': ['student-in-doubt', 'rockets.py'] });
});

test('matching looks at each row of a roster a fixed number of times', () => {
  const looksAt = (size) => {
    let looks = 0;
    const counted = (row) => new Proxy(row, { get: (target, key) => ++looks && target[key] });
    const rows = Array.from({ length: size }, (_, row) => ({
      row,
      name: `Student ${row}`,
      id: `${row}`,
      identifiers: [`s${row}`],
      group: `g${row >> 1}`,
    }));
    const matcher = new RosterMatcher({ kind: 'list', students: rows.map(counted) });
    const all = rows.map(({ name }) => ({
      students: [counted({ name, id: 'x', system: 'moodle' })],
      group: name,
    }));
    assert.equal(matcher.authorsOfAll(all).get(all[7]).students[0].row, 7);
    for (const { name } of rows) matcher.authorsOfFile(`${name}.py`);
    return looks;
  };
  assert.ok(looksAt(3000) < 11 * looksAt(300));
});
