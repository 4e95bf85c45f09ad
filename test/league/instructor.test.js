// The instructor's actions, and what `grade` and `tournament` make of the league while it runs.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, runJson, scratch } from '../support/cli.js';
import { chaser, readLinks, startLeague } from '../support/league.js';

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Group
    Points Possible,,,,,
${[...'ABCDEFG'].map((letter, at) => `"${letter}, Student",${1001 + at},s${at},login${at},One,${'CD'.includes(letter) ? 'Pair' : ''}`).join('\n')}
`;
const timeText = (at) => `${new Date(at).toISOString().slice(0, 19)} UTC`;

test("the instructor's link", async (t) => {
  const league = await startLeague(t, { roster: CANVAS, isPaused: true, args: ['--rules', 'classic'] });
  const { call, request, upload, send, instructor, dir } = league;
  const [a, b, c, d, e, f] = league.links.values();
  const aliasOf = async (link) => (await call(link, 'GET /api/me')).alias;
  const set = (settings) => request(instructor, 'POST /api/instructor/settings', settings);
  const change = async (link, fields) =>
    request(instructor, `POST /api/instructor/teams/${await aliasOf(link)}`, fields);
  const ladder = async () =>
    (await call(undefined, 'GET /api/standings')).standings.map(({ name }) => name).sort();

  for (const [link, name] of [
    [a, 'Early'],
    [b, 'Rude'],
    [e, 'Cheats'],
  ])
    await upload(link, 'team.js', chaser(name));
  await upload(f, 'team.js', 'export default {');
  const deadline = timeText((await upload(c, 'team.js', chaser('Pairs'))).at);
  // A deadline lasts to the end of its second.
  while (timeText(Date.now()) === deadline) await call(undefined, 'GET /api/league');
  await upload(a, 'team.js', chaser('Late'));

  await t.test('a group shares a team, and those with no upload are shown', async () => {
    assert.equal((await call(d, 'GET /api/me')).uploads[0].by, 'C, Student');
    const { teams } = await call(instructor, 'GET /api/instructor');
    assert.deepEqual(
      teams.map(({ members, version, lastUpload }) => [members.length, version, lastUpload?.state]),
      [
        [1, 2, 'accepted'],
        [1, 1, 'accepted'],
        [2, 1, 'accepted'],
        [1, 1, 'accepted'],
        [1, null, 'refused'],
        [1, null, undefined],
      ],
    );
  });

  await t.test(
    'the deadline counts by arrival, also if it is set afterwards, and an extension is for one team',
    async () => {
      assert.match((await set({ deadline: '2027-03-05 23:59' })).body.message, /has no time zone/);
      assert.match((await set({ deadLine: deadline })).body.message, /deadLine/);
      await set({ deadline });
      assert.deepEqual(await ladder(), ['Cheats', 'Early', 'Pairs', 'Rude']);
      assert.equal(
        (await send(d, 'team.js', chaser('Extended'))).body.message,
        `the deadline was ${deadline}. Ask your instructor for an extension.`,
      );
      assert.equal((await request(a, 'POST /api/me/version', { version: 2 })).status, 403);
      assert.match(
        (await change(c, { extension: '2020-01-01 12:00 UTC' })).body.message,
        /must end after the deadline/,
      );
      await change(c, { extension: '2099-01-01 12:00 Europe/Oslo' });
      assert.equal((await upload(d, 'team.js', chaser('Extended'))).version, 2);
    },
  );

  await t.test('a team is renamed, and one is disqualified', async () => {
    assert.equal((await change(b, { name: 'two\nlines' })).status, 400);
    await change(b, { name: 'Polite' });
    await change(e, { isDisqualified: true });
    assert.deepEqual(await ladder(), ['Early', 'Extended', 'Polite']);
    assert.match((await send(e, 'team.js', chaser('Again'))).body.message, /disqualified/);
  });

  await t.test('grade marks each active team under the rules of the league, with its roster', async (t) => {
    const cwd = scratch(t, {
      'rubric.yml': `version: 2\ndeadline: ${deadline}\nlate: { perDay: 10% }\nopponents:\n  - { team: random, marks: 10 }\n`,
    });
    const result = await runJson(['grade', dir, '--rubric', 'rubric.yml', '--games', 2, '--out', 'marks'], {
      cwd,
    });
    const names = ({ students }) => students.map(({ name }) => name[0]).join('');
    assert.deepEqual([result.rules, result.points, result.held], ['classic', 1, []]);
    assert.deepEqual(result.grades.map((each) => `${names(each)} ${each.name}`).sort(), [
      'A Early',
      'B Polite',
      'CD Extended',
      'E Cheats',
    ]);
    assert.equal(result.grades.find(({ name }) => name === 'Cheats').score, 0);
    assert.deepEqual(result.rejected.map(names), ['G', 'F']);
    assert.match(
      result.rejected[1].message,
      /no upload was accepted in time. The last was refused: team.js:1/,
    );
    assert.doesNotMatch(readFileSync(join(cwd, 'marks/grades.csv'), 'utf8'), /after the deadline/);
    // An import leaves alone the one who uploaded nothing.
    const imported = readFileSync(join(cwd, 'marks/canvas.csv'), 'utf8').match(/\w(?=, Student",100\d)/g);
    assert.equal(imported.sort().join(''), 'ABCDEF');
  });

  await t.test("a tournament has the league's aliases, names and disqualifications", async (t) => {
    const out = join(scratch(t), 'final');
    const { standings } = await runJson(['tournament', dir, '--games', 2, '--out', out]);
    const cheats = standings.at(-1);
    assert.deepEqual([standings.length, cheats.status, cheats.alias], [4, 'disqualified', await aliasOf(e)]);
    const page = readFileSync(join(out, 'site/index.html'), 'utf8');
    assert.match(page, /Polite/);
    assert.doesNotMatch(page, /Rude|, Student/);
    assert.match(
      (await run(['tournament', dir, '--out', out, '--clear', cheats.id])).stderr,
      /disqualified in its league/,
    );
    assert.ok(!existsSync(join(dir, 'journal.jsonl')));
  });

  await t.test('a link that is replaced stops working', async () => {
    const { link } = await call(instructor, 'POST /api/instructor/link', { student: '1001' });
    assert.equal(readLinks(dir).get('1001'), link);
    assert.equal((await request(a, 'GET /api/me')).status, 401);
    assert.equal((await call(link, 'GET /api/me')).ownName, 'Early');
  });

  await t.test("an update of the roster outlasts a restart with the first roster's flag", async (t) => {
    const update = (text) => request(instructor, 'POST /api/instructor/roster?name=new.csv', text);
    assert.match((await update('')).body.message, /cannot read the roster new\.csv: it lists no students/);
    const { body } = await update(CANVAS.replace('"B, Student",1002', '"H, Student",1008'));
    assert.deepEqual(body, { added: ['H, Student'], removed: ['B, Student'], warnings: [] });
    assert.equal((await request(b, 'GET /api/me')).status, 401);
    assert.deepEqual(await ladder(), ['Early', 'Extended']);
    await league.stop();
    const again = await startLeague(t, { dir, args: ['--roster', `${dir}.csv`] });
    assert.deepEqual([again.links.has('1008'), again.links.has('1002')], [true, false]);
  });
});
