import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { ACTIONS } from '../../../src/game/directions.ts';
import { recordGame } from '../../../src/game/play.ts';
import { playGame, teams } from '../../../src/index.ts';
import { actionMask, drill, encoder, networkPolicy } from '../../../src/kit/index.ts';
import { FUNCTIONS } from '../../../src/kit/network-functions.ts';
import { setupFor } from './support.js';

const [STORED, RECURRENT] = [1, 2].map((version) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/formats/network-${version}.json`, import.meta.url))),
);
const teamOf = (network) => ({ create: (setup) => networkPolicy(setup, network) });

function observationOf(drawing, kind, options) {
  let observation;
  const create = (setup) => ({
    act(view) {
      observation = encoder(setup, kind).encode(view);
      return 'STAY';
    },
  });
  drill({ create }, drawing, options).act();
  return observation;
}

test('the senses are where the manual says', () => {
  const drawing = `
    . a .
    o 2 3`;
  const observation = observationOf(drawing, 'senses', { at: { x: 38, y: 15 } });
  const set = [...observation.subarray(0, 49).entries()].filter(([, value]) => value !== 0);
  const [player2, opponentN, teammateE, ballW, directionW] = [1, 7 + 2, 7 + 8 + 1, 7 + 24, 39 + 6];
  assert.deepEqual(set, [
    ...[player2, opponentN, teammateE, ballW, directionW].map((index) => [index, 1]),
    [47, Math.fround(1 / 80)],
    [48, 1],
  ]);
  assert.deepEqual([...observation.subarray(49, 53)], [0, -1, Math.fround(1 / 80), 1]);
  const mask = actionMask(observation);
  assert.deepEqual(
    ACTIONS.filter((_, action) => !mask[action]),
    ['N', 'E'],
  );
});

test('observations never change, since trained teams depend on them', () => {
  const digests = ['tcl', 'classic'].map((rules) => {
    let digest = 0;
    const create = (setup) => {
      const [views, players] = [encoder(setup, 'tracked'), teams.rollers.create(setup)];
      return {
        act(view) {
          const observation = views.encode(view);
          assert.ok(observation.every((value) => Math.abs(value) <= 1));
          digest = crc32(observation, digest);
          return players.act(view);
        },
      };
    };
    playGame({ west: { create }, east: teams.kickers, rules, seed: 1, points: 2 });
    return digest;
  });
  assert.deepEqual(digests, [2366105618, 983108481]);
});

test("a player's observation is made from its own views alone", () => {
  for (const rules of ['tcl', 'classic']) {
    const create = (setup) => {
      const shared = encoder(setup, 'player');
      const alone = [1, 2, 3, 4].map(() => encoder(setup, 'player'));
      const players = teams.rollers.create(setup);
      return {
        act(view) {
          assert.equal(crc32(shared.encode(view)), crc32(alone[view.player - 1].encode(view)));
          return players.act(view);
        },
      };
    };
    assert.equal(
      playGame({ west: { create }, east: teams.kickers, rules, seed: 1, points: 1 }).ending,
      'points',
    );
  }
});

test('a stored network of version 1 plays: it chases the ball and kicks it', () => {
  assert.equal(drill(teamOf(STORED), 'o . . 1').act(), 'W');
  assert.equal(drill(teamOf(STORED), '1 . . o').act(), 'E');
  assert.equal(drill(teamOf(STORED), 'o 1').act(), 'KICK');
});

test('stored networks play the games that they always have', () => {
  const smooth = STORED.layers.map((layer) => ({ ...layer, activation: 'tanh' }));
  const digests = [{ ...STORED, layers: smooth, sample: true }, RECURRENT].map((network) => {
    const scenario = { tickLimit: 1000 };
    return crc32(recordGame({ west: teamOf(network), east: teams.kickers, seed: 1, scenario }).actions);
  });
  assert.deepEqual(digests, [3027563184, 1008314489]);
});

test("a network's functions are close to Math's, over their whole range", () => {
  const isClose = (found, expected) => found === expected || Math.abs(found / expected - 1) < 1e-5;
  for (const x of [-Infinity, -800, -600, -41, -3, -0.01, 0, 1e-9, 0.7, 1, 45, 600, 1e300, Infinity]) {
    assert.ok(isClose(FUNCTIONS.exp(x), Math.exp(x)), `exp ${x}`);
    assert.ok(x < 0 ? Number.isNaN(FUNCTIONS.log(x)) : isClose(FUNCTIONS.log(x), Math.log(x)), `log ${x}`);
    assert.ok(Math.abs(FUNCTIONS.sigmoid(x) - 1 / (1 + Math.exp(-x))) < 1e-9, `sigmoid ${x}`);
  }
  assert.ok(isClose(FUNCTIONS.erf(-0.5), -0.5204998778));
});

test('a sampling network draws by the softmax, and never a masked action', () => {
  const biases = ACTIONS.map((action) => ({ N: Math.log(3), S: 0, KICK: 9 })[action] ?? -99);
  const layers = [{ weights: biases.map(() => Array(65).fill(0)), biases, activation: 'none' }];
  const team = teamOf({ ...STORED, layers, sample: true, masked: true });
  const actions = Array.from({ length: 400 }, (_, seed) => drill(team, 'o . . 1', { seed }).act());
  assert.deepEqual(new Set(actions), new Set(['N', 'S']));
  assert.ok(Math.abs(actions.filter((action) => action === 'N').length - 300) < 30);
});

test('a network that cannot be played is refused with the cause', () => {
  const [layer] = STORED.layers;
  for (const [change, message] of [
    [{ version: 3 }, /networks of version 1 or 2, not 3/],
    [{ observation: 'tracked' }, /layer 1 needs 10 rows of 121 weights/],
    [{ observation: 'all' }, /observation must be senses, tracked or player/],
    [{ layers: [{ ...layer, activation: 'gelu' }] }, /layer 1 needs an activation/],
    [{ layers: [{ ...layer, from: 1 }] }, /layer 1 needs inputs that come before it/],
    [{ layers: [{ pick: [65] }] }, /layer 1 needs inputs that come before it/],
    [{ layers: [{ apply: 'exp', from: [60], size: 10 }] }, /layer 1 needs inputs that come before it/],
    [{ layers: [{ apply: 'sin', from: [0], size: 10 }] }, /layer 1 needs a function of add, /],
    [{ layers: [{ apply: 'add', from: [0], size: 10 }] }, /layer 1 needs 2 inputs for add/],
    [{ memory: { ...RECURRENT.memory, next: [] } }, /the memory needs a place for each next value/],
    [{ layers: [] }, /last layer needs 10 outputs/],
  ])
    assert.throws(() => networkPolicy(setupFor({ rules: 'tcl' }), { ...STORED, ...change }), message);
});
