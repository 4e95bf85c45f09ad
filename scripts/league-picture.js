// Takes the README's picture from a real league of weakened example teams. It needs chromium on PATH.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { startLeague } from '../test/support/league.js';
import { findProgram } from '../test/support/programs.js';

const [STARTER, SEARCHER] = ['starters/team.ts', 'examples/searchers.ts'].map((path) =>
  readFileSync(path, 'utf8'),
);
/** Each team's name, its source, and the share of its turns that it wastes. */
const TEAMS = [
  ['Gradient United', SEARCHER, 0.01],
  ['Real Greedy', SEARCHER, 0.04],
  ['Inter Lace', SEARCHER, 0.07],
  ['Bayes Munich', SEARCHER, 0.1],
  ['Off By One', SEARCHER, 0.13],
  ['Dynamo Programming', SEARCHER, 0.16],
  ['Local Optimists', STARTER, 0.02],
  ['Random Wanderers', STARTER, 0.1],
];
const WEEK_MS = 7 * 24 * 3_600_000;

const cleanUps = [];
const ids = TEAMS.map((_, index) => String(1001 + index));
const roster = ['name,id', ...ids.map((id, index) => `Student ${'ABCDEFGH'[index]},${id}`)].join('\n');
const league = await startLeague(
  { after: (cleanUp) => cleanUps.push(cleanUp) },
  { roster, args: ['--points', 2] },
);
const browser = await chromium.launch({ executablePath: findProgram('chromium') });

function upload(index, [name, source, waste] = TEAMS[index]) {
  const team = `${source.replace('export default', 'const whole =')}
export default {
  name: '${name}',
  create(setup) {
    const players = whole.create(setup);
    return { act: (view) => [players.act(view), 'STAY'][Number(setup.random() < ${waste})] };
  },
};`;
  return league.upload(league.links.get(ids[index]), 'team.ts', team);
}

try {
  const deadline = `${new Date(Date.now() + WEEK_MS).toISOString().slice(0, 10)} 23:59 UTC`;
  await league.call(league.instructor, 'POST /api/instructor/settings', {
    title: 'Introduction to AI',
    deadline,
  });
  for (const index of TEAMS.keys()) await upload(index);

  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    deviceScaleFactor: 1.5,
    timezoneId: 'UTC',
  });
  page.setDefaultTimeout(600_000);
  await page.goto(league.links.get(ids[3]));
  await page.getByRole('link', { name: 'Ladder' }).click();
  await page.getByText('Gradient United').first().waitFor();
  await page.locator('.placing').first().waitFor({ state: 'detached' });
  await page.reload();
  await page.locator('.featured').waitFor();
  await upload(3, ['Bayes Munich', SEARCHER, 0.02]);
  await page.locator('.placing').waitFor();
  await page.screenshot({ path: 'docs/images/league.png', animations: 'disabled' });
} finally {
  await browser.close();
  for (const cleanUp of cleanUps) await cleanUp();
}
