import assert from 'node:assert/strict';
import { test } from 'node:test';
import { filesIn, within, zipOf } from '../../support/downloads.js';
import { find, reasons, TEAM, whose } from './support.js';

/** Checks a download as a zip, as the folder that it unpacks to, and as a zip of that folder. */
function inEachForm(title, files, check, folder = 'class') {
  const forms = [
    ['a zip', { [`${folder}.zip`]: zipOf(files) }, `${folder}.zip`],
    ['a folder', within(folder, files), folder],
    ['a zipped folder', { 'all.zip': zipOf({ ...within(folder, files), '__MACOSX/._x': '' }) }, 'all.zip'],
  ];
  for (const [form, onDisk, typed] of forms)
    test(`${title}, as ${form}`, async (t) => {
      const found = await find(t, onDisk, [typed]);
      const filesOf = (start) => filesIn(found.candidates.find(({ id }) => id.startsWith(start)).source);
      check(found, filesOf);
    });
}

inEachForm(
  'Canvas: one entry for each student',
  {
    'studenta_1001_50001_team.py': TEAM,
    'studenta_1001_50009_report.pdf': '%PDF',
    'studentb_LATE_1002_50002_team-2.py': TEAM,
    'studentc_1003_50003_team.py': `import helper\n${TEAM}`,
    'studentc_1003_50004_helper-1.py': 'X = 1',
    'studentd_1004_50005_project.zip': zipOf({ 'project/team.py': TEAM, '__MACOSX/project/._team.py': '' }),
    'studenté_1005_text.html': '<p>Sorry',
    'team_1_1006_50006_team.py': TEAM,
    'LATE_anon_aB3dE_50007_team.py': TEAM,
    'studentg_1007_50008_team.py': TEAM,
    'studenth_1008_50008_team.py': TEAM,
  },
  (found, filesOf) => {
    assert.deepEqual(
      found.downloads.map(({ system, submissions }) => [system, submissions]),
      [['canvas', 8]],
    );
    assert.deepEqual(whose(found.candidates), {
      'LATE_anon_aB3dE_50007_team.py': ['anon_aB3dE anon_aB3dE late'],
      'studenta_1001_50001_team.py': ['studenta 1001'],
      'studentb_LATE_1002_50002_team-2.py': ['studentb 1002 late'],
      'studentc_1003_50003_team.py': ['studentc 1003'],
      'studentd_1004_50005_project.zip': ['studentd 1004'],
      'studentg_1007_50008_team.py': ['studentg 1007', 'studenth 1008'],
      'team_1_1006_50006_team.py': ['team_1 1006'],
    });
    assert.deepEqual(
      ['studenta', 'studentb', 'studentc', 'studentd'].map((name) => Object.keys(filesOf(name))),
      [['team.py'], ['team.py'], ['helper.py', 'team.py'], ['project/team.py']],
    );
    assert.deepEqual(whose(found.rejected), { 'studenté_1005_text.html': ['studenté 1005'] });
    assert.match(found.rejected[0].message, /no team was handed in, only text\.html/);
  },
);

inEachForm(
  'Canvas: the newest of a file that was uploaded again plays',
  {
    'studenta_1001_99_team.py': `${TEAM}# old`,
    'studenta_1001_100_team-1.py': `${TEAM}# new`,
    'studentc_1003_301_team.js': "import './level-1.js'; export default { create() {} }",
    'studentc_1003_302_level-1.js': '',
    'studentd_1004_401_work.zip': zipOf({ 'team.py': `${TEAM}# old` }),
    'studentd_1004_402_work (1).zip': zipOf({ 'team.py': `${TEAM}# new` }),
    'studente_1005_501_team.py': `import lib\n${TEAM}`,
    'studente_1005_502_lib.zip': zipOf({ 'lib/__init__.py': '' }),
  },
  (found, filesOf) => {
    assert.deepEqual(filesOf('studenta_1001_100_'), { 'team.py': `${TEAM}# new` });
    assert.deepEqual(Object.keys(filesOf('studentc')), ['level-1.js', 'team.js']);
    assert.deepEqual(filesOf('studentd_1004_402_'), { 'team.py': `${TEAM}# new` });
    assert.deepEqual(Object.keys(filesOf('studente')), ['lib/__init__.py', 'team.py']);
    assert.match(found.warnings.join('\n'), /team-1\.py replaces team\.py/);
  },
);

inEachForm(
  'Moodle: folders, flat files, blind marking and groups',
  {
    'Student Å_2001_assignsubmission_file_/team.py': TEAM,
    'Student B_2002_assignsubmission_file/team.zip': zipOf({ 'inner.zip': zipOf({ 'team.py': TEAM }) }),
    'Student C_2003_assignsubmission_file/report.pdf': '%PDF',
    'Student C_2003_assignsubmission_onlinetext/onlinetext.html': '<p>',
    'Participant_2004_assignsubmission_file_my_team.py': TEAM,
    'Participant_2004_assignsubmission_file_helper.py': '',
    'Participant_2005_assignsubmission_file_team.rar': 'Rar!',
    'Default group_assignsubmission_file/team.py': TEAM,
    'Group-1-Student F_2006_assignsubmission_file_/team.py': TEAM,
    'Group-1-Student G-H_2007_assignsubmission_file_/team.py': TEAM,
    'Group-2-Student I_2008_assignsubmission_file_/team.py': `${TEAM}# another`,
  },
  (found, filesOf) => {
    assert.deepEqual(whose(found.candidates), {
      'Default group_assignsubmission_file': ['Default group '],
      'Group-1-Student F_2006_assignsubmission_file_': ['Student F 2006', 'Student G-H 2007'],
      'Group-2-Student I_2008_assignsubmission_file_': ['Group-2-Student I 2008'],
      'Participant_2004_assignsubmission_file_my_team.py': ['Participant 2004'],
      'Student B_2002_assignsubmission_file': ['Student B 2002'],
      'Student Å_2001_assignsubmission_file_': ['Student Å 2001'],
    });
    assert.deepEqual(Object.keys(filesOf('Student B')), ['team.py']);
    assert.deepEqual(Object.keys(filesOf('Participant')), ['helper.py', 'my_team.py']);
    const { rejected } = found;
    assert.deepEqual(Object.values(whose([...found.held, ...rejected])), [
      ['Participant 2005'],
      ['Student C 2003'],
    ]);
    assert.match(rejected[0].message, /no team was handed in, only report\.pdf/);
  },
);

const METADATA = `---
submission_3001:
  :submitters:
  - :name: Student A
    :sid: 0012
    :email: a@example.edu
  - :name: !binary |-
      ${Buffer.from('Student É').toString('base64')}
    :sid:
    :email: e@example.edu
  :created_at: 2024-01-02 03:04:05.000000000 Z
  :results:
    output: |-
      - line

      another
  :history:
  - :submitters: []
    :id: 7
submission_3002:
  :submitters:
  - :name: Student B
    :sid: '13'
    :email: b@example.edu
`;

inEachForm(
  'Gradescope: a group is one entry, and every submitter is listed',
  { 'submission_metadata.yml': METADATA, 'submission_3001/team.py': TEAM, 'submission_3003/team.py': TEAM },
  (found) => {
    assert.deepEqual(whose(found.candidates), {
      submission_3001: ['Student A 0012', 'Student É e@example.edu'],
      submission_3003: [],
    });
    assert.deepEqual(whose(found.held), { submission_3002: ['Student B 13'] });
    assert.equal(found.candidates[0].students[0].submittedAt, Date.UTC(2024, 0, 2, 3, 4, 5));
    assert.deepEqual(found.warnings, ['submission_metadata.yml does not say whose submission_3003 is.']);
  },
);

const checkLogins = (found) =>
  assert.deepEqual(whose(found.candidates), { 'hw-1-login-a': ['login-a login-a'], 'hw-1-b': ['b b'] });
const REPOSITORIES = { 'hw-1-login-a/team.py': TEAM, 'hw-1-b/team.py': TEAM };
inEachForm("GitHub Classroom: by its folder's name", REPOSITORIES, checkLogins, 'hw-1-submissions');
inEachForm(
  'GitHub Classroom: by the clones',
  { ...REPOSITORIES, 'hw-1-login-a/.git/HEAD': '', 'hw-1-b/.git/HEAD': '' },
  checkLogins,
);

test('a plain zip is a class or one team, and has aliases', async (t) => {
  const files = {
    'class.zip': zipOf({
      'all/a.py': TEAM,
      'all/b/team.py': TEAM,
      'all/c.zip': zipOf({ 'team.py': TEAM }),
      'all/notes.txt': '',
    }),
    'd.zip': zipOf({ 'work/team.py': TEAM, 'work/helper.py': '' }),
  };
  const { candidates, ignored } = await find(t, files, ['class.zip', 'd.zip']);
  assert.deepEqual(whose(candidates), {
    'a.py': undefined,
    b: undefined,
    'c.zip': undefined,
    'd.zip': undefined,
  });
  assert.deepEqual(ignored, [{ id: 'notes.txt', message: 'not a team' }]);
  for (const { alias } of candidates) assert.match(alias, /^team-[a-z]{7}$/);
});

test('a plain folder is no download, even with dates in its names', async (t) => {
  const files = within('class', {
    'a_2024_10_team.py': TEAM,
    'b_2024_11_team.py': TEAM,
    'team-c/team.py': TEAM,
  });
  const { candidates, downloads } = await find(t, files, ['class']);
  assert.deepEqual(
    [downloads, candidates.map(({ alias }) => alias)],
    [[], [undefined, undefined, undefined]],
  );
});

test("a download's files may be named one by one, and a later one replaces an earlier", async (t) => {
  const files = {
    'first.zip': zipOf({ 'studenta_1001_50001_team.py': TEAM, 'studentb_1002_50002_team.py': TEAM }),
    'mail/studenta_LATE_1001_50003_team.py': TEAM,
    'mail/staff.py': TEAM,
  };
  const found = await find(t, files, Object.keys(files));
  assert.deepEqual(whose(found.candidates), {
    'studentb_1002_50002_team.py': ['studentb 1002'],
    'staff.py': undefined,
    'studenta_LATE_1001_50003_team.py': ['studenta 1001 late'],
  });
  assert.deepEqual(
    found.candidates.filter(({ alias }) => !alias).map(({ id }) => id),
    ['staff.py'],
  );
  assert.deepEqual(reasons(found), {});
  assert.match(found.warnings[0], /studenta handed in twice/);
});
