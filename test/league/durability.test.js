import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { request as post } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { CLI, fixture, run, runJson, scratch } from '../support/cli.js';
import { chaser, clientOf, ROSTER, readLinks, startLeague } from '../support/league.js';
import { needs } from '../support/programs.js';
import { until } from '../support/until.js';

test('one server has a folder, and what it acknowledged outlasts kill -9 with its time of arrival', async (t) => {
  const first = await startLeague(t, { isPaused: true });
  const second = await run(['league', first.dir, '--port', 0]);
  assert.equal(second.status, 2);
  assert.match(second.stderr, /another run is using it/);

  const ids = ['1001', '1002', '1003'];
  const sent = await Promise.all(
    ids.map((id) => first.send(first.links.get(id), 'team.js', chaser('Rovers'))),
  );
  await first.stop('SIGKILL');
  const out = join(scratch(t), 'marks');
  const { held, grades } = await runJson([
    'grade',
    first.dir,
    '--against',
    'wall',
    '--games',
    2,
    '--out',
    out,
  ]);
  assert.ok(held.length > 0 && held.length + grades.length === 3);
  assert.match(held[0].reason, /has yet to check it/);

  const again = await startLeague(t, { dir: first.dir });
  for (const [place, id] of ids.entries()) {
    const { state, at } = await again.checked(first.links.get(id), sent[place].body.id);
    assert.deepEqual([state, at], ['accepted', sent[place].body.at]);
  }
  assert.equal((await again.call(undefined, 'GET /api/league')).state, 'paused');
  await again.stop();
});

test(
  'on a full disk an upload is refused, none is lost, and the league goes on once there is room',
  needs('bwrap'),
  async (t) => {
    const folder = scratch(t, { 'class.csv': ROSTER });
    const disk = join(folder, 'disk');
    mkdirSync(disk);
    // A disk of 2 MB, which only the server sees, and this test by way of /proc.
    const mounts = ['--dev-bind', '/', '/', '--size', '2000000', '--tmpfs', disk, '--die-with-parent'];
    const flags = [
      '--roster',
      join(folder, 'class.csv'),
      '--port',
      '0',
      '--points',
      '1',
      '--jobs',
      '1',
      '--json',
    ];
    const command = [
      'sh',
      '-c',
      'echo $$ >&3; exec "$@"',
      'sh',
      process.execPath,
      CLI,
      'league',
      join(disk, 'term'),
      ...flags,
    ];
    const child = spawn('bwrap', [...mounts, ...command], { stdio: ['ignore', 'pipe', 'ignore', 'pipe'] });
    t.after(() => child.kill('SIGKILL'));
    const [[pid], [printed]] = await Promise.all([once(child.stdio[3], 'data'), once(child.stdout, 'data')]);
    const seen = `/proc/${Number(pid)}/root${disk}`;
    const { call, send, upload, request } = clientOf(JSON.parse(printed).url);
    const link = readLinks(join(seen, 'term')).get('1001');
    const instructor = readFileSync(join(seen, 'term/private/instructor-link.txt'), 'utf8').trim();
    await call(instructor, 'POST /api/instructor/settings', { isPaused: true });
    await upload(link, 'team.js', chaser('First'));

    assert.throws(() => appendFileSync(join(seen, 'filler'), new Uint8Array(2_000_000)), { code: 'ENOSPC' });
    // An empty file needs no room, so it is the database or a list that fails.
    for (const content of [chaser('Lost'), '']) {
      const { status, body } = await send(link, 'team.js', content);
      assert.equal(status, 507);
      assert.match(body.message, /nothing was changed/);
    }
    assert.equal((await request(instructor, 'POST /api/instructor/settings', { title: 'Lost' })).status, 507);
    assert.equal((await call(undefined, 'GET /api/league')).title, 'gridsoccer league');
    assert.deepEqual(
      (await call(link, 'GET /api/me')).uploads.map(({ version }) => version),
      [1],
    );

    rmSync(join(seen, 'filler'));
    assert.equal((await upload(link, 'team.js', chaser('Second'))).version, 2);
    await call(instructor, 'POST /api/instructor/settings', { title: 'Kept' });
    // The files as a kill would leave them.
    const copy = join(scratch(t), 'term');
    cpSync(join(seen, 'term/private'), join(copy, 'private'), { recursive: true });
    const restarted = await startLeague(t, { dir: copy });
    assert.deepEqual(
      (await restarted.call(link, 'GET /api/me')).versions.map(({ name }) => name),
      ['Second', 'First'],
    );
    await restarted.stop();
  },
);

test('a backup that is made while games are played is a league itself', async (t) => {
  const league = await startLeague(t);
  const link = league.links.get('1001');
  await league.upload(link, 'team.js', chaser('First'));
  const games = await until(async () => (await league.call(undefined, 'GET /api/league')).games);
  await league.call(league.instructor, 'POST /api/instructor/backup');
  const { folder } = await league.call(league.instructor, 'POST /api/instructor/backup');
  await league.stop();
  const copy = join(scratch(t), 'restored');
  cpSync(folder, copy, { recursive: true });
  rmSync(league.dir, { recursive: true });

  const restored = await startLeague(t, { dir: copy, isPaused: true });
  assert.ok((await restored.call(undefined, 'GET /api/league')).games >= games);
  const { alias } = await restored.call(link, 'GET /api/me');
  const [game] = (await restored.call(link, `GET /api/teams/${alias}/games`)).games;
  assert.match(await restored.call(link, `GET /api/games/${game?.id ?? 1}/replay`), /gridsoccer-replay/);
  await restored.stop();
});

test('a league of version 1 opens whole', async (t) => {
  const dir = join(scratch(t), 'term');
  cpSync(fixture('formats/league-1'), dir, { recursive: true });
  const link = readLinks(dir).get('1001');
  const out = join(scratch(t), 'marks');
  const { grades } = await runJson(['grade', dir, '--against', 'wall', '--games', 2, '--out', out]);
  assert.deepEqual(grades.map(({ name }) => name).sort(), ['First', 'Given']);

  const league = await startLeague(t, { dir });
  const own = await league.call(link, 'GET /api/me');
  assert.deepEqual(
    own.uploads.map(({ state }) => state),
    ['refused', 'accepted', 'accepted'],
  );
  assert.deepEqual([own.version, own.deadline.text], [1, '2099-02-01 12:00 UTC']);
  const { standings } = JSON.parse(readFileSync(fixture('formats/league-1/private/standings.json'), 'utf8'));
  const served = (await league.call(undefined, 'GET /api/standings')).standings;
  assert.deepEqual(
    served.map(({ alias, games }) => [alias, games]),
    standings.map(({ alias, games }) => [alias, games]),
  );
  assert.match(
    await league.call(link, `GET /api/games/${own.challenges[0].game.id}/replay`),
    /gridsoccer-replay/,
  );
  await league.stop();
});

test('uploads that wait for a stalled server until after the deadline count, and later ones do not', {
  skip: process.platform === 'win32' && 'Windows cannot stall a process',
}, async (t) => {
  const { url, links, instructor, call, checked, send, child } = await startLeague(t, { isPaused: true });
  const deadline = `${new Date(Date.now() + 5000).toISOString().slice(0, 19)} UTC`;
  await call(instructor, 'POST /api/instructor/settings', { deadline });
  const { at } = (await call(undefined, 'GET /api/league')).deadline;
  const [late, ...punctual] = links.values();
  child.kill('SIGSTOP');
  const answers = [];
  try {
    for (const link of punctual) {
      const headers = {
        authorization: `Bearer ${link.replace(/.*#key=/, '')}`,
        'content-type': 'application/octet-stream',
      };
      const sent = post(`${url}/api/me/uploads?name=team.js`, { method: 'POST', headers, agent: false });
      answers.push(once(sent, 'response'));
      await once(sent.end(chaser('In time')), 'finish');
    }
    await until(() => Date.now() > at);
  } finally {
    child.kill('SIGCONT');
  }
  for (const [place, [answer]] of (await Promise.all(answers)).entries()) {
    const upload = await json(answer);
    assert.equal(upload.at, at, upload.message);
    await checked(punctual[place], upload.id);
  }
  assert.equal((await call(undefined, 'GET /api/standings')).standings.length, 2);
  assert.equal((await send(late, 'team.js', chaser('Late'))).status, 403);
});
