// Every route, as nobody, as another student, as the owner and as the instructor.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readReplay } from '../../dist/formats/replay.js';
import { ROOT } from '../support/cli.js';
import { chaser, ROSTER, readLinks, startLeague } from '../support/league.js';
import { until } from '../support/until.js';

const ROUTES = readFileSync(join(ROOT, 'src/league/routes.ts'), 'utf8').match(
  /(?<=^ {2}')(GET|POST) [^']+/gm,
);
/** It gets through the trial games, and then fails in `gameOver`, which leaves a fault in each game. */
const OWN_TEAM = `// SOURCE-MARK
export default { name: 'Student A United', create: ({ log }) => ({
  act: (view) => view.ballDirection,
  pointStart() { log('NOTE-MARK'); },
  gameOver() { throw new Error('FAULT-MARK'); },
}) };`;
const OWNERS_ONLY = /NOTE-MARK|FAULT-MARK|secret-file|Student A|\b1001\b(?![,}.])|a@example/;

test('each route tells each visitor only what is theirs', async (t) => {
  const league = await startLeague(t, { isPaused: true });
  const { call, request, instructor, links } = league;
  const [owner, other] = [links.get('1001'), links.get('1002')];
  const upload = await league.upload(owner, 'secret-file.js', OWN_TEAM);
  assert.equal(upload.state, 'accepted', upload.message);
  await league.upload(other, 'team.js', chaser('Rovers'));
  const [{ alias }, { alias: rival }] = await Promise.all(
    [owner, other].map((link) => call(link, 'GET /api/me')),
  );
  await call(instructor, 'POST /api/instructor/settings', { isPaused: false });
  await call(owner, 'POST /api/me/challenges', { alias: rival });
  const game = await until(async () => (await call(owner, 'GET /api/me')).challenges[0].game);
  await until(async () =>
    (await call(owner, `GET /api/teams/${alias}/games?outcome=lost`)).games.some(({ rated }) => rated),
  );

  // The statuses for nobody, another student, the owner and the instructor, and what to send.
  const [PUBLIC, STUDENT, INSTRUCTOR] = [
    [200, 200, 200, 200],
    [401, 200, 200, 403],
    [401, 403, 403, 200],
  ];
  const expected = {
    'GET /api/league': [PUBLIC],
    'GET /api/standings': [PUBLIC],
    'GET /api/teams/:alias': [PUBLIC],
    'GET /api/teams/:alias/games': [PUBLIC],
    'GET /api/games/:id/replay': [PUBLIC],
    'GET /api/session': [[401, 200, 200, 200]],
    'GET /api/me': [STUDENT],
    'POST /api/me/uploads': [STUDENT, 'no team'],
    'GET /api/me/uploads/:id': [[401, 404, 200, 403]],
    'POST /api/me/version': [STUDENT, { version: 1 }],
    'POST /api/me/challenges': [STUDENT, { alias: 'kickers' }],
    'GET /api/me/analysis': [STUDENT],
    'GET /api/instructor': [INSTRUCTOR],
    'GET /api/instructor/links.csv': [INSTRUCTOR],
    'POST /api/instructor/settings': [INSTRUCTOR, { title: 'Term' }],
    'POST /api/instructor/teams/:alias': [INSTRUCTOR, { isDisqualified: false }],
    'POST /api/instructor/roster': [INSTRUCTOR, ROSTER],
    'POST /api/instructor/link': [INSTRUCTOR, { student: '1004' }],
    'POST /api/instructor/backup': [INSTRUCTOR],
  };
  assert.deepEqual(Object.keys(expected), ROUTES);
  const keysNow = () => [instructor, ...readLinks(league.dir).values()].map((link) => link.split('#key=')[1]);

  for (const [pattern, [statuses, body]] of Object.entries(expected)) {
    const path = pattern
      .replace(':alias', alias)
      .replace(':id', pattern.includes('games') ? game.id : upload.id);
    const route = typeof body === 'string' ? `${path}?name=list.csv` : path;
    assert.equal((await request(`${owner}0`, route, body)).status, 401, pattern);
    for (const [place, link] of [undefined, other, owner, instructor].entries()) {
      const { status, text, headers } = await request(link, route, body);
      const what = `${pattern} as ${['nobody', 'another student', 'the owner', 'the instructor'][place]}`;
      assert.equal(status, statuses[place], `${what}: ${text}`);
      assert.equal(headers.get('referrer-policy'), 'no-referrer');
      assert.equal(headers.get('cache-control'), 'no-store');
      assert.doesNotMatch(text, /SOURCE-MARK|"seed"/, what);
      if (place < 2) assert.doesNotMatch(text, OWNERS_ONLY, what);
      const givesLinks = link === instructor && pattern.includes('/link');
      assert.equal(
        keysNow().some((key) => text.includes(key)),
        givesLinks,
        what,
      );
    }
  }

  await t.test("a replay has its owner's notes and faults, which the text holds in packed form", async () => {
    const seenBy = async (link) => {
      const { recording } = readReplay(await call(link, `GET /api/games/${game.id}/replay`));
      return [recording.notes.flatMap(({ log }) => log), recording.result.gameOverFaults[0].words];
    };
    for (const link of [owner, instructor])
      assert.deepEqual(await seenBy(link), [['NOTE-MARK'], 'FAULT-MARK']);
    for (const link of [undefined, other])
      assert.deepEqual(await seenBy(link), [[], 'its code failed with an error']);
  });

  await t.test(
    "the ladder hides a name that has a student's in it, and a team's page has the same row",
    async () => {
      await call(instructor, 'POST /api/instructor/settings', { isPaused: true });
      const { standings } = await until(async () => {
        const [before, { standing }, after] = [
          await call(undefined, 'GET /api/standings'),
          await call(owner, `GET /api/teams/${alias}`),
          await call(undefined, 'GET /api/standings'),
        ];
        if (JSON.stringify(before) !== JSON.stringify(after)) return undefined;
        assert.deepEqual(
          standing,
          after.standings.find((row) => row.alias === alias),
        );
        return after;
      });
      assert.deepEqual(standings.map(({ name }) => name).sort(), ['Rovers', alias]);
    },
  );

  await t.test("the analysis is of the team's own losses", async () => {
    const { report, games } = await call(owner, 'GET /api/me/analysis');
    assert.ok(report.games > 0);
    assert.equal(games.length, report.findings.length);
  });

  await t.test('one who has uploaded nothing is not known to exist, and no file is served', async () => {
    const { alias: absent } = await call(links.get('1003'), 'GET /api/me');
    for (const path of [
      `/api/teams/${absent}`,
      '/private/links.csv',
      '/private/league.sqlite',
      '/api/games/x/replay',
    ])
      assert.equal((await request(other, `GET ${path}`)).status, 404, path);
  });

  await t.test('neither the pages nor the output has a link', async () => {
    const pages = await Promise.all(
      ['/', '/league.js', '/league.css'].map((path) => call(owner, `GET ${path}`)),
    );
    const { stdout, stderr, status } = await league.stop();
    assert.equal(status, 130, stderr);
    for (const key of keysNow()) {
      assert.match(key, /^[0-9a-f]{48}$/);
      assert.ok(![...pages, stdout, stderr].join().includes(key));
    }
  });
});
