// Parameters as sliders, and a comparison's analysis. Each must give what the library gives.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { analyze, judgeGame } from '../../dist/node.js';
import { fixture, scratch } from '../support/cli.js';
import {
  alert,
  assertOpensOn,
  button,
  compared,
  inChromium,
  openPage,
  recordingOnShow,
  reloadAt,
  runTeam,
  seek,
  settled,
  shows,
  startStudio,
  tickOf,
  visit,
} from './support.js';

const TEAM = fixture('params/team.ts');
const SETTINGS = { seed: 3, points: 1 };

const slider = (page) => page.getByRole('slider', { name: 'gap' });

async function assertShowsGame(page, west, east, params) {
  const expected = await judgeGame({ west, east, params, ...SETTINGS, trust: true });
  assert.deepEqual((await recordingOnShow(page)).result, expected);
}

test('sliders and the analysis', inChromium, async (t) => {
  const { url } = await startStudio(t, [TEAM, 'kickers', '-s', 3, '-p', 1, '--set', 'gap=12']);
  const page = await openPage(t, url);
  const params = { a: { gap: 14 } };
  const html = join(scratch(t), 'analysis.html');
  const { findings, stats } = await analyze(TEAM, 'kickers', {
    ...SETTINGS,
    games: 100,
    params,
    trust: true,
    html,
  });

  async function assertAnalyzes() {
    await button(page, 'Compare').click();
    assert.match(await compared(page), /\(gap=14\) is /);
    await button(page, 'Analyze').click();
    const dialog = page.getByRole('dialog');
    assert.deepEqual(
      await dialog.locator('li .flaw').allTextContents(),
      findings.map(({ text }) => text),
    );
    const captions = await dialog.locator('figure:has(img[src*=opacity]) figcaption').allTextContents();
    assert.deepEqual(
      captions.filter((caption) => caption.startsWith('Goals')),
      [stats.a, stats.b].map(({ conceded }) => `Goals conceded (${conceded})`),
    );
    await button(page, 'Watch a typical moment').first().click();
    await settled(page);
    const { result } = await recordingOnShow(page);
    const [{ seed, side }] = findings;
    assert.deepEqual([result.seed, result[side].params], [seed, params.a]);
    await assertOpensOn(page, findings[0]);
  }

  await t.test('for a file, from --set on', async () => {
    await shows(page, 'Dials (gap=12)');
    assert.equal(await slider(page).inputValue(), '12');
    await seek(page, 40);
    await slider(page).fill('14');
    await shows(page, 'Dials (gap=14)');
    assert.equal(await tickOf(page), 40);
    await assertShowsGame(page, TEAM, 'kickers', { west: params.a });
    await assertAnalyzes();
  });

  await t.test("for the editor's team, through a swap and a reload", async () => {
    await visit(page, '#west=kickers&east=mine&seed=3&points=1&write=1');
    await runTeam(page, readFileSync(TEAM, 'utf8'));
    await page.getByLabel('mood').selectOption('idle');
    await shows(page, 'Dials (mood=idle)');
    await button(page, 'Reset').click();
    await shows(page, 'Dials');
    await slider(page).fill('14');
    await button(page, 'Swap sides').click();
    await reloadAt(page, 'set=west%3Agap%3D14');
    await shows(page, 'Dials (gap=14)');
    await assertShowsGame(page, TEAM, 'kickers', { west: params.a });
    await assertAnalyzes();
  });

  await t.test('a value out of range is refused, until it is reset', async () => {
    await visit(page, '#west=mine&east=kickers&points=1&set=west:gap=99');
    assert.match(await alert(page), /cannot set gap to 99: in Dials it must be a whole number from 2 to 20/);
    await button(page, 'Reset').click();
    await shows(page, 'Dials');
  });

  await t.test('the page of analyze --html opens a finding at its moment', async () => {
    await page.goto(pathToFileURL(html).href);
    await page.locator('summary').first().click();
    await assertOpensOn(page.frameLocator('iframe').first(), findings[0]);
    assert.equal(await page.getByAltText('Heat map').count(), 14);
  });
});
