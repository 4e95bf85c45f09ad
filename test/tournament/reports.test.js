import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { run, scratch } from '../support/cli.js';
import {
  hold,
  readCsv,
  readResult,
  standingOf,
  student,
  tournamentArguments,
} from '../support/tournament.js';
import { inChromium, openPage } from '../web/support.js';

const NAME = '=1+1,"<img src=x onerror=alert(1)>\u001b[2J';
const SHOWN = NAME.replace('\u001b', '\ufffd');
const CLASS = {
  'class/@loud & <b>.ts': student(NAME),
  'class/zoë.ts': `const SECRET_PLAN = 0.3;\n${student('Zoë', 'SECRET_PLAN')}`,
  'class/crash.js':
    "export default { name: 'Crash', create: () => ({ act() { const SECRET_PLAN = '</samp><i>'; throw new Error(SECRET_PLAN); } }) };",
  'class/broken.ts': 'const SECRET_PLAN = ;',
};

test('names stay text on the terminal and in spreadsheets, which agree with the JSON', async (t) => {
  const cwd = scratch(t, CLASS);
  const { stdout } = await run(tournamentArguments('class', 'wall'), { cwd });
  assert.ok(stdout.includes('=1+1') && !stdout.includes('\u001b'));

  const result = await hold(cwd, 'class', 'wall');
  assert.equal(standingOf(result, '@loud & <b>.ts').name, SHOWN);
  assert.ok(readResult(cwd, 'standings.csv').startsWith('\ufeffrank,'));
  const [standings, games] = [readCsv(cwd, 'standings.csv'), readCsv(cwd, 'games.csv')];
  assert.ok(standings.some(({ name }) => name === `'${SHOWN}`));
  assert.deepEqual(
    [...standings, ...games].flatMap(Object.values).filter((cell) => /^[=+@]/.test(cell)),
    [],
  );
  assert.equal(games.length, result.games);
  assert.deepEqual(
    standings.map(({ id }) => games.filter(({ winner }) => winner === id).length),
    result.standings.map(({ wins }) => wins),
  );
});

test("the site holds no team's source", async (t) => {
  const cwd = scratch(t, CLASS);
  await hold(cwd, 'class');
  const files = readdirSync(join(cwd, 'results/site'), { recursive: true }).filter((name) =>
    name.includes('.'),
  );
  assert.ok(files.length > 6);
  for (const name of files)
    assert.ok(!readFileSync(join(cwd, 'results/site', name), 'utf8').includes('SECRET_PLAN'), name);
});

test(
  'the site works from disk: standings, chart, cross table, forfeits, and a game one click away',
  inChromium,
  async (t) => {
    const cwd = scratch(t, CLASS);
    const { standings } = await hold(cwd, 'class', 'wall', '-s', 1);
    const page = await openPage(t, pathToFileURL(join(cwd, 'results/site/index.html')).href);
    assert.deepEqual(
      await page.locator('#standings th a').allTextContents(),
      standings.map(({ name }) => name),
    );
    assert.equal(await page.locator('img, #standings th b').count(), 0);
    assert.match(await page.locator('#rejected').textContent(), /broken\.ts:1/);
    assert.equal(await page.locator('#ratings circle').count(), 4);
    const colours = await page
      .locator('#cross-table td[style]')
      .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).backgroundColor));
    assert.ok(colours.length === 12 && new Set(colours).size > 1);

    await page.locator('#standings').getByRole('link', { name: 'Crash' }).click();
    assert.match(
      await page.locator('#forfeits').textContent(),
      /crash in 12 games\s+crash\.js:1:\d+: Error: <\/samp><i>/,
    );
    await page.goBack();
    await page.getByRole('link', { name: 'best win' }).first().click();
    await page.getByLabel('Timeline').waitFor();
    assert.ok((await page.locator('body').innerText()).includes(standings[0].name));
  },
);
