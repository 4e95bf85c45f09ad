// The main journeys, in Firefox and from disk. The other files here use Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { writeReplay } from '../../dist/formats/replay.js';
import { recordGame } from '../../dist/game/play.js';
import { teams } from '../../dist/index.js';
import { replayPage } from '../../dist/pages/viewer.js';
import { ROOT, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';
import {
  alert,
  button,
  compared,
  downloadFrom,
  isPressed,
  markedLine,
  openInFirefox,
  pickFile,
  problems,
  recordingOnShow,
  reloadAt,
  runTeam,
  STUDIO_ON_DISK,
  settled,
  shows,
  teamThat,
  tickOf,
  visit,
} from './support.js';

const EDITOR = 'west=kickers&east=mine&seed=11&points=1&write=1';
const starter = (name) => readFileSync(join(ROOT, 'starters', name), 'utf8');
const game = recordGame({ west: teams.wall, east: teams.spaniels, seed: 5, points: 1 });

test('the studio in Firefox', needs('firefox-esr'), async (t) => {
  const page = await openInFirefox(t, `${STUDIO_ON_DISK}#language=ruby`);
  assert.match(await alert(page), /language must be typescript or python, not ruby/);
  // Under the key that the released studio used.
  const released = starter('team.ts').replace('My Team', 'Released');
  await page.evaluate((text) => localStorage.setItem('gridsoccer.team', text), released);

  await t.test('plays the game of Node, follows the keys, and restores a goal from its address', async () => {
    await visit(page, 'west=wall&east=spaniels&seed=5&points=1');
    assert.deepEqual(await recordingOnShow(page), game);
    await button(page, 'Close-up').click();
    await page.keyboard.press('Space');
    await button(page, 'Pause').waitFor();
    assert.ok(await isPressed(page, 'Close-up'));
    await page.getByLabel('West team').focus();
    for (const key of 'wn') await page.keyboard.press(key);
    await reloadAt(page, 'goal=1&draw=west&closeUp=1');
    await shows(page, 'Wall');
    assert.equal(await tickOf(page), game.result.ticks);
    assert.equal(await page.locator('[data-event=goal]').count(), 1);
  });

  await t.test('plays and compares the team that the released studio stored', async () => {
    await visit(page, EDITOR);
    await shows(page, 'Released');
    await button(page, 'Compare').click();
    assert.match(await compared(page), /^The editor's team is .* Kickers.* of 100/);
  });

  await t.test('plays the same game in Python, and each language keeps its own draft', async () => {
    const { actions } = await recordingOnShow(page);
    await pickFile(page, 'mine.py', starter('team.py').replace('My Team', 'Opened'));
    await shows(page, 'Opened');
    assert.deepEqual((await recordingOnShow(page)).actions, actions);

    const later = await page.context().newPage();
    await later.goto(`${STUDIO_ON_DISK}#points=1`);
    await later.locator('.cm-content').getByText('Opened').waitFor({ state: 'attached' });
    await later.close();
    await page.getByLabel('Language').selectOption('TypeScript');
    await settled(page);
    assert.deepEqual(await downloadFrom(page, 'Download'), { name: 'team.ts', text: released });
  });

  await t.test('marks a misspelt name, a crash and an endless loop on their lines', async () => {
    await runTeam(page, teamThat("const none = JSON.parse('null');\nnone.here;\nreturn view.balDirection;"));
    assert.match(await alert(page), /for a crashteam\.ts:5:\d+: TypeError/);
    assert.match((await problems(page))[1], /^Line 6: .*Did you mean 'ballDirection'\?/);
    await markedLine(page, 'none.here');
    await runTeam(page, teamThat("while (view.tick > 9);\nreturn 'W';"));
    assert.match(await alert(page), /for a timeoutteam\.ts:4:/);
  });

  await t.test("opens a replay's page, in the studio and by itself", async (t) => {
    const html = replayPage(writeReplay(game));
    await pickFile(page, 'final.html', html);
    await page.locator('.setup').getByText('final.html').waitFor();
    await page.goto(pathToFileURL(join(scratch(t, { 'final.html': html }), 'final.html')).href);
    await button(page, 'east player 2').click();
    await page.locator('.wedge').waitFor();
  });
});
