import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import { league as startInNode, submit } from '../../dist/node.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { chaser, ROSTER, readLinks, startLeague } from '../support/league.js';
import { needs } from '../support/programs.js';

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const classOf = (size) =>
  `name,id\n${Array.from({ length: size }, (_, at) => `Student ${String.fromCharCode(65 + at)},${1001 + at}\n`).join('')}`;
const PYTHON = readFileSync(join(ROOT, 'starters/team.py'), 'utf8');

test('uploads', async (t) => {
  const league = await startLeague(t, { roster: classOf(13), isPaused: true, args: ['--turn-ms', 200] });
  const { call, upload, send, request } = league;
  const unused = [...league.links.values()];
  const activeOf = async (link) => (await call(link, 'GET /api/me')).version;

  await t.test(
    'one that fails, or that grade would hold, is told why and never replaces the last good one',
    async () => {
      const faulty = [
        ['team.js', 'export default {', /team\.js:1:\d+: Expected/],
        [
          'team.js',
          chaser('Crash', 'null.x'),
          /forfeited a trial game against cows, as west: team\.js:3:\d+: TypeError/,
        ],
        ['team.js', chaser('Hang', 'for (;;);'), /took more than 200 ms/],
        [
          'two.zip',
          zipOf({ 'a.js': chaser('One'), 'b.js': chaser('Two', '1') }),
          /a\.js, b\.js\nUpload just one team/,
        ],
        ['report.pdf', '%PDF', /no team was handed in, only report\.pdf/],
        ['team.zip', 'no zip', /team\.zip/],
        [
          'team.js',
          "import { teams } from 'gridsoccer'; export default teams.wall;",
          /imports the built-in teams/,
        ],
        [
          'team.js',
          `import list from '${'../'.repeat(20)}${league.dir}/private/entries.json'; ${chaser('Nosy', 'list')}`,
          /outside the team's folder/,
        ],
      ];
      for (const some of [faulty.slice(0, 4), faulty.slice(4)]) {
        const link = unused.pop();
        assert.equal(
          (await upload(link, 'team.js', chaser('Good'))).message,
          'Good is accepted as version 1.',
        );
        for (const [name, content, reason] of some) {
          const { state, message } = await upload(link, name, content);
          assert.equal(state, 'refused', name);
          assert.match(message, reason);
          assert.equal(await activeOf(link), 1);
        }
      }
    },
  );

  await t.test('two files that swap names make a new version', async () => {
    const link = unused.pop();
    const team = `import { name } from './used.js'; import './spare.js';\n${chaser('').replace('name: ""', 'name')}`;
    const [old, fresh] = ['Old', 'Fresh'].map((name) => `export const name = '${name}';`);
    await upload(link, 'team.zip', zipOf({ 'team.js': team, 'used.js': old, 'spare.js': fresh }));
    const swapped = zipOf({ 'team.js': team, 'used.js': fresh, 'spare.js': old });
    assert.match((await upload(link, 'team.zip', swapped)).message, /^Fresh is accepted as version 2/);
  });

  await t.test('the same code is the same version under any name, and a student can go back', async () => {
    const link = unused.pop();
    await upload(link, 'team.js', chaser('First'));
    assert.equal(
      (await upload(link, 'mon équipe.zip', zipOf({ 'src/team.js': chaser('Second') }))).version,
      2,
    );
    assert.match((await upload(link, 'again.js.txt', chaser('First'))).message, /the code of version 1/);
    assert.equal(await activeOf(link), 1);
    const { versions, alias } = await call(link, 'POST /api/me/version', { version: 2 });
    assert.deepEqual(
      versions.map(({ name, isActive }) => [name, isActive]),
      [
        ['Second', true],
        ['First', false],
      ],
    );
    assert.equal((await call(undefined, `GET /api/teams/${alias}`)).standing.name, 'Second');
    assert.equal((await request(link, 'POST /api/me/version', { version: 3 })).status, 404);
  });

  await t.test('going back outlasts the check of an upload that came before it', async () => {
    const link = unused.pop();
    await upload(link, 'team.js', chaser('First'));
    const { body } = await send(link, 'team.js', chaser('Second'));
    await call(link, 'POST /api/me/version', { version: 1 });
    assert.equal((await league.checked(link, body.id)).version, 2);
    assert.equal(await activeOf(link), 1);
  });

  await t.test('the sixth in a minute is refused, for that student alone', async () => {
    const link = unused.pop();
    for (let sent = 0; sent < 5; sent++) assert.equal((await send(link, 'notes.txt', 'none')).status, 200);
    const { status, body, headers } = await send(link, 'notes.txt', 'none');
    assert.equal(status, 429);
    assert.equal(
      body.message,
      `you may make 5 uploads in a minute. Try again in ${headers.get('retry-after')} seconds.`,
    );
    assert.equal((await send(unused[0], 'notes.txt', 'none')).status, 200);
  });

  await t.test('one that is too large, or has a path for a name, leaves nothing', async () => {
    const link = unused.pop();
    const kept = () => readdirSync(join(league.dir, 'private/uploads'));
    const before = kept();
    const large = new Uint8Array(20_000_001);
    assert.match((await send(link, 'team.zip', large)).body.message, /at most 20 MB/);
    const unannounced = await fetch(`${league.url}/api/me/uploads?name=team.zip`, {
      method: 'POST',
      headers: { authorization: `Bearer ${link.split('=')[1]}`, 'content-type': 'application/octet-stream' },
      body: new Blob([large]).stream(),
      duplex: 'half',
    });
    assert.equal(unannounced.status, 413);
    for (const name of ['../team.js', '..', 'a\nb.js'])
      assert.equal((await send(link, name, 'x')).status, 400, name);
    assert.equal((await request(link, 'POST /api/me/uploads?name=a.js', { not: 'a file' })).status, 400);
    assert.deepEqual(kept(), before);
  });

  await t.test(
    'submit sends a file with its imports, or a folder, and exits 1 if it is refused',
    async (t) => {
      const link = unused.pop();
      const cwd = scratch(t, {
        'mine.js': `import { name } from './lib/name.js';\n${chaser('').replace('name: ""', 'name')}`,
        'lib/name.js': "export const name = 'Imported';",
        'other.js': chaser('Not sent'),
        'whole/team.js': chaser('Folder'),
        'bad.js': chaser('Bad', 'null.x'),
        'team.js': chaser('Base'),
        'derived.js': "import base from './team.js'; export default { ...base, name: 'Derived' };",
      });
      const submitted = (team, to = link) => run(['submit', team, '--to', to, '--json'], { cwd });
      const first = await submitted('mine.js');
      assert.deepEqual(
        [first.status, JSON.parse(first.stdout)],
        [0, { accepted: true, message: 'Imported is accepted as version 1.' }],
      );
      assert.deepEqual(await submit(join(cwd, 'whole'), { to: link }), {
        accepted: true,
        message: 'Folder is accepted as version 2.',
      });
      assert.match((await submit(join(cwd, 'derived.js'), { to: link })).message, /would take for the team/);
      const bad = await submitted('bad.js');
      assert.deepEqual([bad.status, JSON.parse(bad.stdout).accepted], [1, false]);
      const stranger = await submitted('other.js', link.slice(0, -1));
      assert.equal(stranger.status, 2);
      assert.match(stranger.stderr, /not a link of this league's/);
      assert.doesNotMatch(stranger.stderr, /[0-9a-f]{20}/);
      await assert.rejects(submit(join(cwd, 'other.js'), { to: league.url }), /must be your whole link/);
    },
  );

  await t.test("a team in Python cannot read the league's folder", needs('python3', 'bwrap'), async () => {
    const link = unused.pop();
    const nosy = `${PYTHON}\nprint(open(${JSON.stringify(join(league.dir, 'private/links.csv'))}).read())\n`;
    const { state, message } = await upload(link, 'team.py', nosy);
    assert.equal(state, 'refused');
    assert.doesNotMatch(message, /key=/);
    assert.equal((await upload(link, 'team.py', PYTHON)).state, 'accepted');
  });
});

test('without bubblewrap it says so at the start, and runs no program', async (t) => {
  const league = await startLeague(t, { isPaused: true, env: { ...process.env, PATH: '' } });
  const folder = scratch(t);
  const program = zipSync({
    run: [strToU8(`#!/bin/sh\n: > '${folder}/ran'\n`), { os: 3, attrs: 0o100755 << 16 }],
  });
  const { message } = await league.upload(league.links.get('1001'), 'team.zip', program);
  assert.match(message, /cannot run this kind of team/);
  assert.deepEqual(readdirSync(folder), []);
  assert.match(league.output.stderr, /bubblewrap .* the league refuses teams in Python and other programs/);
});

test("the library starts a league, whose links start with a proxy's address", async (t) => {
  const folder = scratch(t, { 'class.csv': ROSTER });
  const options = { roster: join(folder, 'class.csv'), port: 0, url: 'https://example.edu/soccer' };
  const { url, close } = await startInNode(join(folder, 'term'), options);
  try {
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+$/);
    assert.deepEqual((await (await fetch(`${url}/api/standings`)).json()).standings, []);
    assert.match(readLinks(join(folder, 'term')).get('1001'), /^https:\/\/example\.edu\/soccer\/#key=/);
  } finally {
    await close();
  }
  await assert.rejects(
    startInNode(join(folder, 'term'), { points: 3 }),
    /is a league with --points 7 \(not --points 3\)/,
  );
  await assert.rejects(startInNode(join(folder, 'class.csv')), /is a file/);
});
