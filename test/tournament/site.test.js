import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runTournament } from '../../dist/api/tournament.js';
import { all, PYTHON } from '../programs/support.js';
import { ROOT, run, runJson, scratch } from '../support/cli.js';
import { filesIn } from '../support/downloads.js';
import { readCsv, standingOf, student, VIOLATOR } from '../support/tournament.js';
import { clipboard, inChromium, openPage } from '../web/support.js';

const PHONE = { viewport: { width: 360, height: 640 } };
const LONG_NAME = 'The Extraordinarily Long-Named Wanderers';
const SMALL = ['--out', 'results', '--games', 2, '-p', 1, '-s', 1];

const siteOf = (cwd) => join(cwd, 'results/site');
const openSite = (t, cwd, options) =>
  openPage(t, pathToFileURL(join(siteOf(cwd), 'index.html')).href, options);
const rowOf = (page, id) =>
  page.locator('#standings tr').filter({ has: page.getByText(id, { exact: true }) });

async function openTeam(t, cwd, id, options) {
  const page = await openSite(t, cwd, options);
  await rowOf(page, id).locator('th a').click();
  await page.locator('#pairings search').waitFor();
  return page;
}

/** Holds a tournament once for a group of tests. */
function heldOnce(files, args) {
  const held = {};
  const cleanUps = [];
  before(async () => {
    held.cwd = scratch({ after: (cleanUp) => cleanUps.push(cleanUp) }, files);
    const { status, stdout, stderr } = await run(['tournament', ...args, ...SMALL, '--json'], {
      cwd: held.cwd,
    });
    assert.equal(status, 0, stderr);
    Object.assign(held, { stderr, result: JSON.parse(stdout) });
  });
  after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));
  return held;
}

/** The texts of those elements that are cut short, or reach past the window's sides. */
const cutOff = (page, selector) =>
  page.locator(selector).evaluateAll((elements) => {
    if (elements.length === 0) return ['nothing was found'];
    const isCut = (element) => {
      const { left, right, width } = element.getBoundingClientRect();
      return width === 0 || left < 0 || right > innerWidth || element.scrollWidth > element.clientWidth + 1;
    };
    return elements.filter(isCut).map(({ textContent }) => textContent);
  });

function deadLinks(site) {
  return Object.entries(filesIn(site))
    .filter(([name]) => name.endsWith('.html') && name !== 'viewer.html')
    .flatMap(([name, text]) =>
      [...text.matchAll(/(?:href|src)="(?!data:|#)([^"]+)"/g)]
        .map(([, link]) => link.replace(/viewer\.html#(.*)/, 'games/$1.js').replace(/#.*/, ''))
        .filter((link) => !existsSync(join(site, name, '..', link))),
    );
}

describe('a class of forty', inChromium, () => {
  const names = Array.from({ length: 40 }, (_, index) => [LONG_NAME, 'Zoë'][index] ?? `Team ${index}`);
  const held = heldOnce(
    Object.fromEntries(names.map((name, index) => [`class/s${index}.ts`, student(name, index / 100)])),
    ['class', '--format', 'swiss', '--rounds', 3],
  );

  test("the cross table keeps its headings, and a cell opens its pairing's games", async (t) => {
    for (const options of [{ viewport: { width: 900, height: 600 } }, PHONE]) {
      const page = await openSite(t, held.cwd, options);
      await page.getByRole('link', { name: 'Cross table' }).click();
      await page.locator('.cross-scroll').evaluate((table) => {
        table.scrollIntoView();
        table.scrollTo(9999, 9999);
      });
      const row = page.locator('.cross tbody tr').last();
      const cell = row.locator('td a').last();
      await cell.hover();
      const { x, y, width, height } = await cell.boundingBox();
      const idsOnShow = await page.evaluate(
        ([x, y]) => {
          const { left, top } = document.querySelector('.cross-scroll').getBoundingClientRect();
          const idAt = (...point) =>
            document
              .elementFromPoint(...point)
              .closest('th')
              .querySelector('.id').textContent;
          return [idAt(left + 30, y), idAt(x, top + 30)];
        },
        [x + width / 2, y + height / 2],
      );
      const wins = await cell.textContent();
      await cell.click();
      const pairing = page.locator('details[open]');
      assert.deepEqual(idsOnShow, [
        await page.locator('h1 .id').textContent(),
        await pairing.locator('.id').textContent(),
      ]);
      assert.equal(await pairing.locator('.game').count(), 2);
      assert.equal(String(await pairing.getByText(/, won/).count()), wins);
    }
  });

  test('a search finds a team by its name or id, in the standings, the chart and the cross table', async (t) => {
    const page = await openSite(t, held.cwd);
    for (const [words, ids] of [
      ['ZOE', Array(3).fill('s1.ts')],
      ['s27.ts', Array(3).fill('s27.ts')],
      ['nobody', []],
    ]) {
      await page.getByRole('searchbox').fill(words);
      assert.deepEqual(await page.locator('[data-find]:visible .id').allTextContents(), ids);
    }
    assert.equal(await page.locator('output').textContent(), 'None found');
    await page.getByRole('searchbox').fill('');
    assert.equal(await page.locator('[data-find]:visible').count(), 3 * 40);
  });

  test("at a phone's width nothing is cut off, and a command can be read and copied whole", async (t) => {
    const front = await openSite(t, held.cwd, PHONE);
    assert.deepEqual(await cutOff(front, 'html, #standings tbody :is(th, td), .chart .team'), []);
    const page = await openTeam(t, held.cwd, 's0.ts', PHONE);
    await page.locator('summary .heat').first().click();
    assert.deepEqual(await cutOff(page, 'html, h1, .card, details[open] code'), []);
    await page.getByRole('button', { name: 'Copy' }).first().click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    const command = await clipboard(page);
    assert.ok(
      readCsv(held.cwd, 'games.csv').some((game) => game.command === command),
      command,
    );
  });
});

describe('a class with twins, a violator and a team that always crashes', inChromium, () => {
  const held = heldOnce(
    {
      'class/one.ts': student('Twins'),
      'class/two.ts': student('Twins', 0.8),
      'class/blank.ts': student('\u200b\u3164\u2800', 0.5),
      'class/caught.js': VIOLATOR,
      'class/crash.js':
        "export default { create: () => ({ act(view) { throw Error('at ' + Math.random()); } }) };",
    },
    ['class', '--all-replays'],
  );

  test('teams with one name, or none that shows, are told apart in links, cards and the viewer', async (t) => {
    const page = await openSite(t, held.cwd);
    assert.equal(await rowOf(page, 'blank.ts').locator('th a').textContent(), '(no name)');
    await rowOf(page, 'two.ts').locator('th a').click();
    assert.match(
      await page.locator('.card', { hasText: 'Worst loss' }).textContent(),
      /against .* \((one|blank)\.ts\)/,
    );
    const pairing = page.locator('details', { hasText: 'one.ts' }).last();
    await pairing.locator('.heat').click();
    await pairing.getByRole('link', { name: 'watch' }).first().click();
    await page.getByLabel('Timeline').waitFor();
    assert.deepEqual(await page.locator('.team-name strong').allTextContents(), [
      'Twins (two.ts)',
      'Twins (one.ts)',
    ]);
  });

  test('a disqualified team has commands for its violations alone, and one is linked', async (t) => {
    const games = readCsv(held.cwd, 'games.csv').filter(({ ending }) => ending === 'disqualification');
    const caught = games.filter(({ faultKind }) => faultKind === 'violation');
    assert.ok(caught.length > 0 && caught.length < games.length);
    assert.deepEqual(
      games.filter(({ command }) => command),
      caught,
    );

    const page = await openTeam(t, held.cwd, 'caught.js');
    assert.equal(await page.locator('#pairings code').count(), caught.length);
    const command = await page.locator('#forfeits code').textContent();
    const { fault } = await runJson(command.split(' ').slice(1), { cwd: join(held.cwd, 'results') });
    assert.equal(fault.kind, 'violation');
    await page.locator('#forfeits').getByRole('link', { name: 'watch' }).click();
    await page.getByText('Caught (caught.js) forfeited at tick 5').waitFor();
  });

  test('like faults share a box', async (t) => {
    const page = await openTeam(t, held.cwd, 'crash.js');
    const messages = readCsv(held.cwd, 'games.csv')
      .filter(({ ending }) => ending === 'forfeit')
      .map(({ faultMessage }) => faultMessage);
    assert.equal(new Set(messages).size, 6);
    assert.match(await page.locator('#forfeits .notice').textContent(), /^crash in 6 games/);
  });

  test('--all-replays says what it costs, and gives every game that counts a replay', () => {
    assert.match(held.stderr, /replays of all 20 games will take about 1 MB/);
    const shown = readCsv(held.cwd, 'games.csv').filter(({ command }) => command);
    assert.equal(readdirSync(join(siteOf(held.cwd), 'games')).length, shown.length);
    assert.deepEqual(deadLinks(siteOf(held.cwd)), []);
  });
});

describe('a class with level teams and one that reads the clock', all(inChromium, PYTHON), () => {
  const clock = readFileSync(join(ROOT, 'starters/team.py'), 'utf8').replace(
    'ball = view',
    'import time\n        if time.perf_counter_ns() % 7 == 0:\n            return "STAY"\n        ball = view',
  );
  const crash = 'export default { create() { throw Error(); } };';
  const held = heldOnce({ 'class/clock.py': clock, 'class/x.js': crash, 'class/y.js': crash }, [
    'class',
    'kickers',
    'wall',
    '--trust',
  ]);

  test('the run and the pages say that its games do not repeat, and give none of them a command', async (t) => {
    assert.deepEqual(held.result.unrepeatable, ['clock.py']);
    assert.match(held.stderr, /clock\.py: its games do not repeat/);
    for (const { west, east, command } of readCsv(held.cwd, 'games.csv'))
      assert.equal(command === '', [west, east].includes('clock.py'));
    const page = await openTeam(t, held.cwd, 'clock.py');
    assert.match(await page.locator('header').textContent(), /games do not repeat/);
    assert.match(
      await page.locator('.card', { hasText: 'Best win' }).textContent(),
      /No replay\s*won .* cannot be shown/,
    );
    assert.equal(await page.locator('code, .watch, a.card').count(), 0);
    assert.deepEqual(deadLinks(siteOf(held.cwd)), []);
  });

  test('the standings say how a tie was broken', async (t) => {
    assert.equal(standingOf(held.result, 'x.js').note, 'tied');
    const page = await openSite(t, held.cwd);
    assert.match(
      await rowOf(page, 'x.js').textContent(),
      /=4[\s\S]*Level on pairings won with .*y\.js.*; drew their pairing 1–0–1/,
    );
  });
});

test('a run that is stopped amid its replays leaves the site as it was, and the next makes it whole', async (t) => {
  const cwd = scratch(t);
  const options = { out: join(cwd, 'results'), games: 2, points: 1, seed: 1, jobs: 1 };
  const quiet = { found() {}, admitted() {}, scheduled() {}, reporting() {} };
  await runTournament(['wall', 'random', 'rollers'], options);
  writeFileSync(join(siteOf(cwd), 'CNAME'), "the organiser's own");
  const earlier = filesIn(siteOf(cwd));

  const teams = ['wall', 'kickers', 'spaniels'];
  const stop = new AbortController();
  const stopping = { ...quiet, recorded: (replays) => replays === 2 && stop.abort() };
  await assert.rejects(runTournament(teams, { ...options, signal: stop.signal }, stopping), /abort/);
  assert.deepEqual(filesIn(siteOf(cwd)), earlier);

  await runTournament(teams, options);
  const fresh = scratch(t);
  await runTournament(teams, { ...options, out: join(fresh, 'results') });
  assert.deepEqual(filesIn(siteOf(cwd)), { ...filesIn(siteOf(fresh)), CNAME: earlier.CNAME });
  assert.deepEqual([deadLinks(siteOf(cwd)), existsSync(`${siteOf(cwd)}.partial`)], [[], false]);
});
