import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { Catalog } from '../../dist/cli/studio/catalog.js';
import { serve } from '../../dist/cli/studio/server.js';
import { TeamFile } from '../../dist/cli/studio/team-file.js';
import { readReplay } from '../../dist/formats/replay.js';
import { run, scratch } from '../support/cli.js';
import { until } from '../support/until.js';
import { startStudio, teamThat } from './support.js';

const FILES = {
  'mine.ts': teamThat('return view.ballDirection;'),
  'other.ts': teamThat("return 'W';"),
  'secret.json': '{}',
};
const GAME = { west: 'file-1', east: 'kickers', rules: 'tcl', kickerFollows: false, seed: 1, points: 1 };

/** Not `fetch`, which would tidy the path and choose the Host. */
async function ask(url, path, { body, ...options } = {}) {
  const [response] = await once(request(url, { path, ...options }).end(body), 'response');
  return { status: response.statusCode, body: await text(response) };
}
const play = (url, game, options) =>
  ask(url, '/api/game', { method: 'POST', body: JSON.stringify(game), ...options });

test('the server guards what it offers', async (t) => {
  const cwd = scratch(t, FILES);
  const { url } = await startStudio(t, ['mine.ts'], { cwd });
  const { port, origin } = new URL(url);

  await t.test('it answers its own page', async () => {
    assert.equal((await ask(url, '/', { headers: { host: `localhost:${port}` } })).status, 200);
    const { body } = await play(url, GAME, { headers: { origin } });
    assert.equal(readReplay(body).result.west.name, 'Testers');
  });

  await t.test('it refuses a foreign Host or Origin', async () => {
    const foreign = [
      ...['example.test', `example.test:${port}`, `localhost.example.test:${port}`, 'localhost:1'].map(
        (host) => ({ host }),
      ),
      ...['http://example.test', 'null', 'http://127.0.0.1:1', `${origin}.example.test`].map((origin) => ({
        origin,
      })),
    ];
    for (const headers of foreign) {
      for (const path of ['/', '/api/files'])
        assert.equal((await ask(url, path, { headers })).status, 403, JSON.stringify(headers));
      assert.equal((await play(url, GAME, { headers })).status, 403);
    }
  });

  await t.test('it serves no file but the app', async () => {
    const paths = [
      '/mine.ts',
      '/secret.json',
      '/../cli/main.js',
      '/%2e%2e/cli/main.js',
      '/%',
      '/constructor',
    ];
    for (const path of [
      ...paths,
      '/api/replays/secret.json',
      '/api/replays/file-1',
      `/api/replays/${encodeURI(cwd)}/secret.json`,
    ]) {
      assert.equal((await ask(url, path)).status, 404, path);
    }
  });

  await t.test('it plays no team that was not named', async () => {
    for (const west of ['other.ts', join(cwd, 'other.ts'), 'file-2', '__proto__']) {
      const { status, body } = await play(url, { ...GAME, west });
      assert.deepEqual([status, /only built-in teams and those named/.test(body)], [422, true], west);
    }
  });

  await t.test('it names the fault in a bad request', async () => {
    assert.match((await play(url, { ...GAME, seed: -1 })).body, /^seed/);
    assert.match((await play(url, { ...GAME, rules: 'classic', kickerFollows: true })).body, /tcl rules/);
    assert.match((await ask(url, '/api/game', { method: 'POST', body: '{' })).body, /not JSON/);
    const odd = { method: 'POST', body: JSON.stringify({ ...GAME, games: 3 }) };
    assert.match((await ask(url, '/api/comparison', odd)).body, /^games/);
    assert.equal((await play(url, { ...GAME, west: 'x'.repeat(5000) })).status, 413);
  });

  await t.test('a second studio cannot have its port', async () => {
    const { status, stderr } = await run(['studio', '--port', port]);
    assert.equal(status, 2);
    assert.match(stderr, /it is in use/);
  });
});

test('the server listens on loopback only', async (t) => {
  const server = await serve(undefined, 0);
  t.after(() => server.close());
  assert.equal(server.address().address, '127.0.0.1');
});

test('a wrong call exits 2 with its cause, and overwrites nothing', async (t) => {
  const cwd = scratch(t, { ...FILES, 'site/index.html': 'The course' });
  for (const [args, message] of [
    [['mine'], /Did you mean mine\.ts/],
    [['secret.json'], /not a gridsoccer replay/],
    [['--out', 'site'], /index\.html: it exists, and is not the studio's page/],
    [['--out', 'fresh', 'mine.ts'], /takes no teams/],
  ]) {
    const { status, stderr } = await run(['studio', ...args], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.equal(readFileSync(join(cwd, 'site/index.html'), 'utf8'), 'The course');
});

test('a game that the page has dropped is abandoned', { timeout: 60_000 }, async (t) => {
  const catalog = new Catalog({}, { limits: { turnMs: 3_600_000, averageMs: 3_600_000 } });
  await catalog.add(join(scratch(t, { 'mine.ts': teamThat('for (;;);') }), 'mine.ts'));
  await assert.rejects(catalog.play(GAME, AbortSignal.timeout(1500)), /closed|abort/);
});

test("a folder's team is read again for a new or removed file, but not for an editor's litter", async (t) => {
  const folder = scratch(t, { 'index.ts': `import './later.ts';\n${FILES['mine.ts']}` });
  const file = new TeamFile(folder);
  assert.match((await file.read()).team.message, /later\.ts/);
  writeFileSync(join(folder, 'later.ts'), '');
  const mended = await file.read();
  assert.equal(mended.team.files.length, 2);
  writeFileSync(join(folder, '.index.ts.swp'), '');
  assert.equal((await file.read()).revision, mended.revision);
  rmSync(join(folder, 'later.ts'));
  assert.match((await file.read()).team.message, /later\.ts/);
});

test('a helper that a Python team was waiting for is followed once it is there', async (t) => {
  const folder = scratch(t, { 'mine.py': 'import helper\n' });
  const file = new TeamFile(join(folder, 'mine.py'));
  const { revision } = await file.read();
  writeFileSync(join(folder, 'helper.py'), 'DEPTH = 1\n');
  await until(async () => (await file.read()).revision !== revision);
  assert.equal((await file.read()).team.files.length, 2);
});
