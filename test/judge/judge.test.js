import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { Judge, judgeOneGame } from '../../dist/judge/judge.js';
import { compare, judgeGame } from '../../dist/node.js';
import { loadTeam, loadTeams } from '../../dist/run/load.js';
import { fixture, ROOT, scratch } from '../support/cli.js';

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
    const [leaky, kickers] = await loadTeams([`${folder}/leaky.js`, 'kickers']);
    const judge = new Judge([leaky, kickers], unhurried);
    t.after(() => judge.close());
    for (let game = 0; game < 7; game++) {
      const { recording } = await judge.inspect(
        { ...settings, points: 1, west: leaky.hash, east: kickers.hash },
        leaky.hash,
      );
      assert.equal(recording.result.fault, undefined);
    }
  });

  test('far more jobs than cores, with tight limits, give the results of one job', async () => {
    const options = { games: 48, seed: 5, points: 2, limits: { turnMs: 100 } };
    const team = `${ROOT}/src/teams/spaniels.ts`;
    const alone = await compare(team, 'wall', { ...options, jobs: 1 });
    assert.deepEqual(await compare(team, 'wall', { ...options, jobs: 12 }), alone);
    assert.equal(alone.forfeitsAgainst + alone.forfeitsFor, 0);
  });
});

describe('a team that keeps looping', () => {
  for (const name of ['loops', 'loops-at-load']) {
    test(`${name}: forfeits each game, and soon stops costing the full limit`, async (t) => {
      const [looper, kickers] = await loadTeams([bad(name), 'kickers'], { limits });
      const judge = new Judge([looper, kickers], { limits });
      t.after(() => judge.close());
      const faults = [];
      for (let seed = 0; seed < 8; seed++) {
        const [{ result }] = await judge.play([{ ...settings, seed, west: looper.hash, east: kickers.hash }]);
        faults.push(result.fault);
      }
      assert.ok(faults.every(({ side, kind }) => side === 'west' && kind === 'timeout'));
      assert.deepEqual(
        faults.map(({ message }) => message.includes('cut short')),
        [false, false, false, true, false, true, true, true],
      );
    });
  }

  test('loses only the games in which it loops', async (t) => {
    const folder = scratch(t, {
      'moody.js': `export default { name: 'Moody', create({ random }) {
        const stuck = random() < 0.5;
        // Its other games begin with a turn that is slow, and legal.
        let spins = 1e7;
        return { act(view) { while (stuck || spins-- > 0); return view.ballDirection; } };
      } };`,
      'twin.js': `export default { name: 'Twin', create({ random }) {
        const stuck = random() < 0.5;
        return { act: (view) => (stuck ? null : view.ballDirection) };
      } };`,
    });
    const run = (name) =>
      compare(`${folder}/${name}.js`, 'kickers', {
        seed: 1,
        points: 1,
        limits: { turnMs: 400 },
        games: 24,
        jobs: 1,
      });
    const moody = await run('moody');
    assert.ok(moody.forfeitsAgainst > 4 && moody.forfeitsAgainst < 20);
    assert.deepEqual(moody, await run('twin'));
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
    const { result, notes } = await judgeOneGame({ west, east, settings: game, keep: 'notes' });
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
      const isolated = await judgeOneGame({ west, east, settings: game, keep: 'notes' });
      assert.deepEqual(isolated.result, playGame({ ...game, west: teams.spaniels, east: teams.cows }));
      assert.deepEqual(
        await judgeOneGame({ west, east, settings: game, keep: 'notes', trust: true }),
        isolated,
      );
      const judge = new Judge([west, east]);
      t.after(() => judge.close());
      const { recording } = await judge.inspect({ ...game, west: west.hash, east: east.hash }, west.hash);
      assert.deepEqual(recording.actions, isolated.actions);
    });
  }

  test('Math.random is seeded, also at the top of a module and when trusted', async (t) => {
    const folder = scratch(t, {
      'dice.js': `const { random } = Math; const first = random();
        export default { name: 'Dice', create: () => ({ act: (view) => (Math.random() < first ? 'N' : view.ballDirection) }) };`,
    });
    const [west, east] = [await loadTeam(`${folder}/dice.js`), await loadTeam('kickers')];
    const actions = async (options) =>
      (await judgeOneGame({ west, east, settings, keep: 'actions', ...options })).actions;
    const realRandom = Math.random;
    assert.deepEqual(await actions({ trust: true }), await actions({}));
    assert.equal(Math.random, realRandom);
  });
});
