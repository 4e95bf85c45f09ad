import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Game } from '../../../src/index.ts';
import { fixture } from '../../support/cli.js';
import { drill, times } from '../../support/pitch.js';

function chase(game, ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    const { around, ballDirection } = game.observe();
    game.step(around.W === 'ball' ? 'KICK' : ballDirection);
  }
  return game;
}

test('the default is tcl to 7 points, with a fresh seed that it reports', () => {
  const game = new Game();
  assert.deepEqual([game.rules, game.kickerFollows, game.points, game.result], ['tcl', false, 7, undefined]);
  assert.deepEqual(new Game({ seed: game.seed }).save(), game.save());
  assert.ok(new Set(times(5).map(() => new Game().seed)).size > 1);
});

test('0 and 2^32 - 1 are seeds like any other', () => {
  const endOf = (seed) => chase(new Game({ seed }), 1000).position;
  for (const seed of [0, 2 ** 32 - 1]) assert.deepEqual(endOf(seed), endOf(seed));
  assert.notDeepEqual(endOf(0), endOf(2 ** 32 - 1));
});

test('settings that make no game are refused by name', () => {
  for (const seed of [-1, 2 ** 32, 1.5, Number.NaN, '7', null])
    assert.throws(() => new Game({ seed }), /seed must/);
  for (const points of [0, 2.5, Infinity]) assert.throws(() => new Game({ points }), /points must/);
  assert.throws(() => new Game({ rules: 'fifa' }), /rules must be tcl or classic, not fifa/);
  assert.throws(() => new Game({ rules: 'classic', kickerFollows: true }), /kickerFollows/);
  assert.throws(() => new Game({ kickerFollows: 'yes' }), /kickerFollows/);
});

test('a bad action throws and changes nothing', () => {
  const game = new Game({ seed: 1 });
  const before = game.save();
  for (const action of ['n', 'UP', '', 0, undefined, null, ['N'], 'toString']) {
    assert.throws(() => game.step(action), /is not an action/);
  }
  assert.deepEqual(game.save(), before);
});

test('a step after the end throws, also in a restored game', () => {
  const game = drill('|o1', { at: [0, 5], points: 1 });
  game.step('W');
  for (const ended of [game, game.clone()]) {
    assert.deepEqual(ended.result, { winner: 'east', ending: 'points' });
    assert.throws(() => ended.step('STAY'), /over/);
  }
});

test('a clone is independent, and has the same chance', () => {
  const game = chase(new Game({ seed: 5, points: 100 }), 300);
  const before = game.save();
  const clone = chase(game.clone(), 7000);
  assert.deepEqual(game.save(), before);
  assert.deepEqual(chase(game, 7000).save(), clone.save());
});

test('changing what a game has handed out does not change the game', () => {
  const game = new Game({ seed: 5 });
  const before = structuredClone(game.save());
  const saved = game.save();
  for (const data of [
    game.position.ball,
    game.position.turn,
    game.turn,
    game.score,
    saved.chance,
    saved.score,
  ]) {
    for (const key of Object.keys(data)) Reflect.set(data, key, 3);
  }
  assert.deepEqual(game.save(), before);
});

test("a drill's leader is first in each pair of turns", () => {
  const position = { ...new Game({ seed: 1 }).position, turn: { side: 'west', player: 2 } };
  const nextTurn = (leader) => {
    const game = new Game({ seed: 1, position: { ...position, leader } });
    game.step('STAY');
    return game.position.turn;
  };
  assert.deepEqual(nextTurn('west'), { side: 'east', player: 2 });
  assert.deepEqual(nextTurn('east'), { side: 'east', player: 3 });
  assert.throws(() => nextTurn('north'), /leader must be west or east/);
});

test('a drill starts from its position, with the ball at rest and the side on turn leading', () => {
  const position = {
    ...new Game({ seed: 1 }).position,
    ball: { x: 3, y: 3 },
    turn: { side: 'west', player: 3 },
  };
  const game = new Game({ seed: 2, position });
  assert.deepEqual(game.position, position);
  game.step('STAY');
  assert.deepEqual(game.position, { ...position, turn: { side: 'east', player: 3 } });
});

test('a position that the rules cannot hold is refused with the reason', () => {
  const good = new Game({ rules: 'classic', seed: 1 }).position;
  const withEast1 = (square) => ({ east: [square, ...good.east.slice(1)] });
  const cases = [
    [{ ball: { x: 0, y: 5 } }, /the ball cannot be at \(0, 5\), a goal/],
    [{ ball: { x: 5, y: 0 } }, /the ball cannot be at \(5, 0\), a sideline/],
    [{ ball: good.west[1] }, /west 2 and the ball are both at/],
    [{ ball: undefined }, /the ball/],
    [withEast1(good.west[0]), /west 1 and east 1 are both at/],
    [withEast1({ x: 80, y: 5 }), /x of east 1/],
    [withEast1({ x: 5, y: 1.5 }), /y of east 1/],
    [withEast1({ x: 0, y: 5 }), /east 1 cannot be at/],
    [{ west: good.west.slice(1) }, /four west players/],
    [{ turn: { side: 'east', player: 0 } }, /turn/],
    [{ turn: undefined }, /turn/],
  ];
  for (const [change, reason] of cases) {
    assert.throws(() => new Game({ rules: 'classic', position: { ...good, ...change } }), reason);
  }
  assert.throws(() => new Game({ position: null }), /a position needs/);
});

test('a saved game that no game could have written is refused with the reason', () => {
  const saved = new Game({ seed: 1 }).save();
  const cases = [
    [{ version: 3 }, /version 3/],
    [{ position: undefined }, /position/],
    [{ leader: 'north' }, /leader/],
    [{ flight: { direction: 'UP', squares: 1 } }, /direction/],
    [{ flight: { direction: 'N', squares: 11 } }, /flight.squares/],
    [{ stuckCount: -1 }, /stuckCount/],
    [{ pointTicks: 30_001 }, /pointTicks/],
    [{ score: { west: 8, east: 0 } }, /score.west/],
    [{ chance: [0, 0, 0, 0] }, /chance/],
  ];
  for (const [change, reason] of cases) assert.throws(() => Game.restore({ ...saved, ...change }), reason);
  assert.throws(() => Game.restore(undefined), /cannot restore/);
});

test('a game saved in version 1 of the format goes on as it did then', () => {
  const { saved, after5000Ticks } = JSON.parse(readFileSync(fixture('formats/saved-game-1.json'), 'utf8'));
  assert.deepEqual(chase(Game.restore(saved), 5000).position, after5000Ticks);
  assert.deepEqual(Game.restore(saved).save(), { ...saved, version: 2 });
});

for (const rules of ['tcl', 'classic']) {
  const lastTick = (west, east) =>
    drill('|o1', { rules, at: [0, 5], state: { pointTicks: 29_999, ticks: 50_000, score: { west, east } } });

  test(`${rules}: a point of 30,000 ticks is a stalemate, which the team ahead wins`, () => {
    for (const [west, east, winner] of [
      [2, 1, 'west'],
      [0, 1, 'east'],
      [3, 3, null],
    ]) {
      const game = lastTick(west, east);
      assert.equal(game.result, undefined);
      game.step('STAY');
      assert.deepEqual(game.result, { winner, ending: 'stalemate' });
      assert.deepEqual(game.clone().result, game.result);
    }
  });

  test(`${rules}: a goal on the 30,000th tick counts, and play goes on`, () => {
    const game = lastTick(0, 0);
    game.step('W');
    assert.deepEqual([game.score.east, game.result, game.observe().tick], [1, undefined, 0]);
  });
}
