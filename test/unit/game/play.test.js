import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recordGame } from '../../../src/game/play.ts';
import { Game, playGame, teams } from '../../../src/index.ts';

const HOOKS = ['pointStart', 'pointWon', 'pointLost', 'gameOver'];
const teamOf = (players, name = 'Test') => ({ name, create: () => ({ act: () => 'STAY', ...players }) });
const statues = teamOf({});
const fail = (thrown) => () => {
  throw thrown;
};

/** A team that plays as another does, and lists the calls that it gets, with a run of turns as one. */
function spyOn(team) {
  const calls = [];
  const create = (setup) => {
    calls.push('create');
    const players = team.create(setup);
    const passOn = (name) => (view) => {
      if (name !== 'act' || calls.at(-1) !== 'act') calls.push(name);
      return players[name]?.(view);
    };
    return Object.fromEntries(['act', ...HOOKS].map((name) => [name, passOn(name)]));
  };
  return { name: team.name, create, calls: () => calls.join(' ') };
}

test('the result repeats the settings, and is what stepping a Game gives', () => {
  const settings = { rules: 'tcl', kickerFollows: true, seed: 7, points: 3 };
  const game = new Game(settings);
  const players = { west: teams.kickers.create({}), east: teams.wall.create({}) };
  while (!game.result) game.step(players[game.turn.side].act(game.observe()));
  assert.deepEqual(playGame({ ...settings, west: teams.kickers, east: teams.wall }), {
    ...settings,
    west: { name: 'Kickers', score: game.score.west },
    east: { name: 'Wall', score: game.score.east },
    ...game.result,
    ticks: game.ticks,
  });
});

test('calls come in order: create, each point, gameOver', () => {
  const [west, east] = [spyOn(teams.kickers), spyOn(teams.random)];
  playGame({ west, east, seed: 1, points: 2 });
  assert.equal(west.calls(), 'create pointStart act pointWon pointStart act pointWon gameOver');
  assert.equal(east.calls(), 'create pointStart act pointLost pointStart act pointLost gameOver');
});

test('two teams that never score draw by stalemate, and only classic calls pointLost at a teleport', () => {
  const expected = { tcl: 'act', classic: Array(10).fill('act pointLost').join(' ') };
  for (const [rules, calls] of Object.entries(expected)) {
    const [west, east] = [spyOn(statues), spyOn(statues)];
    const { winner, ending, ticks } = playGame({ west, east, rules, seed: 1 });
    assert.deepEqual([winner, ending, ticks], [null, 'stalemate', 30_000]);
    for (const team of [west, east]) assert.equal(team.calls(), `create pointStart ${calls} gameOver`);
  }
});

test('create is told the rules and the field, and not the seed', () => {
  let setup;
  const create = (given) => {
    setup = given;
    return statues.create();
  };
  playGame({ west: { name: 'Spy', create }, east: teams.kickers, rules: 'classic', points: 1, seed: 1 });
  const { random, log, draw, ...facts } = setup;
  const field = { width: 80, height: 23, kickDistance: 10 };
  assert.deepEqual(facts, { rules: 'classic', kickerFollows: false, points: 1, field });
  assert.deepEqual([typeof random, typeof log, draw.active], ['function', 'function', false]);
});

test('a team that throws forfeits whatever the score, and its opponent hears gameOver', () => {
  const create = (setup) => ({ ...teams.kickers.create(setup), pointWon: fail(new Error('too happy')) });
  const east = spyOn(teams.random);
  const { winner, ending, fault, west, ticks } = playGame({ west: { name: 'Proud', create }, east, seed: 1 });
  assert.deepEqual([winner, ending, west.score], ['east', 'forfeit', 1]);
  assert.deepEqual(fault, {
    side: 'west',
    kind: 'crash',
    tick: ticks,
    message: 'Error: too happy',
    error: 'Error',
    words: 'too happy',
  });
  assert.match(east.calls(), /gameOver$/);
});

test('a crash anywhere before gameOver is a forfeit that counts the ticks played before it', () => {
  const cases = [
    [{ name: 'A', create: fail('no') }, 0, /no/],
    [{ name: 'A', create: () => undefined }, 0, /must return an object with an act method/],
    [teamOf({ pointStart: fail(null) }), 0, /null/],
    [teamOf({ act: (view) => (view.tick < 10 ? 'STAY' : view.no.such) }), 10, /TypeError/],
  ];
  for (const [east, tick, message] of cases) {
    const { winner, fault } = playGame({ west: statues, east, rules: 'classic', seed: 1 });
    assert.deepEqual([winner, fault.side, fault.kind, fault.tick], ['west', 'east', 'crash', tick]);
    assert.match(fault.message, message);
  }
});

test('an answer that is no action is a forfeit that names it', () => {
  const cases = [
    [() => 'kick', /"kick"/],
    [() => undefined, /undefined/],
    [() => 3, /answered 3/],
    [async () => 'N', /a promise/],
    [async () => fail(new Error('later'))(), /a promise/],
  ];
  for (const [act, message] of cases) {
    const { fault } = playGame({ west: teamOf({ act }), east: statues, seed: 1 });
    assert.equal(fault.kind, 'invalid-action');
    assert.match(fault.message, message);
  }
});

test('a fault in gameOver is reported and changes no result', () => {
  const create = (setup) => ({ ...teams.kickers.create(setup), gameOver: fail(new Error('late')) });
  const { gameOverFaults, ...result } = playGame({
    west: { name: 'Kickers', create },
    east: teams.random,
    seed: 1,
  });
  assert.deepEqual(result, playGame({ west: teams.kickers, east: teams.random, seed: 1 }));
  assert.deepEqual(gameOverFaults, [
    {
      side: 'west',
      kind: 'crash',
      tick: result.ticks,
      message: 'Error: late',
      error: 'Error',
      words: 'late',
    },
  ]);
});

test("something that is no team is the caller's error, not a result", () => {
  assert.throws(() => playGame({ west: teams.wall, east: 'cows' }), /east must be a team/);
  assert.throws(() => playGame({ east: teams.wall }), /west must be a team/);
});

test("a team's draws move neither the game's chance nor its opponent's", () => {
  const create = (setup) => {
    const { act } = teams.kickers.create(setup);
    return { act: (view) => (setup.random() < 2 ? act(view) : 'STAY') };
  };
  const against = (west) => recordGame({ west, east: teams.spaniels, seed: 4 });
  assert.deepEqual(against({ name: 'Kickers', create }), against(teams.kickers));
});

test('each side and each seed has its own stream of numbers in [0, 1)', () => {
  const draws = [];
  const create = ({ random }) => {
    draws.push(random(), random());
    return { act: fail('enough') };
  };
  for (let seed = 0; seed < 50; seed++)
    playGame({ west: { name: 'A', create }, east: { name: 'B', create }, seed });
  assert.equal(new Set(draws).size, 200);
  assert.ok(draws.every((draw) => draw >= 0 && draw < 1));
});

test('names and fault messages cannot command a terminal', () => {
  const west = teamOf({ act: fail('\x1b[2Jgone') }, ` \x1b[31m${'long'.repeat(50)}`);
  const result = playGame({ west, east: teamOf({}, ' '), seed: 1 });
  assert.ok(!(result.west.name + result.fault.message).includes('\x1b'));
  assert.deepEqual([result.west.name.length, result.east.name], [40, 'East']);
});
