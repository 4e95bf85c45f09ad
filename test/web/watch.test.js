import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recordGame } from '../../dist/game/play.js';
import { Playback } from '../../dist/game/playback.js';
import { Game, teams } from '../../dist/index.js';
import { until } from '../support/until.js';
import {
  button,
  clipboard,
  compared,
  inChromium,
  isPressed,
  openPage,
  openStudio,
  playSaved,
  recordingOnShow,
  reloadAt,
  STUDIO_ON_DISK,
  score,
  seek,
  settled,
  tickOf,
  visit,
  withholdTools,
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

test('the chosen teams, rules and seed give the game of the command line', inChromium, async (t) => {
  const page = await openStudio('west=spaniels&east=wall&seed=1&points=1');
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
});

test('a link restores all that was on screen', inChromium, async () => {
  const page = await openStudio('west=rollers&east=cows&rules=classic&seed=4&points=2');
  const screen = () => page.locator('.game-view').innerHTML();
  async function assertLinkRestores(keys) {
    for (const key of keys) await page.keyboard.press(key);
    const before = await screen();
    await button(page, 'Copy link').click();
    const { hash } = new URL(await clipboard(page));
    await visit(page, 'west=wall&east=wall&points=1');
    await visit(page, hash);
    assert.equal(await screen(), before, hash);
    await button(page, 'Copy link').waitFor();
    return hash;
  }
  assert.match(await assertLinkRestores('nn'), /&tick=\d+&goal=1$/);
  await page.locator('.banner').waitFor();
  assert.match(await assertLinkRestores('6etz+'), /&inspect=1&draw=east&frame=west&closeUp=1&speed=2$/);
  assert.match(await assertLinkRestores('n'), /&goal=1&inspect=1&player=6&/);
});

test('the team on show is compared, and a link brings the comparison back', inChromium, async () => {
  const page = await openStudio('west=kickers&east=spaniels&seed=3&points=1');
  await button(page, 'Compare').click();
  const card = await compared(page);
  assert.match(card, /^Kickers is .* Soccer Spanielstcl rules, first to 1, seed 3/);
  await button(page, 'Watch the worst loss').click();
  await until(() => page.url().includes('compare=kickers&runSeed=3'));
  await page.reload();
  assert.equal(await compared(page), card);
});

test('every built-in team plays in the browser as it does in Node', inChromium, async () => {
  const page = await openStudio('west=rollers&east=spaniels&seed=3&points=1&kickerFollows=1');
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

test('an address that makes no game says why', inChromium, async () => {
  const page = await openStudio('west=cowz');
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

test('the buttons and the keys move through the game', inChromium, async () => {
  const page = await openStudio(ADDRESS);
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

test('a game plays by itself, and stands still when paused', inChromium, async () => {
  const page = await openStudio(ADDRESS);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await visit(page, ADDRESS);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await until(async () => (await tickOf(page)) > 10);
  const ticksIn30Frames = async () => {
    const before = await tickOf(page);
    await page.evaluate(async () => {
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    });
    return (await tickOf(page)) - before;
  };
  assert.ok((await ticksIn30Frames()) > 0);
  await page.keyboard.press('Space');
  assert.equal(await ticksIn30Frames(), 0);
});

test('a goal is a moment of its own', inChromium, async () => {
  const [goal] = game.goals;
  const page = await openStudio(`${ADDRESS}&tick=${goal.tick}&inspect=1`);
  const heading = () => page.locator('.side-panel h2').textContent();
  const ballAt = ({ x, y }) => page.getByLabel(`The ball is at x ${x}, y ${y}.`).waitFor();
  const followed = await heading();
  for (const [key, tick, ball] of [
    ['ArrowRight', goal.tick + 1, goal],
    ['ArrowRight', goal.tick + 1, game.momentAt(goal.tick + 1).position.ball],
    ['ArrowLeft', goal.tick + 1, goal],
    ['ArrowLeft', goal.tick, game.momentAt(goal.tick).position.ball],
    ['Shift+ArrowRight', goal.tick + 1, goal],
  ]) {
    await page.keyboard.press(key);
    await ballAt(ball);
    assert.equal(await tickOf(page), tick);
  }
  assert.equal(await heading(), followed);

  await seek(page, goal.tick - 8);
  const ticksShown = await page.evaluateHandle(() => {
    const ticks = [];
    const timeline = document.querySelector('.timeline input');
    new MutationObserver(() => ticks.push(Number(timeline.value))).observe(document.querySelector('.clock'), {
      subtree: true,
      characterData: true,
    });
    return ticks;
  });
  await page.keyboard.press('Space');
  await until(async () => (await tickOf(page)) > goal.tick + 16);
  await page.keyboard.press('Space');
  const ticks = await ticksShown.jsonValue();
  assert.ok(ticks.includes(goal.tick + 1));
  assert.deepEqual(
    ticks,
    ticks.toSorted((one, other) => one - other),
  );
  assert.equal(await heading(), followed);

  await page.keyboard.press('End');
  await page
    .getByRole('button', { name: new RegExp(`^Goal for .* ${(goal.tick + 1).toLocaleString('en')}$`) })
    .click();
  await ballAt(goal);
  const scorer = await heading();
  await button(page, 'See that turn').click();
  assert.equal(await heading(), scorer);
  assert.match(await page.locator('.reply').textContent(), /(Kicked|Pushed) the ball/);
});

test('the keys work wherever the focus was left', inChromium, async () => {
  const page = await openStudio(ADDRESS);
  await button(page, 'Close-up').click();
  await page.keyboard.press('Space');
  await button(page, 'Pause').waitFor();
  assert.ok(await isPressed(page, 'Close-up'));

  await page.getByLabel('West team').focus();
  for (const key of ['Home', 'ArrowRight', 'w', 'c', 'Escape']) await page.keyboard.press(key);
  await page.locator('select[aria-label="West team"]:focus').waitFor();
  assert.deepEqual([await page.getByLabel('West team').inputValue(), await tickOf(page)], ['wall', 1]);

  await page.getByLabel('Seed', { exact: true }).press('n');
  assert.equal(await tickOf(page), game.goals[0].tick + 1);
  await page.getByLabel('Seed', { exact: true }).fill('');
  await page.keyboard.press('Tab');
  assert.equal(await page.getByLabel('Seed', { exact: true }).inputValue(), '5');

  // Somebody without a mouse still presses buttons with the space bar.
  await button(page, "West's frame").focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  assert.ok(!(await isPressed(page, 'Close-up')));
  await page.getByRole('heading', { name: 'gridsoccer' }).click();
  for (const key of ['?', 'Escape']) await page.keyboard.press(key);
  await page.locator('.stage:focus').waitFor();
});

test('a game to 1,000 points can be seen anywhere', inChromium, async () => {
  const page = await openStudio('west=kickers&east=spaniels&rules=classic&seed=2&points=1000');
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

test('kicks, jumps, teleports and goals leave signs on the pitch', inChromium, async () => {
  const page = await openStudio(ADDRESS);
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
  await page.locator('.goal-mark').first().click();
  assert.equal(await page.locator('[data-event=goal]').count(), 1);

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
  async () => {
    const { tick, view, action, position } = firstMoment(
      game,
      ({ step, position }) =>
        position.turn.side === 'west' && step.outcome === 'block' && step.blockedBy === 'teammate',
    );
    const page = await openStudio(`${ADDRESS}&tick=${tick - 3}`);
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

test("the Cows' heat map is a layer, which narrows round the real ball", inChromium, async () => {
  const page = await openStudio('west=cows&east=rollers&rules=classic&seed=7&points=1&tick=1');
  const heat = page.locator('.drawings.west .heat');
  const squares = () =>
    heat.evaluateAll((paths) => paths.flatMap((path) => path.getAttribute('d').match(/M[^h]+/g)));
  assert.equal(await heat.count(), 0);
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

test('a moment in mid-cycle is copied as a drill that goes on as the game did', inChromium, async () => {
  const { tick, position } = firstMoment(
    game,
    ({ tick, position }) => position.turn.side !== game.gameAt(tick).save().leader,
  );
  const page = await openStudio(`${ADDRESS}&tick=${tick}`);
  await page.keyboard.press('c');
  async function copied(name) {
    await button(page, name).click();
    return clipboard(page);
  }
  const run = (code) => new Function('Game', `${code.replace(/^import.*/, '')} return game;`)(Game);
  for (const [drill, ticks] of [
    [new Game({ position: JSON.parse(await copied('Copy as JSON')) }), 16],
    [run(await copied('Copy as code')), 16],
    [run(await copied('Copy the whole state')), game.ticks - tick],
  ]) {
    assert.deepEqual(drill.position, position);
    for (let played = 0; played < ticks; played++) drill.step(game.momentAt(tick + played).action);
    assert.deepEqual(drill.position, game.momentAt(tick + ticks).position);
  }
  await page.keyboard.press('Escape');
});

test(
  'on a phone the pitch is in sight, nothing is cut or covered, and the theme is kept',
  inChromium,
  async (t) => {
    const viewport = { width: 360, height: 640 };
    const address = `west=rollers&east=cows&seed=7&points=1&tick=99&inspect=1`;
    const page = await openPage(t, `${STUDIO_ON_DISK}#${address}`, {
      viewport,
      hasTouch: true,
      isMobile: true,
    });
    await withholdTools(page);
    const box = (selector) => page.locator(selector).boundingBox();
    const cutText = () =>
      page
        .locator('main :is(select, input[type=number], strong, h2, .button, dd)')
        .evaluateAll((all) =>
          all
            .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0)
            .map((each) => each.outerHTML),
        );
    for (const link of [address, `${address}&write=1`]) {
      await visit(page, link);
      await until(async () => {
        const [pitch, transport] = [await box('.pitch'), await box('.transport')];
        return pitch.y >= 0 && transport.y + transport.height < viewport.height + 2;
      });
      const field = await box('.pitch > svg');
      assert.ok((await box('.minimap')).y >= field.y + field.height);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
      assert.deepEqual(await cutText(), []);
    }
    assert.ok(await isPressed(page, 'Close-up'));
    await visit(page, address);
    await button(page, 'Next goal').tap();
    assert.ok((await box('.banner')).y > (await box('.ball')).y + (await box('.ball')).height);
    await button(page, 'Previous goal').tap();
    assert.ok((await tickOf(page)) < 8);

    const brightness = () =>
      page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    assert.ok((await brightness()) > 200);
    await button(page, 'Switch between light and dark').tap();
    await reloadAt(page, 'closeUp=1');
    await settled(page);
    assert.ok((await brightness()) < 50);
    const shapeOf = (side) =>
      page.locator(`[data-player="${side} 1"] .shirt`).evaluate((shirt) => shirt.tagName);
    assert.deepEqual([await shapeOf('west'), await shapeOf('east')], ['rect', 'circle']);
  },
);
