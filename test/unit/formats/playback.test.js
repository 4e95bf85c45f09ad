import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { recordGame } from '../../../src/game/play.ts';
import { Playback } from '../../../src/game/playback.ts';
import { Game, teams } from '../../../src/index.ts';
import { ACTIONS } from '../../support/pitch.js';

const create = (setup) => {
  const { act } = teams.spaniels.create(setup);
  return {
    act(view) {
      setup.draw.label(view, view.player);
      return act(view);
    },
  };
};
const recording = recordGame({ west: { name: 'Labels', create }, east: teams.rollers, seed: 2 });
const playback = new Playback(recording);

const game = new Game({ seed: 2 });
const history = Array.from(recording.actions, (code, tick) => {
  const moment = { tick, position: game.position, score: game.score, view: structuredClone(game.observe()) };
  return { ...moment, action: ACTIONS[code], step: game.step(ACTIONS[code]) };
});

test('seeking in any order gives the moments of playing straight through', () => {
  const ticks = fc.oneof(fc.nat(history.length - 1), fc.constantFrom(0, 2047, 2048, 2049, 4096));
  const property = fc.property(ticks, (tick) => assert.deepEqual(playback.momentAt(tick), history[tick]));
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a seek past either end stops there, and the last moment has no action', () => {
  assert.equal(playback.momentAt(-5).tick, 0);
  const { tick, score, action } = playback.momentAt(Infinity);
  assert.deepEqual([tick, score, action], [recording.result.ticks, game.score, undefined]);
});

test('goals are listed with their tick, their square and the score after them', () => {
  const scoring = history.filter(({ step }) => step.goal);
  const goals = scoring.map(({ tick, step }) => ({
    tick,
    ...step.goal,
    score: history[tick + 1]?.score ?? game.score,
  }));
  assert.ok(goals.length >= 7);
  assert.deepEqual(playback.goals, goals);
});

test('playing on from gameAt does not disturb the playback', () => {
  const branch = playback.gameAt(100);
  for (let tick = 0; tick < 20; tick++) branch.play(0);
  assert.deepEqual(playback.momentAt(125), history[125]);
});

test("a side's marks stay until its next turn", () => {
  const { tick, view } = history.find((moment) => moment.tick > 50 && moment.position.turn.side === 'west');
  const marks = [{ kind: 'label', at: { x: view.x, y: view.y }, text: String(view.player) }];
  assert.deepEqual(playback.marksAt('west', tick), marks);
  assert.deepEqual(playback.marksAt('west', tick + 1), marks);
  assert.notDeepEqual(playback.marksAt('west', tick + 2), marks);
  assert.deepEqual(playback.marksAt('east', tick), []);
});
