import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { recordGame } from '../../dist/game/play.js';
import { teams } from '../../dist/index.js';
import { writeReplay } from '../../dist/replay/file.js';
import { replayScript, viewerFiles } from '../../dist/tournament/viewer.js';
import { run, runJson, scratch } from '../support/cli.js';
import {
  button,
  inChromium,
  openPage,
  openStudio,
  playSaved,
  recordingOnShow,
  settled,
  startStudio,
  teamThat,
  tickOf,
} from './support.js';

const MARKUP = '</script><img src=x onerror=alert(1)>';
const recording = recordGame({
  west: { ...teams.kickers, name: MARKUP },
  east: teams.wall,
  seed: 9,
  points: 2,
});
const REPLAY = writeReplay(recording);
const FINAL_SCORE = `${recording.result.west.score} – ${recording.result.east.score}`;

const shows = (page, name) => page.locator('.scoreboard').getByText(name, { exact: true }).waitFor();
const complains = (page, text) => page.getByRole('alert').getByText(text).waitFor();

async function watchToTheEnd(page) {
  await shows(page, MARKUP);
  await page.getByLabel('Timeline').press('End');
  assert.equal(await page.getByLabel('Score').textContent(), FINAL_SCORE);
}

test('each save of a team is judged as on the command line, with the same seed', inChromium, async (t) => {
  const chaser = (name) => `import { pace } from './lib/pace.ts';\n${teamThat('return pace(view);', name)}`;
  const cwd = scratch(t, { 'mine.ts': chaser('First'), 'lib/pace.ts': 'export const pace = (' });
  const { url, output } = await startStudio(t, ['mine.ts', 'kickers', '-p', 1], { cwd });
  const page = await openPage(t, url);
  await complains(page, 'lib/pace.ts:1');
  assert.match(output.stderr, /warning: cannot load mine\.ts/);

  writeFileSync(join(cwd, 'lib/pace.ts'), 'export const pace = (view) => view.ballDirection;');
  await shows(page, 'First');
  const [, seed] = /seed (\d+)/.exec(output.stdout);
  const expected = async () =>
    (await playSaved(t, ['mine.ts', 'kickers', '-p', 1, '-s', seed], { cwd })).playback.recording;
  assert.deepEqual(await recordingOnShow(page), await expected());

  await button(page, 'Round forward').click();
  for (const name of ['Second', 'Third']) {
    writeFileSync(join(cwd, 'mine.ts.tmp'), chaser(name));
    renameSync(join(cwd, 'mine.ts.tmp'), join(cwd, 'mine.ts'));
    await shows(page, name);
  }
  assert.equal(await tickOf(page), 8);

  writeFileSync(join(cwd, 'lib/pace.ts'), "export const pace = () => { throw new Error('tripped'); };");
  await complains(page, 'tripped');
  assert.deepEqual(await recordingOnShow(page), await expected());
});

test('a replay that was named on the command line is on show', inChromium, async (t) => {
  const cwd = scratch(t, { 'final é.json': REPLAY });
  await watchToTheEnd(await openPage(t, (await startStudio(t, ['final é.json'], { cwd })).url));
});

test('a replay can be opened or dropped, and a bad one is refused with the reason', inChromium, async (t) => {
  const page = await openStudio(t, 'west=wall&east=spaniels&seed=1&points=1');
  const pick = (name, text) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await pick('half.json', REPLAY.slice(0, 300));
  await complains(page, 'cut short');
  await pick('windows.json', `\ufeff${REPLAY.replaceAll('\n', '\r\n')}`);
  await watchToTheEnd(page);
  await button(page, 'Close the replay').click();
  await shows(page, 'Soccer Spaniels');

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'dropped.json'));
    return transfer;
  }, REPLAY);
  await page.locator('.pitch').dispatchEvent('drop', { dataTransfer });
  await watchToTheEnd(page);

  await pick(
    'mine.ts',
    `\ufeff${teamThat('return view.ballDirection;', 'From disk').replaceAll('\n', '\r\n')}`,
  );
  await shows(page, 'From disk');
  await settled(page);
});

test('replay --html writes one page that needs no other file', inChromium, async (t) => {
  const cwd = scratch(t, { 'game.json': REPLAY });
  assert.deepEqual(await runJson(['replay', 'game.json', '--html', 'game.html'], { cwd }), recording.result);
  assert.deepEqual(readdirSync(cwd).sort(), ['game.html', 'game.json']);
  const page = await openPage(t, pathToFileURL(join(cwd, 'game.html')).href, { offline: true });
  await button(page, 'west player 1').click();
  assert.equal(await page.locator('.wedge').count(), 1);
  await watchToTheEnd(page);
});

test('replay --html keeps the replay safe, and says when it cannot write', async (t) => {
  const cwd = scratch(t, { 'game.json': REPLAY });
  for (const [out, message] of [
    ['./game.json', /would overwrite/],
    ['nowhere/game.html', /cannot write the page/],
  ]) {
    const { status, stderr } = await run(['replay', 'game.json', '--html', out], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.equal(readFileSync(join(cwd, 'game.json'), 'utf8'), REPLAY);
});

test("a site's viewer shows the game that its address names, from disk", inChromium, async (t) => {
  const folder = scratch(t, { ...viewerFiles(), 'index.html': '<title>Standings</title>' });
  mkdirSync(join(folder, 'games'));
  writeFileSync(join(folder, 'games/best-1.js'), replayScript(REPLAY));
  const viewer = pathToFileURL(join(folder, 'viewer.html')).href;
  const page = await openPage(t, `${viewer}#best-1`);
  await watchToTheEnd(page);
  await page.goto(`${viewer}#worst-1`);
  await complains(page, 'no file games/worst-1.js');
  await page.goto(`${viewer}#../index`);
  await complains(page, 'names no game');
  await page.getByRole('link', { name: 'Standings' }).click();
  await page.waitForURL(/index\.html$/);
});

test("a tournament's standings are one click from a team's best win", inChromium, async (t) => {
  const out = scratch(t);
  await runJson(['tournament', 'kickers', 'wall', '--out', out, '--games', 2, '--jobs', 1, '-p', 1, '-s', 1]);
  const page = await openPage(t, pathToFileURL(join(out, 'site/index.html')).href);
  await page.locator('a[href^="viewer.html#"]').first().click();
  await shows(page, 'Kickers');
});
