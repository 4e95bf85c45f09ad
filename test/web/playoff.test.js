// The presenter's journey.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runJson, scratch } from '../support/cli.js';
import { hold, student } from '../support/tournament.js';
import { inChromium, openPage, reloadAt } from './support.js';

const ODD_NAME = '</script><b>Reds';

test('a presenter reveals a playoff game by game', inChromium, async (t) => {
  const cwd = scratch(t, { 'reds.ts': student(ODD_NAME) });
  await hold(cwd, 'reds.ts', 'kickers', 'cows', '--seed', 1);
  const { rounds, winner } = await runJson(['playoff', 'results', '--out', 'final', '--seed', 1], { cwd });
  const [[bye, semi], [final]] = rounds.map(({ matches }) => matches);
  const address = pathToFileURL(join(cwd, 'final/index.html')).href;
  const page = await openPage(t, address, { offline: true, viewport: { width: 1280, height: 720 } });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const texts = (selector) => page.locator(selector).allTextContents();
  const finalists = () => texts('[aria-label=Final] .name');
  const scoreIs = (text) => page.locator('.score', { hasText: text }).waitFor();

  await t.test('at first only the draw is shown', async () => {
    assert.ok((await texts('.line .name')).includes(ODD_NAME));
    assert.deepEqual([await finalists(), await texts('.cell')], [[bye.winner.name], []]);
    assert.match(await page.locator('header').textContent(), /If level, most points/);
  });

  await t.test('a game goes from goal to goal, and leaving it tells nothing', async () => {
    await press('ArrowRight');
    await scoreIs('0 – 0');
    const size = await page
      .locator('.score')
      .evaluate((each) => Number.parseFloat(getComputedStyle(each).fontSize));
    assert.ok(size > 80);
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 720);
    await press('PageDown');
    await scoreIs(/^(1 – 0|0 – 1)$/);
    await press('ArrowLeft');
    await page.locator('.bracket').waitFor();
    assert.deepEqual(await texts('.cell'), []);
  });

  await t.test('goals only plays to the end, and then the bracket has that one score', async () => {
    await press('g', 'Space', 'Space', '+', '+');
    await page.getByRole('button', { name: 'Bracket' }).waitFor();
    await scoreIs(semi.games[0].score.join(' – '));
    await press('Space');
    await page.locator('.bracket').waitFor();
    assert.deepEqual(
      [await texts('.cell'), await finalists()],
      [semi.games[0].score.map(String), [bye.winner.name]],
    );
  });

  await t.test('a held key reveals one result, and a reload keeps the place', async () => {
    for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down('r');
    await page.keyboard.up('r');
    await reloadAt(page, 'shown=2');
    assert.deepEqual(
      await finalists(),
      final.teams.map(({ name }) => name),
    );
    assert.deepEqual(await texts('[aria-label=Final] .cell'), []);
  });

  await t.test('the winner is told after the last game, and can be hidden again', async () => {
    await page.getByRole('button', { name: 'Result' }).click();
    assert.equal(await page.locator('.champion').count(), 0);
    await press('r');
    assert.equal(await page.locator('.champion bdi').textContent(), winner.name);
    await press('Home');
    await page.locator('.champion').waitFor({ state: 'detached' });
    assert.deepEqual(await texts('.cell'), []);
  });
});
