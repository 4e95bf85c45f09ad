import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { packTeam } from '../../../src/pack/pack.ts';
import { scratch } from '../../support/cli.js';
import { claiming, linkTo, tarOf, zipOf } from '../../support/downloads.js';
import { find, reasons, TEAM } from './support.js';

const nested = (depth) => zipOf(depth === 1 ? { 'team.py': TEAM } : { 'next.zip': nested(depth - 1) });
const many = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`data/${index}`, '']));
const edited = (zip, from, to) => Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');

const BAD_ZIPS = [
  ['climbs out', zipOf({ '../../../../../escaped.py': TEAM }), /leads out of its folder/],
  ['climbs out as on Windows', zipOf({ 'a\\..\\..\\escaped.py': TEAM }), /leads out of its folder/],
  ['names a drive', zipOf({ 'C:/escaped.py': TEAM }), /leads out of its folder/],
  ['holds a link', zipOf({ up: linkTo('../../../../..'), 'up/escaped.py': TEAM }), /work\.zip\/up is a link/],
  ['is too large', claiming(zipOf({ 'team.py': TEAM }), 2e9), /limit of 100 MB/],
  [
    'is larger than it claims',
    claiming(zipOf({ 'team.py': Buffer.alloc(1e6) }), 10),
    /larger than it claims/,
  ],
  ['has too many files', zipOf(many(2001)), /limit of 2000 files/],
  ['is nested too deep', nested(4), /limit of 3 archives/],
  ['has folders too deep', zipOf({ [`${'a/'.repeat(40)}team.py`]: TEAM }), /limit of 32 folders/],
  ['has too long a name', zipOf({ [`${'a'.repeat(300)}.py`]: TEAM }), /a name that no file can have/],
  ['has a file twice', edited(zipOf({ 'team.py': TEAM, 'meat.py': TEAM }), 'meat', 'team'), /is there twice/],
];
const BAD_TARS = [
  ['climbs out', tarOf({ '../../../../../escaped.py': TEAM }), /leads out of its folder/],
  ['starts at the root', tarOf({ '/escaped.py': TEAM }), /leads out of its folder/],
  [
    'holds a link',
    tarOf({ up: { type: 'SymbolicLink', linkpath: '../..' }, 'up/a.py': TEAM }),
    /up is a link/,
  ],
  ['holds a hard link', tarOf({ 'team.py': { type: 'Link', linkpath: '../a' } }), /team\.py is a link/],
  ['holds a pipe', tarOf({ 'team.py': { type: 'FIFO' } }), /not an ordinary file/],
  ['holds a sparse file', tarOf({ 'team.py': { type: 'SparseFile' } }), /not an ordinary file/],
  ['has too many files', tarOf(many(2001)), /limit of 2000 files/],
  ['is nested too deep', tarOf({ 'next.zip': nested(3) }), /limit of 3 archives/],
];
const megabyte = gzipSync(Buffer.alloc(1e6));
const UNOPENED = [
  [
    'zip',
    'was altered',
    edited(zipOf({ 'team.py': [TEAM, { level: 0 }] }), 'Mine', 'Ours'),
    /checksum is wrong/,
  ],
  ['zip', 'is cut short', nested(1).subarray(0, 60), /work\.zip is damaged, or is not a zip/],
  [
    'zip',
    'has a team among too many files',
    zipOf({ 'team.py': TEAM, ...many(2001) }),
    /limit of 2000 files/,
  ],
  ['tar.gz', 'is cut short', gzipSync(gunzipSync(tarOf({ 'a.py': TEAM })).subarray(0, 530)), /is damaged/],
  ['tar.gz', 'is compressed twice', gzipSync(tarOf({ 'team.py': TEAM })), /is damaged, or is not a tar/],
  ['tar.gz', 'inflates to 5 GB', Buffer.concat(Array(5000).fill(megabyte)), /limit of 100 MB/],
  ['7z', 'is sound', '7z', /work\.7z cannot be opened here/],
  ['rar', 'is sound', 'Rar!', /work\.rar cannot be opened here/],
];

const CASES = [
  ...BAD_ZIPS.map((each) => ['rejected', 'zip', ...each]),
  ...BAD_TARS.map((each) => ['rejected', 'tar.gz', ...each]),
  ...UNOPENED.map((each) => ['held', ...each]),
];

for (const [verdict, ending, title, archive, reason] of CASES) {
  test(`a student's ${ending} that ${title} is ${verdict}, and the others are entered`, async (t) => {
    const id = `studenta_1001_501_work.${ending}`;
    const download = zipOf({ [id]: archive, 'studentb_1002_502_work.zip': nested(3) });
    const found = await find(t, { 'class.zip': download }, ['class.zip']);
    const [failed] = found[verdict];
    assert.equal(failed.id, id);
    assert.match(failed.message ?? failed.reason, reason);
    assert.deepEqual(
      found.candidates.map(({ id }) => id),
      ['studentb_1002_502_work.zip'],
    );
    assert.deepEqual(readdirSync(found.cwd), ['class.zip', 'results']);
  });
}

test('data that no team could hold is never inflated, and leaves the team to play', async (t) => {
  const work = claiming(zipOf({ 'team.py': TEAM, 'model.pt': 'x' }), 2e9);
  const { candidates } = await find(t, { 'class/studenta_1001_501_work.zip': work }, ['class']);
  const { files } = await packTeam(candidates[0].argument);
  assert.deepEqual(files, [join(candidates[0].source, 'team.py')]);
});

test("a bad path in the download itself refuses only its owner's entry", async (t) => {
  const cwd = scratch(t, { 'kept.py': '' });
  const download = zipOf({
    'Student A_2001_assignsubmission_file/team.py': TEAM,
    'Student B_2002_assignsubmission_file/../../../../../escaped.py': TEAM,
    'Student C_2003_assignsubmission_file/team.py': linkTo(join(cwd, 'kept.py')),
    '../../../../../kept.py': TEAM,
    [join(cwd, 'escaped.py')]: TEAM,
  });
  const found = await find(t, { 'class.zip': download }, ['class.zip']);
  assert.deepEqual(
    found.candidates.map(({ id }) => id),
    ['Student A_2001_assignsubmission_file'],
  );
  assert.deepEqual(
    found.rejected.map(({ message }) => /leads out|is a link/.exec(message)?.[0]),
    ['leads out', 'leads out', 'leads out', 'is a link'],
  );
  assert.deepEqual([readdirSync(found.cwd), readdirSync(cwd)], [['class.zip', 'results'], ['kept.py']]);
});

test('a link in an unpacked download is refused', async (t) => {
  const cwd = scratch(t, { 'class/studenta_1001_501_team.py': TEAM });
  symlinkSync('studenta_1001_501_team.py', join(cwd, 'class/studentb_1002_502_team.py'));
  assert.match(reasons(await find(t, {}, ['class'], { cwd }))['studentb_1002_502_team.py'], /is a link/);
});

test('what tools leave does not count towards the limits', async (t) => {
  const venv = Object.entries(many(2001)).map(([name]) => [`env/${name}`, '']);
  const work = zipOf({ 'team.py': TEAM, 'env/pyvenv.cfg': '', ...Object.fromEntries(venv) });
  const { candidates } = await find(t, { 'class.zip': zipOf({ 'studenta_1001_501_work.zip': work }) }, [
    'class.zip',
  ]);
  assert.deepEqual(readdirSync(candidates[0].source), ['team.py']);
});

test('a download that is no zip stops the run, and says so', async (t) => {
  await assert.rejects(
    find(t, { 'class.zip': '<html>' }, ['class.zip']),
    /class\.zip is damaged, or is not a zip/,
  );
});
