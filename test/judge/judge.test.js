import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { Judge } from '../../dist/judge/judge.js';
import { DEFAULT_LIMITS } from '../../dist/judge/limits.js';
import { compare, judgeGame } from '../../dist/node.js';
import { codeIn, jobFor } from '../../dist/run/jobs.js';
import { loadTeam, loadTeams } from '../../dist/run/load.js';
import { playOne } from '../../dist/run/runners.js';
import { fixture, ROOT, scratch } from '../support/cli.js';
import { separateGamesOf } from '../support/judge.js';

const bad = (name) => fixture(`bad-teams/${name}.js`);
const limits = { turnMs: 200, loadMs: 500, averageMs: 1, memoryMb: 48 };
const brief = { seed: 1, points: 1, limits };
/** Filling memory takes time, which must not be what ends these games. */
const unhurried = { ...brief, limits: { memoryMb: limits.memoryMb } };
const settings = { rules: 'tcl', kickerFollows: false, seed: 1, points: 2 };

describe('rule 98: a team that fails forfeits that game', () => {
  const cases = [
    ['throws', 'crash', /^throws\.js:2:\d+: RangeError: lost the plot\n {2}called from throws\.js:\d+/],
    ['throws-a-trap', 'crash', /cannot be read/],
    ['overflows-stack', 'crash', /overflows-stack\.js:1:.*call stack/],
    ['no-players', 'crash', /create\(\) must return/],
    ['forgets-fetch', 'crash', /fetch is not defined/],
    ['no-action', 'invalid-action', /answered "north"/],
    ['promise', 'invalid-action', /a promise/],
    ['loops', 'timeout', /act took more than 200 ms/],
    ['loops-at-load', 'timeout', /loading took more than 500 ms/],
    ['loops-in-hook', 'timeout', /pointLost took more than 200 ms/],
    ['backtracks', 'timeout', /act took more than/],
    ['dawdles', 'timeout', /more than 1 ms on average/],
    ['hoards', 'memory', /more than 48 MB/],
    ['hoards-buffers', 'memory', /more than 48 MB/],
    ['hoards-at-once', 'memory', /more than 48 MB/],
    ['phones-home', 'violation', /phones-home\.js:1:.*the network/],
    ['escapes', 'violation', /the judge's process/],
  ];
  for (const [index, [name, kind, message]] of cases.entries()) {
    const [side, other] = index % 2 === 0 ? ['west', 'east'] : ['east', 'west'];
    test(`${name}, as ${side}: ${kind}`, async () => {
      const result = await judgeGame({
        ...(kind === 'memory' ? unhurried : brief),
        [side]: bad(name),
        [other]: 'kickers',
      });
      assert.deepEqual(
        [result.ending, result.winner, result.fault.side, result.fault.kind],
        ['forfeit', other, side, kind],
      );
      assert.match(result.fault.message, message);
      assert.equal(result.fault.tick, result.ticks);
    });
  }

  test('a fault in gameOver is reported and changes no result', async () => {
    const result = await judgeGame({ ...brief, west: bad('throws-in-game-over'), east: 'kickers' });
    assert.deepEqual([result.ending, result.fault], ['points', undefined]);
    assert.match(result.gameOverFaults[0].message, /unfair/);
  });
});

describe('blame', () => {
  test('the hoarder loses, and not the team that was making garbage at the time', async () => {
    const { forfeitsAgainst, forfeitsFor } = await compare(bad('hoards'), bad('litters'), {
      ...unhurried,
      games: 2,
    });
    assert.deepEqual([forfeitsAgainst, forfeitsFor], [2, 0]);
  });

  test('two teams that are each within the limit may pass it together', async (t) => {
    const team = (name) => `export default { name: '${name}', create() {
      const table = new Uint8Array(30e6).fill(1);
      return { act: (view) => (table[0] ? view.ballDirection : 'STAY') };
    } };`;
    const folder = scratch(t, { 'a.js': team('A'), 'b.js': team('B') });
    const result = await judgeGame({ ...unhurried, west: `${folder}/a.js`, east: `${folder}/b.js` });
    assert.equal(result.fault, undefined);
  });

  test('memory that is held for only part of a point still counts', async (t) => {
    const folder = scratch(t, {
      'brief.js': `export default { name: 'Brief', create() {
        let hoard;
        return { act(view) {
          hoard = view.tick < 200 ? (hoard ?? new Uint8Array(100e6)) : undefined;
          return view.ballDirection;
        } };
      } };`,
    });
    const { forfeitsAgainst } = await compare(`${folder}/brief.js`, 'kickers', { ...unhurried, games: 4 });
    assert.equal(forfeitsAgainst, 4);
  });

  test("what earlier games left in a team's process costs it nothing", async (t) => {
    const folder = scratch(t, {
      'leaky.js': `export default { name: 'Leaky', create() {
        const table = new Uint8Array(10e6);
        return { act: () => 'STAY', async gameOver() { await 0; table.fill(1); } };
      } };`,
    });
    const play = separateGamesOf(t, await loadTeams([`${folder}/leaky.js`, 'kickers']), unhurried);
    for (let game = 0; game < 7; game++) assert.equal((await play()).result.fault, undefined);
  });

  test('far more jobs than cores, with tight limits, give the results of one job', async () => {
    const options = { games: 48, seed: 5, points: 2, limits: { turnMs: 100 } };
    const team = `${ROOT}/src/teams/spaniels.ts`;
    const alone = await compare(team, 'wall', { ...options, jobs: 1 });
    assert.deepEqual(await compare(team, 'wall', { ...options, jobs: 12 }), alone);
    assert.equal(alone.forfeitsAgainst + alone.forfeitsFor, 0);
  });
});

describe('isolation', () => {
  test('nothing is carried from game to game, or to a copy of the team across the pitch', async () => {
    const options = { games: 12, seed: 1, points: 1, jobs: 1 };
    for (const opponent of ['kickers', bad('remembers')]) {
      const { forfeitsAgainst, forfeitsFor } = await compare(bad('remembers'), opponent, options);
      assert.deepEqual([forfeitsAgainst, forfeitsFor], [0, 0]);
    }
  });

  test('a team sees plain JavaScript, and nothing that leads out', async (t) => {
    const folder = scratch(t, {
      'probe.js': `export default { name: 'Probe', create(setup) {
        const names = ['process', 'require', 'fetch', 'Date', 'performance', 'Intl', 'WeakRef', 'Atomics', 'SharedArrayBuffer', 'WebAssembly', 'gc', 'setTimeout'];
        class Offside extends Error { constructor() { super('offside'); this.name = 'Offside'; } }
        return { act(view) {
          const handed = [setup, setup.random, setup.log, setup.draw.heat, setup.field, view, view.around, view.opponents, console.log];
          throw new Error(JSON.stringify({
            present: names.filter((name) => name in globalThis),
            foreign: handed.filter((object) => object.constructor.constructor !== Function).length,
            subclass: String(new Offside()),
          }));
        } };
      } };`,
    });
    const { fault } = await judgeGame({ seed: 1, west: `${folder}/probe.js`, east: 'kickers' });
    assert.deepEqual(JSON.parse(/\{.*\}/.exec(fault.message)[0]), {
      present: [],
      foreign: 0,
      subclass: 'Offside: offside',
    });
  });

  test("a team that wrecks its own realm leaves its opponent's alone", async (t) => {
    const folder = scratch(t, {
      'vandal.js': `Array.prototype.includes = () => true; Math.floor = () => 0; Math.random = () => 0;
        export default { name: 'Vandal', create: () => ({ act: (view) => view.ballDirection }) };`,
    });
    const polite = { name: 'Vandal', create: () => ({ act: (view) => view.ballDirection }) };
    const result = await judgeGame({
      ...settings,
      west: `${folder}/vandal.js`,
      east: `${ROOT}/src/teams/wall.ts`,
    });
    assert.deepEqual(result, playGame({ ...settings, west: polite, east: teams.wall }));
  });

  test('megabytes of logging change nothing, and the log says that it is capped', async () => {
    const game = { ...settings, points: 7 };
    const [west, east] = await loadTeams([bad('chatters'), 'kickers']);
    const { result, notes } = await playOne({ west, east, settings: game }, 'notes');
    const quiet = { name: 'Chatterer', create: () => ({ act: (view) => view.ballDirection }) };
    assert.deepEqual(result, playGame({ ...game, west: quiet, east: teams.kickers }));
    const log = notes.flatMap((note) => note.log);
    assert.ok(log.join('').length < 1_100_000);
    assert.match(log.at(-1), /capped/);
    assert.ok(!log.join('').includes('\u001b'));
  });
});

describe('one seed gives one game', () => {
  for (const rules of ['tcl', 'classic']) {
    test(`${rules}: built in, isolated, trusted, and with each team in its own process`, async (t) => {
      const game = { ...settings, rules };
      const [west, east] = await loadTeams([`${ROOT}/src/teams/spaniels.ts`, `${ROOT}/src/teams/cows`]);
      const isolated = await playOne({ west, east, settings: game }, 'notes');
      assert.deepEqual(isolated.result, playGame({ ...game, west: teams.spaniels, east: teams.cows }));
      assert.deepEqual(await playOne({ west, east, settings: game }, 'notes', { trust: true }), isolated);
      const recording = await separateGamesOf(t, [west, east])(game);
      assert.deepEqual(recording.actions, isolated.actions);
    });
  }

  test('games that are played in one call each keep their own actions', async (t) => {
    const [west, east] = await loadTeams([`${ROOT}/src/teams/spaniels.ts`, 'kickers']);
    const games = [1, 2, 3].map((seed) => ({ west, east, settings: { ...settings, seed } }));
    const judge = new Judge();
    t.after(() => judge.close());
    const jobs = games.map((game) => jobFor(game, { west: DEFAULT_LIMITS, east: DEFAULT_LIMITS }, 'actions'));
    const alone = await Promise.all(games.map((game) => playOne(game, 'actions', { trust: true })));
    const played = ({ result, actions }) => ({ result, actions });
    assert.deepEqual((await judge.play(jobs, codeIn(games))).map(played), alone.map(played));
  });

  test('Math.random is seeded, also at the top of a module and when trusted', async (t) => {
    const folder = scratch(t, {
      'dice.js': `const { random } = Math; const first = random();
        export default { name: 'Dice', create: () => ({ act: (view) => (Math.random() < first ? 'N' : view.ballDirection) }) };`,
    });
    const [west, east] = [await loadTeam(`${folder}/dice.js`), await loadTeam('kickers')];
    const actions = async (options) => (await playOne({ west, east, settings }, 'actions', options)).actions;
    const realRandom = Math.random;
    assert.deepEqual(await actions({ trust: true }), await actions({}));
    assert.equal(Math.random, realRandom);
  });
});
