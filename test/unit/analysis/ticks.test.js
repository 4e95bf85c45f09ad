import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnalysisTally } from '../../../src/analysis/tally.ts';
import { loadReplay as readReplay } from '../../../src/api/replay.ts';
import { Game, playGame, teams } from '../../../src/index.ts';
import { recordMeasured } from '../../../src/lab/flaws/analyzed.ts';
import { fixture } from '../../support/cli.js';

const GAME = { west: teams.kickers, east: teams.wall, seed: 7, points: 2 };

test('onTick is given each tick as a Game plays it, and changes nothing', () => {
  const game = new Game({ seed: 7, points: 2 });
  const result = playGame({
    ...GAME,
    onTick({ tick, position, score, view, action, step }) {
      assert.deepEqual([tick, position, score], [game.ticks, game.position, game.score]);
      assert.deepEqual(view, structuredClone(game.observe()));
      assert.deepEqual(step, game.step(action));
    },
  });
  assert.equal(game.ticks, result.ticks);
  assert.deepEqual(result, playGame(GAME));
});

test("what onTick throws comes out of playGame, and is no team's fault", () => {
  assert.throws(() => playGame({ ...GAME, onTick: () => assert.fail('mine') }), /mine/);
});

test('measuring changes no game', () => {
  const recording = recordMeasured(GAME.west, GAME.east, { seed: 7, points: 2 });
  assert.equal(recording.result.ticks, playGame(GAME).ticks);
  assert.throws(() => new AnalysisTally().add({ result: recording.result }, 'west'), /not measured/);
});

for (const file of ['replay-1.json', 'replay-2.json']) {
  test(`the reader gives the ticks and the events of ${file}`, () => {
    const replay = readReplay(fixture(`formats/${file}`));
    const ticks = [...replay.eachTick()];
    assert.equal(ticks.length, replay.result.ticks);
    const ticksOf = (...kinds) =>
      [...replay.events()].filter(({ kind }) => kinds.includes(kind)).map(({ tick }) => tick);
    const ticksWhere = (holds) => ticks.filter(({ step }) => holds(step)).map(({ tick }) => tick);
    assert.deepEqual(
      ticksOf('goal', 'own-goal'),
      ticksWhere(({ goal }) => goal),
    );
    assert.equal(ticksOf('goal', 'own-goal').length, replay.result.west.score + replay.result.east.score);
    assert.deepEqual(
      ticksOf('kick'),
      ticksWhere(({ outcome }) => outcome === 'kick'),
    );
    assert.ok(ticksOf('kick').length > 0);
  });
}
