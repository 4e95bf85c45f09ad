import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { seededRandom } from '../../dist/game/chance.js';
import { DirectDriver } from '../../dist/game/driver.js';
import { Match } from '../../dist/game/match.js';
import { advance, recordGame } from '../../dist/game/play.js';
import { teams } from '../../dist/index.js';
import { networkPolicy } from '../../dist/kit/index.js';
import { loadTeams } from '../../dist/run/load.js';
import { networkDrivers } from '../../dist/runtime/network/driver.js';
import { evaluatorOf } from '../../dist/runtime/network/evaluator.js';
import { networkIn } from '../../dist/runtime/network/recognise.js';
import { scratch } from '../support/cli.js';

const STORED = readFileSync(new URL('../fixtures/formats/network-1.json', import.meta.url), 'utf8');
const RECURRENT = readFileSync(new URL('../fixtures/formats/network-2.json', import.meta.url), 'utf8');
const TEAM = `import { networkPolicy } from 'gridsoccer/kit';
import network from './network.json' with { type: 'json' };

export default {
  name: "Net",
  create: (setup) => networkPolicy(setup, network),
};
`;

function drawNetwork(random) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const numbers = (length) => Array.from({ length }, () => random() - 0.5);
  const observation = pick(['senses', 'tracked']);
  const hidden = Array.from({ length: pick([0, 1, 2]) }, () => pick([1, 7, 8, 33, 130]));
  const widths = [observation === 'senses' ? 65 : 121, ...hidden, 10];
  const layers = widths.slice(1).map((outputs, index) => ({
    weights: Array.from({ length: outputs }, () => numbers(widths[index])),
    biases: numbers(outputs),
    activation: pick(['tanh', 'relu', 'none']),
  }));
  return { version: 1, observation, masked: pick([true, false]), sample: pick([true, false]), layers };
}

test("a network played as data has the kit's logits to the bit, and plays the kit's games", () => {
  const random = seededRandom(1);
  for (let seed = 0; seed < 24; seed++) {
    const network = seed < 20 ? drawNetwork(random) : JSON.parse(RECURRENT);
    if (seed > 21) network.memory.per = 'team';
    let policy;
    const west = { create: (setup) => (policy = networkPolicy(setup, network)) };
    const game = { seed, rules: seed % 2 ? 'tcl' : 'classic', scenario: { name: 'short', tickLimit: 80 } };
    const { actions } = recordGame({ ...game, west, east: teams.kickers });
    const match = new Match(game, { west: 'West', east: 'East' }, 'actions');
    advance(
      match,
      { west: networkDrivers(network)(), east: new DirectDriver(() => teams.kickers) },
      Infinity,
    );
    assert.deepEqual(match.actions, actions);

    const evaluate = evaluatorOf(network);
    for (const share of [1, 0.5, 0.01, 0]) {
      const observation = Float32Array.from({ length: network.observation === 'senses' ? 65 : 121 }, () =>
        random() < share ? random() : 0,
      );
      const memory = Float64Array.from(network.memory?.start ?? []);
      assert.deepEqual([...evaluate(observation, memory)], policy.logits(observation));
    }
  }
});

test('only an exported team with a sound network is taken for data', async (t) => {
  async function found(team, network = STORED) {
    const [{ code }] = await loadTeams([scratch(t, { 'team.js': team, 'network.json': network })]);
    return networkIn(code);
  }
  assert.deepEqual(await found(`// Mine\n${TEAM}`.replaceAll('\n', '\r\n')), JSON.parse(STORED));
  assert.deepEqual(await found(TEAM, RECURRENT), JSON.parse(RECURRENT));
  for (const team of [
    `${TEAM}network.sample = true;\n`,
    `// Mine\u2028network.sample = true;\n${TEAM}`,
    TEAM.replace('"Net"', '"Net" + (network.sample = true) + ""'),
  ])
    assert.equal(await found(team), undefined, team);
  for (const change of [{ observation: 'tracked' }, { sample: 'yes' }, { layers: [] }])
    assert.equal(await found(TEAM, JSON.stringify({ ...JSON.parse(STORED), ...change })), undefined);
});
