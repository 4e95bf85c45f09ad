import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { chaser, startLeague } from '../support/league.js';
import { until } from '../support/until.js';

const CHEAT = chaser('Cheats');

test('a version that breaks rule 99 leaves the ladder until it is reinstated', async (t) => {
  const { dir, links, upload, call, request, instructor } = await startLeague(t, { isPaused: true });
  const link = links.get('1001');
  const pause = (isPaused) => call(instructor, 'POST /api/instructor/settings', { isPaused });
  const ladder = async () => (await call(undefined, 'GET /api/standings')).standings.map(({ name }) => name);
  await upload(link, 'team.js', chaser('Honest'));
  await upload(link, 'team.js', CHEAT);
  // It stands for a team that behaves in its trial games, and cheats later.
  const [{ file }] = JSON.parse(readFileSync(join(dir, 'private/entries.json'))).entries;
  writeFileSync(join(dir, file), chaser('Cheats', "process.binding('fs')"));
  await pause(false);
  await until(async () => (await call(link, 'GET /api/me')).isCaught);
  await pause(true);
  assert.deepEqual(await ladder(), []);

  const { alias } = await call(link, 'POST /api/me/version', { version: 1 });
  assert.match((await request(link, 'POST /api/me/version', { version: 2 })).body.message, /broke rule 99/);
  assert.match((await upload(link, 'again.js', CHEAT)).message, /version 2, which broke rule 99/);
  assert.deepEqual(await ladder(), ['Honest']);

  await call(instructor, `POST /api/instructor/teams/${alias}`, { isDisqualified: false });
  await call(link, 'POST /api/me/version', { version: 2 });
  assert.deepEqual(await ladder(), ['Cheats']);
});
