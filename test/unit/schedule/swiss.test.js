import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Chance } from '../../../src/game/chance.ts';
import { rankCorrelation, simulate } from '../../../src/lab/swiss/simulate.ts';
import { drawOrder, mostRounds, nextRound, usualRounds } from '../../../src/schedule/swiss.ts';

const range = (size, from = 0) => Array.from({ length: size }, (_, index) => from + index);

/** Draws to the end, with the teams in a new order each round. */
function drawAll(teams, rounds, seed, earlier = []) {
  const chance = Chance.fromSeed(seed);
  const drawn = [...earlier];
  const noForm = () => ({ wins: 0, draws: 0, losses: 0 });
  for (;;) {
    const order = drawOrder(teams, noForm, () => chance.next());
    const round = nextRound(order, drawn, rounds);
    if (!round) return drawn;
    drawn.push(round);
  }
}

const pairingsIn = (drawn) => drawn.flatMap(({ pairings }) => pairings);
const opponentsOf = (team, drawn) =>
  pairingsIn(drawn).flatMap(([a, b]) => (a === team ? [b] : b === team ? [a] : []));
const byesOf = (team, drawn) => drawn.filter(({ byes }) => byes.includes(team)).length;

function assertNoRepeats(teams, drawn) {
  for (const team of teams) {
    const opponents = opponentsOf(team, drawn);
    assert.equal(new Set([team, ...opponents]).size, opponents.length + 1);
  }
}

test('neighbours meet, unless they have met', () => {
  const first = nextRound([...'abcdef'], [], 3);
  assert.deepEqual(first, { number: 1, pairings: [[...'ab'], [...'cd'], [...'ef']], byes: [] });
  assert.deepEqual(nextRound([...'abcedf'], [first], 3).pairings, [[...'ac'], [...'be'], [...'df']]);
});

test('the last two, who have met, exchange opponents with the nearest pairing', () => {
  const first = nextRound([...'abcdef'], [], 3);
  assert.deepEqual(nextRound([...'acbdef'], [first], 3).pairings, [[...'ac'], [...'bf'], [...'de']]);
});

test('the bye goes to the last team that has had none', () => {
  const first = nextRound([...'abcde'], [], 3);
  assert.deepEqual(first.byes, ['e']);
  assert.deepEqual(nextRound([...'acbde'], [first], 3).byes, ['d']);
});

test('the order is by the share of games won, a half before any game, and then by lot', () => {
  const forms = { a: [1, 0, 3], b: [0, 0, 0], c: [1, 2, 1], d: [2, 0, 0], e: [7, 0, 1] };
  const formOf = (team) => ({ wins: forms[team][0], draws: forms[team][1], losses: forms[team][2] });
  assert.equal(drawOrder([...'abcde'], formOf, (team) => (team === 'c' ? 0 : 1)).join(''), 'decba');
});

test('up to half as many rounds as teams: everybody plays in each, bar one bye, and nothing repeats', () => {
  for (const size of range(24, 2)) {
    for (const seed of range(8)) {
      const [teams, rounds] = [range(size), Math.ceil(size / 2)];
      const drawn = drawAll(teams, rounds, seed);
      assert.deepEqual(
        drawn.map(({ number, pairings, byes }) => [number, pairings.length, byes.length]),
        range(rounds, 1).map((number) => [number, size >> 1, size % 2]),
      );
      for (const { pairings, byes } of drawn) assert.equal(new Set([...pairings.flat(), ...byes]).size, size);
      assert.ok(teams.every((team) => byesOf(team, drawn) <= 1));
      assertNoRepeats(teams, drawn);
    }
  }
});

test('with more rounds, a team that has nobody left to meet gets a bye and never a repeat', () => {
  for (const size of range(12, 2)) {
    const drawn = drawAll(range(size), 1000, size);
    assert.equal(drawn.length, mostRounds(size));
    assertNoRepeats(range(size), drawn);
  }
});

test('late entries make up every round against those that were there, who lose no pairing', () => {
  const before = drawAll(range(20), 6, 1);
  const after = drawAll(range(23), 6, 2, before);
  assert.equal(pairingsIn(after).length, pairingsIn(before).length + 3 * 6);
  for (const late of [20, 21, 22])
    assert.equal(opponentsOf(late, after).filter((team) => team < 20).length, 6);
  assertNoRepeats(range(23), after);
});

test('when most entries are late, they still meet the few that were there', () => {
  const after = drawAll(range(40), 6, 2, drawAll(range(4), 6, 1));
  for (const early of range(4)) assert.ok(opponentsOf(early, after).filter((team) => team >= 4).length >= 3);
  assert.ok(range(40).every((team) => opponentsOf(team, after).length + byesOf(team, after) >= 6));
});

test('the opponents of a team that leaves get another pairing', () => {
  const remaining = range(19, 1);
  const after = drawAll(remaining, 6, 2, drawAll(range(20), 6, 1));
  assert.equal(opponentsOf(0, after).length, 6);
  for (const team of remaining)
    assert.ok(opponentsOf(team, after).filter((other) => other !== 0).length >= 6);
});

test('300 teams: a twentieth of the games, and an order that correlates with the true one at 0.97', () => {
  assert.deepEqual(
    [rankCorrelation([0, 1, 2]), rankCorrelation([0, 2, 1]), rankCorrelation([2, 1, 0])],
    [1, 0.5, -1],
  );
  const experiment = { teams: 300, deviation: 200, rounds: usualRounds(300), gamesPerPairing: 10, seed: 100 };
  const { games, correlation } = simulate(experiment);
  assert.ok(games <= 448_500 / 20, `${games} games`);
  assert.ok(correlation >= 0.97, `a correlation of ${correlation}`);
});
