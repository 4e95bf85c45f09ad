import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { packTeam } from '../../../src/pack/pack.ts';
import { ROOT } from '../../support/cli.js';
import { filesIn, notebookOf, tarOf, within, zipOf } from '../../support/downloads.js';
import { find, holds, TEAM, whose } from './support.js';

const OTHER = TEAM.replace('Mine', 'Other');
const STARTER = readFileSync(join(ROOT, 'starters/team.py'), 'utf8');
const SCRIPT = 'export default { create() {} }';

const fromCanvas = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, file], at) => [`class/a_1001_${501 + at}_${name}`, file]),
  );

/** The same files from Canvas, from Moodle, in a class folder, and in an autograder's folder. */
const WAYS = [
  (t, files, options) => find(t, fromCanvas(files), ['class'], options),
  (t, files, options) =>
    find(t, { 'class.zip': zipOf(within('A_1001_assignsubmission_file', files)) }, ['class.zip'], options),
  (t, files, options) => find(t, within('class/1001', files), ['class'], options),
  (t, files, options) => find(t, within('1001', files), ['1001'], { loneFolder: 'team', ...options }),
];

async function verdictOf({ candidates: [candidate], held, rejected }) {
  if (!candidate) return held.length > 0 ? [held[0].kind, ...held[0].choices] : rejected[0].failure.kind;
  const { code } = await packTeam(candidate.argument, { choice: candidate.choice });
  return code.files[0].name;
}

/** Each has the file that plays, or else why it is held and the choices. */
const SUBMISSIONS = [
  [{ 'team.py.txt': TEAM }, 'team.py'],
  [{ 'project.tar.gz': tarOf({ './project/mine.py': TEAM, './project/._mine.py': '' }) }, 'mine.py'],
  [{ 'work.zip': zipOf({ 'a.tgz': tarOf({ 'mine.py.txt': TEAM }) }) }, 'mine.py'],
  [{ 'Copy of Project.ipynb': notebookOf(TEAM), 'report.pdf': '' }, 'Copy of Project.ipynb.py'],
  [{ 'Project.ipynb': notebookOf(TEAM, 'play_game(Mine)'), 'project.py': TEAM }, 'project.py'],
  [{ 'Project.ipynb': notebookOf(TEAM), 'old.py': OTHER }, ['several-teams', 'Project.ipynb', 'old.py']],
  [{ 'mine.py': TEAM, 'old.py': OTHER }, ['several-teams', 'mine.py', 'old.py']],
  [{ 'mine.py': TEAM, 'old.js': SCRIPT }, ['several-teams', 'mine.py', 'old.js']],
  [{ 'team.py': TEAM, 'team.js': SCRIPT }, ['several-teams', 'team.js', 'team.py']],
  [{ 'team (1).py': TEAM, 'team.py': OTHER }, ['several-teams', 'team (1).py', 'team.py']],
  [{ 'team.py.txt': TEAM, 'team.py': OTHER }, ['several-teams', 'team (1).py', 'team.py']],
  [
    { 'base.py': TEAM, 'best.py': 'import base\nclass Best(base.Mine): pass' },
    ['several-teams', 'base.py', 'best.py'],
  ],
  [
    { 'old.py': OTHER, 'new.zip': zipOf({ 'mine.py': TEAM }) },
    ['several-teams', 'new.zip/mine.py', 'old.py'],
  ],
  [
    { 'a.zip': zipOf({ 'team.py': TEAM }), 'b.zip': zipOf({ 'team.py': OTHER }) },
    ['several-teams', 'a.zip/team.py', 'b.zip/team.py'],
  ],
  [{ 'a.py': TEAM, 'b.py': TEAM.replaceAll('\n', '\r\n') }, 'a.py'],
  [{ 'team.py': TEAM, 'old.py': OTHER, 'backup.7z': '' }, 'team.py'],
  [{ 'team.py': STARTER, 'mine.py': TEAM }, ['several-teams', 'mine.py', 'team.py']],
  [
    { 'team.py': STARTER.replace('My Team', 'Named'), 'old.py': TEAM },
    ['several-teams', 'old.py', 'team.py'],
  ],
  [{ 'mine.py': STARTER, 'old.py': TEAM }, ['several-teams', 'mine.py', 'old.py']],
  [{ 'team.py': STARTER, 'project.7z': '' }, ['unopened-archive']],
  [{ 'old.py': TEAM, 'final.7z': '' }, ['unopened-archive']],
  [{ 'old.py': TEAM, 'final.zip': 'damaged' }, ['unopened-archive']],
  [{ 'mine.py': TEAM, 'plots.zip': zipOf({ 'a.png': '' }) }, 'mine.py'],
  [{ 'plots.py': '', 'project.rar': '' }, ['unopened-archive']],
];

for (const [files, verdict] of SUBMISSIONS)
  test(`${Object.keys(files).join(' + ')} gives ${verdict}, however it comes`, async (t) => {
    for (const [way, handIn] of WAYS.entries())
      assert.deepEqual([way, await verdictOf(await handIn(t, files))], [way, verdict]);
  });

test('what a download may hold may be given by itself, or in a class folder', async (t) => {
  const files = { 'a.py.txt': TEAM, 'b.tar.gz': tarOf({ 'a.py': TEAM }), 'c.zip': zipOf({ 'a.py': TEAM }) };
  for (const name of Object.keys(files))
    assert.equal(await verdictOf(await find(t, files, [name], { loneFolder: 'either' })), 'a.py');
  const found = await find(t, within('class', { ...files, 'd.7z': '', 'data.zip': zipOf({ x: '' }) }), [
    'class',
  ]);
  assert.deepEqual(Object.keys(whose(found.candidates)), Object.keys(files));
  assert.deepEqual(
    [holds(found), found.ignored],
    [{ 'd.7z': ['unopened-archive'] }, [{ id: 'data.zip', message: 'not a team' }]],
  );
});

test('an archive that the code opens stays as it is', async (t) => {
  const files = { 'mine.py': 'class Mine(Base): load("model")', 'model.zip': zipOf({ data: '' }) };
  const { candidates } = await find(t, fromCanvas(files), ['class']);
  assert.deepEqual(Object.keys(filesIn(candidates[0].source)), ['mine.py', 'model.zip']);
});

test('a team that was pasted as text, or a link, is held', async (t) => {
  const files = {
    'a_1001_text.html': '<pre>def&nbsp;act(self, view):',
    'b_1002_link.html': '',
    'c_1003_503_team.txt': 'def act(',
  };
  const found = await find(t, within('class', files), ['class']);
  assert.deepEqual(Object.values(holds(found)), Array(3).fill(['missing-files']));
});

test('"use" names a choice or a path, and changes neither the id nor the fingerprint', async (t) => {
  const files = { 'mine.py': TEAM, 'old.py': OTHER };
  for (const handIn of WAYS) {
    const [before] = (await handIn(t, files)).held;
    const found = await handIn(t, files, { decisions: { 1001: { use: 'old.py' } } });
    assert.equal(await verdictOf(found), 'old.py');
    assert.deepEqual(
      [found.candidates[0].id, found.candidates[0].fingerprint],
      [before.id, before.fingerprint],
    );
    const [again] = (await handIn(t, files, { decisions: { 1001: { use: 'mien.py' } } })).held;
    assert.deepEqual(
      [again.choices, /you decided to use mien\.py/.test(again.reason)],
      [before.choices, true],
    );
  }
  const mailed = { ...fromCanvas({ 'a.7z': '' }), 'mail/a.tar.gz': tarOf({ 'late.py': TEAM }) };
  const decisions = { 1001: { use: 'mail/a.tar.gz' } };
  assert.equal(await verdictOf(await find(t, mailed, ['class'], { decisions })), 'late.py');
});

const CANVAS_NAMES = [
  [
    'a number that two names share',
    { red_2026_4001_90001_: 'red_2026 4001', blue_2026_4002_90002_: 'blue_2026 4002' },
  ],
  [
    "the class's other attachments",
    { red_2026_4001_90001_: 'red_2026 4001', a_4002_90002_: 'a 4002', b_4003_90003_20261005_: 'b 4003' },
  ],
  ['LATE', { red_2026_LATE_4001_90001_: 'red_2026 4001 late', a_LATE_4002_90002_2026_: 'a 4002 late' }],
];

for (const [title, names] of CANVAS_NAMES)
  test(`Canvas: a name with three numbers is settled by ${title}`, async (t) => {
    const files = Object.fromEntries(Object.keys(names).map((start) => [`class/${start}team.py`, TEAM]));
    const { candidates } = await find(t, files, ['class']);
    assert.deepEqual(
      whose(candidates),
      Object.fromEntries(Object.entries(names).map(([start, who]) => [`${start}team.py`, [who]])),
    );
  });

test('Canvas: with nothing to settle it, such a name is held', async (t) => {
  const files = {
    'class/red_2026_4001_90001_team.py': TEAM,
    'roster.csv': 'Student,ID,Section\nStudent A,4001,',
  };
  assert.match((await find(t, files, ['class'])).held[0].reason, /user 4001's or user 2026's/);
  for (const options of [{ roster: 'roster.csv' }, { decisions: { 4001: { accept: ['student-in-doubt'] } } }])
    assert.equal((await find(t, files, ['class'], options)).candidates[0].students[0].id, '4001');
});

test("a team gets the instructor's modules that it imports, and nothing else from beside it", async (t) => {
  const mine = `import course, solution, roster\nopen("roster.csv"), open("rubric.yml")\nclass Mine(course.Base): pass`;
  const beside = {
    'course.py': 'import tools\nclass Base(Team): pass',
    'tools.py': '',
    'unused.py': '',
    'solution.py': 'class Best(Team):\n  def act(self, view): pass',
    'roster.csv': 'Name\nStudent A',
    'rubric.yml': '',
    'notes.txt': '',
  };
  for (const name of ['A_1_assignsubmission_file_mine.py', 'A_1_assignsubmission_file/mine.py']) {
    const found = await find(t, within('class', { [name]: mine, ...beside }), ['class']);
    const { argument, choice } = found.candidates.find(({ students }) => students);
    const { code } = await packTeam(argument, { choice });
    assert.deepEqual(
      code.files.map(({ name }) => name),
      ['mine.py', 'course.py', 'tools.py'],
    );
    assert.deepEqual(
      found.ignored.filter(({ message }) => /helper/.test(message)).map(({ id }) => id),
      ['course.py', 'tools.py'],
    );
  }
});

test("the instructor's data is given if a helper names it, or once it is accepted, and a roster never", async (t) => {
  const beside = {
    'course.py': 'open("field.json"), open("people.csv")',
    'kit/__init__.py': 'open(HERE / "maps/small.txt")',
    'kit/maps/small.txt': '',
    'field.json': '{}',
    'data/weights.json': '{}',
    'people.csv': 'Name\nA',
    'last-year.csv': 'Student,Mark',
  };
  async function outcomeOf(line, decisions) {
    const files = within('class', { 'A_1_assignsubmission_file_mine.py': `${TEAM}${line}`, ...beside });
    const { candidates, held } = await find(t, files, ['class'], { roster: 'class/people.csv', decisions });
    if (held.length > 0) return [held[0].canAccept, /it \w+ (\S+),/.exec(held[0].reason)[1]];
    const { code } = await packTeam(candidates.find(({ students }) => students).argument);
    return code.files.map(({ name }) => name).slice(1);
  }
  const accepted = { 1: { accept: ['missing-files'] } };
  assert.deepEqual(await outcomeOf('import course'), ['course.py', 'field.json']);
  assert.deepEqual(await outcomeOf('import kit'), ['kit/__init__.py', 'kit/maps/small.txt']);
  assert.deepEqual(await outcomeOf('open("data/weights.json")'), [true, 'weights.json']);
  assert.deepEqual(await outcomeOf('open("data/weights.json")', accepted), ['data/weights.json']);
  assert.deepEqual(await outcomeOf('open("last-year.csv")', accepted), [false, 'last-year.csv']);
  assert.deepEqual(await outcomeOf('open("people.csv"), open("../results")', accepted), []);
});
