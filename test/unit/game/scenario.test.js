import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { readReplay, writeReplay } from '../../../src/formats/replay.ts';
import { SCENARIO_NAMES } from '../../../src/game/curriculum.ts';
import { recordGame } from '../../../src/game/play.ts';
import { turnedScenario } from '../../../src/game/scenario.ts';
import { Game, playGame, teams } from '../../../src/index.ts';

const RULES = ['tcl', 'classic'];
const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url), 'utf8');
const stayers = { name: 'Stayers', create: () => ({ act: () => 'STAY' }) };
const within = (value, [least, most]) => value >= least && value <= most;

describe('a scenario', () => {
  test('that says nothing is the usual game', () => {
    for (const rules of RULES) {
      const options = { west: teams.rollers, east: teams.kickers, rules, seed: 3, points: 2 };
      const { scenario, ...result } = playGame({ ...options, scenario: 'full-game' });
      assert.deepEqual(result, playGame(options));
      assert.deepEqual(scenario, { name: 'full-game' });
    }
  });

  test('may be a position', () => {
    const played = new Game({ seed: 5 });
    for (let tick = 0; tick < 11; tick++) played.step('W');
    const { ball, west, east, turn } = played.position;
    const { position } = new Game({ seed: 1, scenario: { ball, west, east, turn } });
    assert.deepEqual([position.ball, position.west, position.east, position.turn], [ball, west, east, turn]);
  });

  test('spreads its starts by the seed, over all of each area and never two on a square', () => {
    const area = { x: [10, 12], y: [5, 6] };
    const scenario = { ball: area, west: [area, area, area, { x: 10, y: 5 }] };
    const seen = new Set();
    for (let seed = 0; seed < 200; seed++) {
      const { ball, west } = new Game({ seed, scenario }).position;
      assert.deepEqual(new Game({ seed, scenario }).position.west, west);
      assert.ok([ball, ...west].every(({ x, y }) => within(x, area.x) && within(y, area.y)));
      assert.equal(new Set([ball, ...west].map(JSON.stringify)).size, 5);
      seen.add(JSON.stringify(ball));
    }
    assert.equal(seen.size, 5);
  });

  test('starts every point', () => {
    const scenario = { ball: { x: 77, y: 9 }, west: [{ x: 76, y: 9 }, 'bench', 'bench', 'bench'] };
    const game = new Game({ seed: 1, scenario: { ...scenario, turn: { side: 'west', player: 1 } } });
    assert.equal(game.step('KICK').goal.side, 'west');
    assert.deepEqual([game.position.ball, game.position.west[0]], [scenario.ball, scenario.west[0]]);
  });

  test('keeps benched players aside whatever they answer, and in the view of four opponents', () => {
    for (const rules of RULES) {
      const game = new Game({ rules, seed: 2, scenario: 'empty-goal' });
      const before = game.position;
      for (let tick = 0; tick < 16; tick++) game.step('S');
      assert.deepEqual(game.position.east, before.east);
      assert.deepEqual(game.position.west.slice(1), before.west.slice(1));
      assert.notDeepEqual(game.position.west[0], before.west[0]);
      assert.ok(before.east.every(({ y }) => y === (rules === 'tcl' ? 0 : 1)));
      assert.equal(game.observe().opponents?.length, rules === 'tcl' ? 4 : undefined);
    }
  });

  test('ends at its tick limit with an ending of its own, and calls gameOver', () => {
    for (const tickLimit of [1, 77, 3000, 3001]) {
      const calls = [];
      const west = { name: 'W', create: () => ({ act: () => 'STAY', gameOver: () => calls.push('over') }) };
      const options = { west, east: stayers, seed: 1, scenario: { tickLimit } };
      for (const { ending, winner, ticks } of [playGame(options), recordGame(options).result])
        assert.deepEqual({ ending, winner, ticks }, { ending: 'tick-limit', winner: null, ticks: tickLimit });
      assert.deepEqual(calls, ['over', 'over']);
    }
  });

  test('counts a goal on its last tick, and the side ahead wins', () => {
    const west = [{ x: 76, y: 9 }, 'bench', 'bench', 'bench'];
    const scenario = { ball: { x: 77, y: 9 }, west, turn: { side: 'west', player: 1 }, tickLimit: 1 };
    for (const [points, ending] of [
      [1, 'points'],
      [2, 'tick-limit'],
    ]) {
      const game = new Game({ seed: 1, points, scenario });
      game.step('KICK');
      assert.deepEqual([game.result, game.clone().result], [{ winner: 'west', ending }, game.result]);
    }
  });

  test('is saved, restored and replayed whole', () => {
    for (const rules of RULES) {
      for (const scenario of SCENARIO_NAMES) {
        const recording = recordGame(
          { west: teams.cows, east: teams.kickers, rules, seed: 4, points: 2, scenario },
          'actions',
        );
        const text = writeReplay(recording);
        const playback = readReplay(text);
        assert.deepEqual([JSON.parse(text).version, playback.result], [3, recording.result]);
        const saved = JSON.parse(JSON.stringify(playback.gameAt(50).save()));
        assert.deepEqual([saved.version, Game.restore(saved).save()], [2, saved]);
      }
    }
  });

  test('opens from the stored files of version 2', () => {
    const { result, goals } = readReplay(fixture('replay-2.json'));
    assert.deepEqual([result.scenario.name, result.ending, result.ticks], ['keeper', 'tick-limit', 1000]);
    assert.equal(goals.length, result.west.score + result.east.score);
    const saved = JSON.parse(fixture('saved-game-2.json'));
    assert.deepEqual(Game.restore(saved).save(), saved);
  });

  test('turned gives the other side the same part', () => {
    const { field, scenario } = new Game({ scenario: 'two-v-one' });
    const turned = turnedScenario(scenario, field);
    assert.deepEqual(
      [turned.ball.x, turned.east.slice(2)],
      [
        [28, 32],
        ['bench', 'bench'],
      ],
    );
    assert.deepEqual(turnedScenario(turned, field).west, scenario.west);
  });

  const square = { x: 9, y: 9 };
  const MISTAKES = [
    ['keepr', /scenario "keepr" is not one of empty-goal, keeper/],
    [[], /must be an object/],
    [{ ticklimit: 5 }, /has no field "ticklimit". It takes .*tickLimit/],
    [{ tickLimit: 0 }, /tickLimit must be a whole number from 1/],
    [{ ball: { x: 0, y: 5 } }, /the ball cannot be at \(0, 5\), a goal square/],
    [{ ball: { x: [5, 200], y: 5 } }, /the most of the x of the ball must be/],
    [{ ball: { x: null, y: 5 } }, /the x of the ball must be a number, or \[least, most\]/],
    [{ west: ['bench'] }, /west must be a list of four/],
    [
      { east: ['bench', 'bench', 'bench', 'off'] },
      /east 4 must be \{x, y\}, "kick-off" or "bench", not "off"/,
    ],
    [
      { ball: square, west: [square, 'bench', 'bench', 'bench'] },
      /west 1 may leave no free square for the ball/,
    ],
    [{ turn: { side: 'north', player: 1 } }, /turn needs a side/],
  ];
  for (const [scenario, message] of MISTAKES)
    test(`is refused: ${JSON.stringify(scenario)}`, () =>
      assert.throws(() => new Game({ scenario }), message));
});
