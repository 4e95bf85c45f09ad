import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recordGame } from '../../dist/game/play.js';
import { Game, teams } from '../../dist/index.js';
import { Playback } from '../../dist/replay/playback.js';
import { until } from '../support/until.js';
import {
  button,
  clipboard,
  inChromium,
  openPage,
  openStudio,
  playSaved,
  recordingOnShow,
  seek,
  settled,
  tickOf,
} from './support.js';

const ADDRESS = 'west=wall&east=spaniels&seed=5&points=3';
const game = new Playback(recordGame({ west: teams.wall, east: teams.spaniels, seed: 5, points: 3 }));

function firstMoment(playback, fits) {
  for (let tick = 0; tick < playback.ticks; tick++) {
    const moment = playback.momentAt(tick);
    if (fits(moment)) return moment;
  }
  assert.fail(`the game has no moment for ${fits}`);
}

const score = (page) => page.getByLabel('Score').textContent();

test(
  'the chosen teams, rules and seed give the game of the command line, and a link to it',
  inChromium,
  async (t) => {
    const page = await openStudio(t, 'west=spaniels&east=wall&seed=1&points=1');
    await page.getByLabel('East team').selectOption('kickers');
    await page.getByLabel('Rules').selectOption('classic');
    for (const [name, value] of [
      ['First to', '2'],
      ['Seed', '4294967295'],
    ]) {
      await page.getByLabel(name, { exact: true }).fill(value);
      await page.keyboard.press('Enter');
    }
    await page.getByLabel('West team').selectOption('cows');
    await settled(page);
    const { playback } = await playSaved(t, [
      'cows',
      'kickers',
      '--rules',
      'classic',
      '-p',
      2,
      '-s',
      4294967295,
    ]);
    assert.deepEqual(await recordingOnShow(page), playback.recording);
    await until(() => page.url().includes('#west=cows&east=kickers&rules=classic&seed=4294967295&points=2'));

    await seek(page, 40);
    await page.keyboard.press('w');
    await page.keyboard.press('6');
    await button(page, 'Copy link').click();
    const friend = await openPage(t, await clipboard(page));
    await friend.getByRole('heading', { name: 'Kickers, player 2' }).waitFor();
    assert.equal(await tickOf(friend), await tickOf(page));
    assert.equal(await friend.getByLabel('Timeline').getAttribute('max'), String(playback.ticks));
    assert.equal(await button(friend, 'West drawings').getAttribute('aria-pressed'), 'true');
  },
);

test('every built-in team plays in the browser as it does in Node', inChromium, async (t) => {
  const page = await openStudio(t, 'west=rollers&east=spaniels&seed=3&points=1&kickerFollows=1');
  for (const [id, west] of Object.entries(teams)) {
    await page.getByLabel('West team').selectOption(id);
    await settled(page);
    const expected = recordGame(
      { west, east: teams.spaniels, seed: 3, points: 1, kickerFollows: true },
      'actions',
    );
    const { result, actions } = await recordingOnShow(page);
    assert.deepEqual([result, actions], [expected.result, expected.actions], id);
  }
});

test('an address that makes no game says why', inChromium, async (t) => {
  const page = await openStudio(t, 'west=cowz');
  assert.match(await page.getByRole('alert').textContent(), /no team called cowz\. Did you mean cows\?/);
  for (const [address, reason] of [
    ['seed=-1', 'seed must be a whole number'],
    ['rules=rugby', 'rules must be tcl or classic'],
    ['points=99999', 'from 1 to 10000'],
    ['east=constructor', 'no team called constructor'],
  ]) {
    await page.goto(page.url().replace(/#.*/, `#${address}`));
    await page.getByRole('alert').getByText(reason).waitFor();
  }
});

test('the buttons and the keys move through the game', inChromium, async (t) => {
  const page = await openStudio(t, ADDRESS);
  const [first, second] = game.goals.map(({ tick }) => tick + 1);
  for (const [name, tick] of [
    ['Round forward', 8],
    ['Step forward', 9],
    ['Round back', 1],
    ['Step back', 0],
    ['Step back', 0],
  ]) {
    await button(page, name).click();
    assert.equal(await tickOf(page), tick, name);
  }
  await page.getByLabel('Timeline').focus();
  for (const [key, tick] of [
    ['ArrowRight', 1],
    ['Shift+ArrowRight', 9],
    ['ArrowLeft', 8],
    ['Shift+ArrowLeft', 0],
    ['n', first],
    ['n', second],
    ['b', first],
    ['End', game.ticks],
    ['Home', 0],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await tickOf(page), tick, key);
  }

  const marks = page.locator('.goal-mark');
  assert.equal(await marks.count(), game.goals.length);
  await marks.nth(1).click();
  assert.equal(await score(page), `${game.goals[1].score.west} – ${game.goals[1].score.east}`);

  await page.getByLabel('Timeline').focus();
  for (let press = 0; press < 5; press++) await page.keyboard.press('+');
  assert.equal(await page.getByLabel('Speed').inputValue(), '64');
  await page.keyboard.press('Space');
  await page.getByText(`${game.result[game.result.winner].name} (${game.result.winner}) won`).waitFor();
  assert.equal(await score(page), `${game.result.west.score} – ${game.result.east.score}`);
});

test('a game plays by itself, and stands still when paused', inChromium, async (t) => {
  const page = await openStudio(t, ADDRESS, { reducedMotion: 'no-preference' });
  await until(async () => (await tickOf(page)) > 10);
  await page.keyboard.press('Space');
  const paused = await tickOf(page);
  await page.waitForTimeout(200);
  assert.equal(await tickOf(page), paused);
});

test('a game to 1,000 points can be seen anywhere', inChromium, async (t) => {
  const page = await openStudio(t, 'west=kickers&east=spaniels&rules=classic&seed=2&points=1000');
  const long = new Playback(
    recordGame({ west: teams.kickers, east: teams.spaniels, rules: 'classic', seed: 2, points: 1000 }),
  );
  for (const share of [0.9, 0.1, 0.5]) {
    const { tick, position, score: expected } = long.momentAt(long.ticks * share);
    await seek(page, tick);
    assert.equal(await score(page), `${expected.west} – ${expected.east}`);
    assert.equal(
      await page.getByLabel(`The ball is at x ${position.ball.x}, y ${position.ball.y}.`).count(),
      1,
    );
  }
});

test('kicks, jumps, teleports and goals leave signs on the pitch', inChromium, async (t) => {
  const page = await openStudio(t, ADDRESS);
  const signAfter = async ({ tick }, kind) => {
    await seek(page, tick + 1);
    assert.ok((await page.locator(`[data-event=${kind}]`).count()) > 0, kind);
  };
  assert.equal(await page.locator('[data-event]').count(), 0);
  await signAfter(
    firstMoment(game, ({ step }) => step.outcome === 'kick'),
    'kick',
  );
  assert.ok((await page.locator('.trail line').count()) > 0);
  await signAfter(
    firstMoment(game, ({ step }) => step.jump),
    'jump',
  );
  await signAfter(game.goals[0], 'goal');

  const idle = new Playback(recordGame({ west: teams.random, east: teams.random, seed: 5, points: 3 }));
  await page.getByLabel('West team').selectOption('random');
  await page.getByLabel('East team').selectOption('random');
  await settled(page);
  await signAfter(
    firstMoment(idle, ({ step }) => step.teleport),
    'teleport',
  );
});

test(
  'a click on a player shows its senses, its answer and what came of it, in its own frame',
  inChromium,
  async (t) => {
    const { tick, view, action, position } = firstMoment(
      game,
      ({ step, position }) =>
        position.turn.side === 'west' && step.outcome === 'block' && step.blockedBy === 'teammate',
    );
    const page = await openStudio(t, `${ADDRESS}&tick=${tick - 3}`);
    const shirt = await page.locator(`[data-player="west ${view.player}"] .shirt`).boundingBox();
    await page.mouse.click(shirt.x + shirt.width / 2, shirt.y + shirt.height / 2);
    assert.equal(await tickOf(page), tick);

    const opponents = view.opponents.map(({ direction, distance }) => `${direction} ${distance}`).join('');
    const readings = [`${view.x}, ${view.y}`, view.tick, view.ballDirection, view.ballDistance, opponents];
    assert.deepEqual(await page.locator('.readings dd').allTextContents(), readings.map(String));
    assert.equal(await page.getByLabel(`${action}: teammate, field`, { exact: true }).count(), 1);
    assert.equal(await page.locator('.reply').textContent(), `${action} Blocked by a teammate.`);
    const real = position.west[view.player - 1];
    assert.match(
      await page.locator('.frame-note').textContent(),
      new RegExp(`turned by 180°.* at ${real.x}, ${real.y}`),
    );

    // What is drawn must agree with the real pitch, which the player cannot see.
    const covers = (selector, { x, y }) =>
      page
        .locator(selector)
        .evaluateAll(
          (shapes, [x, y]) => shapes.some((shape) => shape.isPointInFill(new DOMPoint(x, y))),
          [x, y],
        );
    assert.equal(await page.locator('.fog').count(), 1);
    assert.ok(await covers('.wedge', position.ball));
    assert.ok(await covers('.to-ball path', position.ball));
    assert.ok(
      !(await covers('.wedge', { x: 2 * real.x - position.ball.x, y: 2 * real.y - position.ball.y })),
    );
    for (const opponent of position.east) assert.ok(await covers('.range.opponent path', opponent));

    await page.keyboard.press('Shift+ArrowRight');
    assert.equal(await button(page, `west player ${view.player}`).getAttribute('aria-pressed'), 'true');
    await seek(page, tick + 83);
    assert.equal(await tickOf(page), tick + 80);
    await page.keyboard.press('ArrowRight');
    assert.match(await page.locator('.frame-note').textContent(), /East's frame is the real field/);
    await page.keyboard.press('Escape');
    assert.equal(await page.locator('.fog').count(), 0);

    const left = async () =>
      (await page.locator('.goal.west').boundingBox()).x < (await page.locator('.goal.east').boundingBox()).x;
    assert.ok(await left());
    await button(page, "West's frame").click();
    assert.ok(!(await left()));
  },
);

test("the Cows' heat map is a layer, which narrows round the real ball", inChromium, async (t) => {
  const page = await openStudio(t, 'west=cows&east=rollers&rules=classic&seed=7&points=1&tick=1');
  const heat = page.locator('.drawings.west .heat');
  const squares = () =>
    heat.evaluateAll((paths) => paths.flatMap((path) => path.getAttribute('d').match(/M[^h]+/g)));
  assert.equal(await heat.count(), 0);
  assert.ok(await button(page, 'East drawings').isDisabled());
  await button(page, 'West drawings').click();
  const wide = await squares();
  await seek(page, 7);
  const narrow = await squares();
  assert.ok(
    narrow.length > 0 && narrow.length < wide.length,
    `${wide.length} squares, then ${narrow.length}`,
  );
  const [x, y] = (await page.locator('.pitch > svg').getAttribute('aria-label')).match(/\d+/g).map(Number);
  assert.ok(narrow.includes(`M${x - 0.46} ${y - 0.46}`));
});

test('a moment is copied as a position that the engine accepts', inChromium, async (t) => {
  const page = await openStudio(t, `${ADDRESS}&tick=333`);
  const { position, view } = game.momentAt(333);
  await page.keyboard.press('c');
  await button(page, 'Copy as JSON').click();
  assert.deepEqual(JSON.parse(await clipboard(page)), position);
  await button(page, 'Copy as code').click();
  const drill = new Function(
    'Game',
    `${(await clipboard(page)).replace(/^import.*/, '')} return [game, view];`,
  );
  const [drilled, sensed] = drill(Game);
  assert.deepEqual([drilled.position, { ...sensed.around }], [position, view.around]);
});

test("nothing overflows a phone's width, and dark differs from light", inChromium, async (t) => {
  const page = await openStudio(t, `${ADDRESS}&tick=99&inspect=1&write=1`, {
    viewport: { width: 360, height: 700 },
  });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await button(page, 'Close-up').getAttribute('aria-pressed'), 'true');
  const brightness = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  assert.ok((await brightness()) > 200);
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.ok((await brightness()) < 50);
  const shapeOf = (side) =>
    page.locator(`[data-player="${side} 1"] .shirt`).evaluate((shirt) => shirt.tagName);
  assert.deepEqual([await shapeOf('west'), await shapeOf('east')], ['rect', 'circle']);
});
