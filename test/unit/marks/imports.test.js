// Each import file goes through a model of its system's importer, and the test looks at the gradebook after.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { readRoster } from '../../../src/entries/downloads/roster.ts';
import { checkOutput } from '../../../src/files/output.ts';
import { writeGradebooks } from '../../../src/marks/gradebooks.ts';
import { quickRubric } from '../../../src/marks/rubric.ts';
import { fixture, scratch } from '../../support/cli.js';

const RUBRIC = { ...quickRubric(['wall']), title: 'Soccer' };

/**
 * Canvas finds an assignment by the number after its title, or else by the title, and a student by the second
 * column. Any cell replaces the mark, and an empty one wipes it. It ignores Points Possible for a known assignment.
 */
function intoCanvas(marks, [header, ...rows]) {
  assert.deepEqual([header[0], header[1], header[4], header.length], ['Student', 'ID', 'Section', 6]);
  assert.match(header[5], /^Soccer$| \(77\)$/);
  const students = rows.filter(([name]) => !name.includes('Points Possible'));
  return { ...marks, ...Object.fromEntries(students.map((row) => [row[1], row[5]])) };
}

const ENGLISH = ['Participant ', 'Identifier', 'Grade', 'Last modified (grade)', 'Feedback comments'];
const GERMAN = ['Teilnehmer/in', 'ID', 'Bewertung', 'Zuletzt geändert (Bewertung)', 'Feedback als Kommentar'];

/**
 * Moodle needs three titles in the session's language, and cuts the length of its word for participant off the
 * first. It skips a mark above the maximum, and replaces the comment in any case.
 */
function intoMoodle(marks, [header, ...rows], [participant, ...titles] = ENGLISH) {
  const [id, grade, modified, comment] = titles.map((title) => header.indexOf(title));
  assert.ok(Math.min(id, grade, modified) >= 0);
  const changes = rows.map((row) => [row[id].slice(participant.length), [row[grade], row[comment]]]);
  return { ...marks, ...Object.fromEntries(changes) };
}

const canvasExport = (marks, { title = 'Soccer (77)', points = '100.00' } = {}) =>
  [
    `Student,ID,SIS Login ID,Section,Essay (76),${title},Current Score`,
    ',,,,,Manual Posting,',
    `    Points Possible,,,,5.00,${points},(read only)`,
    ...Object.entries(marks).map(([id, mark]) => `Student ${id},${id},,One,4.00,${mark},80`),
  ].join('\n');

const WORKSHEET =
  'Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments';
const ARBEITSBLATT =
  'ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar';
const worksheet = (marks, { header = WORKSHEET, word = ENGLISH[0], most = '100.00' } = {}) =>
  [
    header,
    ...Object.entries(marks).map(
      ([id, [mark = '', comment = '']]) =>
        `${word}${id},Student ${id},s${id}@example.edu,-,"${mark}","${most}",Yes,-,-,"${comment}"`,
    ),
  ].join('\n');

/** `outcomes` are `[id, score or status, more of the assessment, more of the student]`. */
async function write(out, system, outcomes, text, rubric = RUBRIC) {
  if (text) writeFileSync(join(out, 'roster.csv'), text);
  const roster = text && (await readRoster(join(out, 'roster.csv')));
  const assessments = outcomes.map(([id, outcome, more, own]) => {
    const row = roster?.students.find((listed) => listed.id === String(id))?.row;
    const isMark = typeof outcome === 'number';
    return {
      id: `entry ${id}`,
      students: [{ name: `Student ${id}`, id: String(id), system, row, ...own }],
      status: isMark ? 'graded' : outcome,
      score: isMark ? outcome : { absent: 0 }[outcome],
      series: [],
      notes: [],
      alias: 'team-bcdfghj',
      ...more,
    };
  });
  const { importNotes } = writeGradebooks(assessments, rubric, {
    out,
    roster,
    copies: { identical: [], alike: [], builtIn: [] },
  });
  const path = join(out, `${system}.csv`);
  checkOutput(path, 'gradebook');
  return {
    notes: importNotes.join('\n'),
    rows: existsSync(path) ? parse(readFileSync(path), { bom: true }) : undefined,
  };
}

test('Canvas: only a known mark is imported, and none replaces what was there', async (t) => {
  const before = {
    1: '',
    2: 'EX',
    3: '95.00',
    4: '10.00',
    5: 'N/A',
    6: '',
    7: '70.00',
    8: '',
    9: '',
    10: '',
  };
  const outcomes = [
    [1, 62.5],
    [2, 0],
    [3, 50],
    [4, 50],
    [5, 50],
    [6, 'absent'],
    [7, 'absent'],
    [8, 'held'],
    [9, 'excused'],
    [10, 0],
    [11, 50],
  ];
  const { rows, notes } = await write(scratch(t), 'canvas', outcomes, canvasExport(before));
  assert.deepEqual(intoCanvas(before, rows), { ...before, 1: '62.5', 10: '0' });
  assert.match(
    notes,
    /4 students with a mark that this folder did not write.*Student 2 \(EX\); Student 3 \(95\.00\)/,
  );
  assert.match(notes, /2 students with no submission: Student 6; Student 7/);
  assert.match(notes, /no row in the roster.*Student 11/);
});

test('a regrade replaces any earlier mark of ours, but not one that was changed or given by hand', async (t) => {
  const out = scratch(t);
  const grade = (marks, score) =>
    write(
      out,
      'canvas',
      [1, 2, 3].map((id) => [id, score]),
      canvasExport(marks),
    );
  await grade({ 1: '', 2: '', 3: '80.00' }, 80);
  const exported = { 1: '80.00', 2: '85.00', 3: '80.00' };
  for (const score of [70, 60])
    assert.deepEqual(intoCanvas(exported, (await grade(exported, score)).rows), {
      ...exported,
      1: `${score}`,
    });
});

test("the marks in a released folder's import files are ours, as are those of version 1's record", async (t) => {
  const released = scratch(t, {
    'canvas.csv':
      '\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Soccer\r\nPoints Possible,,,,,100\r\nA,1,,,,80\r\n',
    'moodle.csv': `\ufeffIdentifier,Full name,Grade,Last modified (grade),Feedback comments\r\nParticipant 1,A,80,,<p>Old</p>\r\n`,
  });
  const stored = scratch(t);
  cpSync(fixture('formats/folder-1'), stored, { recursive: true });
  for (const out of [released, stored]) {
    assert.equal((await write(out, 'canvas', [[1, 60]], canvasExport({ 1: '80.00' }))).rows[2][5], '60');
    const { rows } = await write(out, 'moodle', [[1, 60]], worksheet({ 1: ['80.00', 'Old'] }));
    assert.deepEqual(intoMoodle({}, rows)[1], [
      '60',
      '<p>In published results your team is team-bcdfghj.</p>',
    ]);
  }
});

test('marks are scaled as told, and otherwise a wrong total leaves no file, not even an earlier one', async (t) => {
  const rosters = {
    canvas: canvasExport({ 1: '' }, { points: '20.00' }),
    moodle: worksheet({ 1: [] }, { most: '20.00' }),
  };
  for (const [system, roster] of Object.entries(rosters)) {
    const out = scratch(t);
    const { rows } = await write(out, system, [[1, 62.5]], roster, { ...RUBRIC, scaleTo: 20 });
    assert.ok(rows.at(-1).includes('12.5'));
    const refused = await write(out, system, [[1, 62.5]], roster);
    assert.equal(refused.rows, undefined);
    assert.match(refused.notes, /out of 100.*out of 20.*scaleTo: 20/);
  }
});

test('Canvas: the assignment must be known among several, and may be named with its number', async (t) => {
  const out = scratch(t);
  const unknown = await write(out, 'canvas', [[1, 50]], canvasExport({ 1: 'EX' }, { title: 'Project (77)' }));
  assert.equal(unknown.rows, undefined);
  assert.match(unknown.notes, /one of "Essay \(76\)", "Project \(77\)"/);
  const twice = canvasExport({ 1: '' }, { title: 'Essay (77)' });
  assert.equal((await write(out, 'canvas', [[1, 50]], twice, { ...RUBRIC, title: 'Essay' })).rows, undefined);
  const { rows } = await write(out, 'canvas', [[1, 50]], twice, { ...RUBRIC, title: 'Essay (77)' });
  assert.deepEqual(intoCanvas({}, rows), { 1: '50' });
});

test("an only assignment under another title, and a list's column under the rubric's, are respected", async (t) => {
  for (const header of [
    'Student,ID,Section,Project (77)',
    'Name,ID,Room,Soccer',
    'Student,ID,Section,Soccer （77）',
    'Name,ID,Room,Assignment: Soccer (Real)',
  ]) {
    const { rows } = await write(
      scratch(t),
      'canvas',
      [
        [1, 50],
        [2, 50],
      ],
      `${header}\nA,1,x,EX\nB,2,x,\n`,
    );
    assert.deepEqual(
      [rows[0][5], intoCanvas({}, rows)],
      [header.includes('（') ? 'Soccer (77)' : 'Soccer', { 2: '50' }],
    );
  }
});

test('Canvas: anonymous codes get the steps that work, and no file', async (t) => {
  const { rows, notes } = await write(scratch(t), 'canvas', [['anon_aB3xZ', 50, {}, { anonymous: true }]]);
  assert.equal(rows, undefined);
  assert.match(notes, /Turn anonymous grading off.*SpeedGrader/);
});

test("Canvas spreads a mark over a group, so members who differ bring a step; two entries' marks are no mark", async (t) => {
  const group = { id: 'group' };
  const notesFor = async (second) =>
    (
      await write(scratch(t), 'canvas', [
        [1, 50, group],
        [2, second, group],
      ])
    ).notes;
  assert.doesNotMatch(await notesFor(50), /individually/);
  assert.match(await notesFor('held'), /individually.*differ in group/);
  const { rows } = await write(scratch(t), 'canvas', [
    [1, 50],
    [1, 0],
    [2, 40],
    [2, 40],
  ]);
  assert.deepEqual([rows.length, intoCanvas({}, rows)], [3, { 2: '40' }]);
});

test('Moodle: a comment tells the alias, and marks and comments given by hand stay', async (t) => {
  const out = scratch(t);
  const before = { 1: [], 2: ['90.00', 'Seen'], 3: ['', 'See me'], 4: [] };
  const outcomes = [
    [1, 50, { notes: ['<b> & co'] }],
    [2, 50],
    [3, 50],
    [4, 'absent'],
    [13, 50],
  ];
  const first = await write(out, 'moodle', outcomes, worksheet(before));
  const comment = '<p>&#60;b&#62; &#38; co</p><p>In published results your team is team-bcdfghj.</p>';
  const after = intoMoodle(before, first.rows);
  assert.deepEqual(after, { ...before, 1: ['50', comment], 3: ['50', 'See me'] });
  assert.match(first.notes, /Always tick "Allow updating records that have been modified more recently"/);
  assert.match(first.notes, /may be a group's: Student 13/);

  const { rows } = await write(out, 'moodle', [[1, 40, { alias: 'team-k' }]], worksheet(after));
  assert.deepEqual(intoMoodle(after, rows)[1], ['40', '<p>In published results your team is team-k.</p>']);
});

test('Moodle: a worksheet in another language is answered in that language', async (t) => {
  const before = { 1: [], 2: ['90,50'] };
  const roster = worksheet(before, { header: ARBEITSBLATT, word: GERMAN[0], most: '100,00' });
  const after = intoMoodle(
    before,
    (
      await write(
        scratch(t),
        'moodle',
        [
          [1, 62.5],
          [2, 50],
        ],
        roster,
      )
    ).rows,
    GERMAN,
  );
  assert.deepEqual([after[1][0], after[2]], ['62.5', before[2]]);
});

test("Moodle: no file for a scale, or for numbers that may be groups'", async (t) => {
  const scale = worksheet(
    { 1: [] },
    { header: WORKSHEET.replace('Maximum Grade', 'Scale'), most: 'Fail\nPass' },
  );
  const group = [[13, 50, {}, { name: 'Rockets', mayBeGroup: true }]];
  for (const [outcomes, roster, cause] of [
    [[[1, 50]], scale, /on a scale/],
    [group, undefined, /Give the grading worksheet/],
  ]) {
    const { rows, notes } = await write(scratch(t), 'moodle', outcomes, roster);
    assert.equal(rows, undefined);
    assert.match(notes, cause);
  }
});
