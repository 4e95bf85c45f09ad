import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { replayScript } from '../../dist/formats/embedded-replay.js';
import { writeReplay } from '../../dist/formats/replay.js';
import { recordGame } from '../../dist/game/play.js';
import { teams } from '../../dist/index.js';
import { replayPage, viewerFiles } from '../../dist/pages/viewer.js';
import { run, runJson, scratch } from '../support/cli.js';
import { until } from '../support/until.js';
import {
  button,
  compared,
  inChromium,
  openPage,
  openStudio,
  pickFile,
  playSaved,
  recordingOnShow,
  reloadAt,
  score,
  seek,
  shows,
  startStudio,
  teamThat,
  tickOf,
  withholdTools,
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

const complains = (page, text) => page.getByRole('alert').getByText(text).waitFor();

async function watchToTheEnd(page) {
  await shows(page, MARKUP);
  await page.getByLabel('Timeline').press('End');
  assert.equal(await score(page), FINAL_SCORE);
}

test('a team from a file is followed through saves, the editor and a restart', inChromium, async (t) => {
  const chaser = (name) => `import { pace } from './lib/pace.ts';\n${teamThat('return pace(view);', name)}`;
  const cwd = scratch(t, { 'mine.ts': chaser('First'), 'lib/pace.ts': 'export const pace = (' });
  const { url, output, child, finished } = await startStudio(t, ['mine.ts', 'kickers', '-p', 1], { cwd });
  const page = await openPage(t, url);
  await complains(page, 'lib/pace.ts:1');
  assert.match(output.stderr, /warning: cannot load mine\.ts/);

  writeFileSync(join(cwd, 'lib/weights.json'), '{ "sense": "ballDirection" }');
  writeFileSync(
    join(cwd, 'lib/pace.ts'),
    "import weights from './weights.json' with { type: 'json' };\nexport const pace = (view) => view[weights.sense];",
  );
  await shows(page, 'First');
  const [, seed] = /seed (\d+)/.exec(output.stdout);
  const expected = async () =>
    (await playSaved(t, ['mine.ts', 'kickers', '-p', 1, '-s', seed], { cwd })).playback.recording;
  assert.deepEqual(await recordingOnShow(page), await expected());

  await button(page, 'Compare').click();
  const { wins } = await runJson(
    ['compare', 'mine.ts', 'kickers', '--games', 100, '--jobs', 1, '-p', 1, '-s', seed],
    { cwd },
  );
  assert.match(
    await compared(page),
    new RegExp(`^mine.ts is .* Kickerstcl rules, first to 1, seed ${seed}.*Won ${wins},`),
  );

  await withholdTools(page);
  await button(page, 'Write').click();
  await complains(page, 'The compiler could not be loaded');
  assert.equal(await page.getByLabel('East team').inputValue(), 'mine');
  await button(page, 'Watch').click();
  await shows(page, 'First');

  await button(page, 'Round forward').click();
  for (const name of ['Second', 'Third']) {
    writeFileSync(join(cwd, 'mine.ts.tmp'), chaser(name));
    renameSync(join(cwd, 'mine.ts.tmp'), join(cwd, 'mine.ts'));
    await shows(page, name);
  }
  assert.equal(await tickOf(page), 8);
  await page.getByText('You have changed the team since.').waitFor();

  writeFileSync(join(cwd, 'lib/pace.ts'), "export const pace = () => { throw new Error('tripped'); };");
  await complains(page, 'tripped');
  assert.deepEqual(await recordingOnShow(page), await expected());

  child.kill();
  await finished;
  await startStudio(t, ['wall', 'mine.ts', '--rules', 'classic', '-p', 2, '-s', 5], {
    cwd,
    port: new URL(url).port,
  });
  await shows(page, 'Wall');
  await until(() => page.url().includes('#west=wall&east=file-1&rules=classic&seed=5&points=2'));
});

test('a replay that was named on the command line is on show', inChromium, async (t) => {
  const cwd = scratch(t, { 'final é.json': REPLAY });
  await watchToTheEnd(await openPage(t, (await startStudio(t, ['final é.json'], { cwd })).url));
});

test('a replay can be opened or dropped, and a bad one is refused with the reason', inChromium, async () => {
  const page = await openStudio('west=wall&east=spaniels&seed=1&points=1');
  const pick = (name, text) => pickFile(page, name, text);
  await pick('half.json', REPLAY.slice(0, 300));
  await complains(page, 'cut short');
  await pick('team.c', 'int player1() {}');
  await complains(page, 'It is a team in C');
  await pick('index.html', '<!doctype html><title>gridsoccer-replay</title>');
  await complains(page, 'a web page that holds no whole replay');
  for (const [name, text] of [
    ['final.html', replayPage(REPLAY)],
    ['best-1.js', replayScript(REPLAY)],
  ]) {
    await pick(name, text);
    await page.locator('.setup').getByText(name).waitFor();
  }

  await pick('windows.json', `\ufeff${REPLAY.replaceAll('\n', '\r\n')}`);
  await page.locator('.setup').getByText('windows.json').waitFor();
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
  await seek(page, 77);
  await reloadAt(page, 'tick=77');
  await page.locator('.setup').getByText('dropped.json').waitFor();
  assert.equal(await tickOf(page), 77);
});

test(
  'logs from hooks are shown, and so is the reason for missing logs and drawings',
  inChromium,
  async () => {
    const page = await openStudio('west=wall&east=spaniels&seed=1&points=1');
    const open = async (name, game) => {
      await pickFile(page, name, writeReplay(game));
      await page.locator('.setup').getByText(name).waitFor();
    };
    const logged = () => page.getByRole('region', { name: 'Log', exact: true }).textContent();
    const chatty = (side) => ({
      name: side,
      create: (setup) => ({
        ...teams.kickers.create(setup),
        pointStart() {
          setup.log(`${side} starts`);
          if (side === 'west') for (let mark = 0; mark < 250_000; mark++) setup.draw.heat([]);
        },
        gameOver: () => setup.log(`${side} ends`),
      }),
    });
    const game = recordGame({ west: chatty('west'), east: chatty('east'), seed: 9, points: 1 });
    const cap = ({ marks, ...note }) => ({ ...note, marks: marks.slice(0, 1) });
    await open('noted.json', { ...game, notes: game.notes.map(cap) });
    for (const side of ['west', 'east']) {
      await page.getByRole('button', { name: `${side} starts` }).click();
      assert.match(await logged(), new RegExp(`${side} starts`));
      await page.keyboard.press('Escape');
    }
    for (const key of ['End', 'w', 'e']) await page.keyboard.press(key);
    for (const side of ['west', 'east']) await page.getByText(`${side} ends`).waitFor();
    await page
      .getByText('The drawings of west reached their cap at tick 0. No more were kept. east drew nothing')
      .waitFor();

    await open('bare.json', { ...game, notes: [] });
    await page.keyboard.press('1');
    assert.match(await logged(), /holds no logs or drawings.*--save-notes/);
    await page.locator('.toolbar').getByText('--save-notes').waitFor();
  },
);

test("a scenario's replay shows who is benched, and how it ended", inChromium, async (t) => {
  const idle = { name: 'Idle', create: () => ({ act: () => 'N' }) };
  const drill = recordGame({ west: idle, east: idle, seed: 1, scenario: 'keeper' });
  const cwd = scratch(t, { 'drill.html': replayPage(writeReplay(drill), 8) });
  const page = await openPage(t, `${pathToFileURL(join(cwd, 'drill.html'))}`);
  await page.getByText(/keeper/).waitFor();
  assert.equal(await tickOf(page), 8);
  assert.equal(await page.locator('.player.benched').count(), 6);
  await page.keyboard.press('2');
  assert.match(await page.locator('.reply').textContent(), /on the bench/);
  for (const key of ['Escape', 'End']) await page.keyboard.press(key);
  assert.equal(await page.locator('.banner').textContent(), 'A draw at the tick limit');
});

test('replay --html writes one page that needs no other file', inChromium, async (t) => {
  const cwd = scratch(t, { 'game.json': REPLAY });
  assert.deepEqual(await runJson(['replay', 'game.json', '--html', 'game.html'], { cwd }), recording.result);
  assert.deepEqual(readdirSync(cwd).sort(), ['game.html', 'game.json']);
  const page = await openPage(t, pathToFileURL(join(cwd, 'game.html')).href, { offline: true });
  await button(page, 'west player 1').click();
  await reloadAt(page, 'inspect=1');
  await page.locator('.wedge').waitFor();
  await watchToTheEnd(page);
});

test('replay --html keeps the replay safe, and says when it cannot write', async (t) => {
  const cwd = scratch(t, { 'game.json': REPLAY });
  for (const [out, message] of [
    ['./game.json', /this command also uses that file/],
    ['game.json/game.html', /cannot write game\.json.game\.html/],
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
