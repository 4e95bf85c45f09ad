// Each measure on a drawn game. The east team, 1 to 4, attacks to the left, and its first player starts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventsOf } from '../../../src/analysis/events.ts';
import { AnalysisTally } from '../../../src/analysis/tally.ts';
import { MapLayer, ZONE, zonesOf } from '../../../src/game/measures/counts.ts';
import { recordMeasured } from '../../../src/lab/flaws/analyzed.ts';
import { drill, mirrored, reversed, SIZES } from '../../support/pitch.js';

const LETTERS = { east: '1234', west: 'abcd' };

/**
 * Plays `ticks` ticks, or up to a goal. `moves` has actions in real directions by tick, and all others stay.
 * Whoever is not drawn is benched. Under tcl the game is played again from the other end, and must give the same.
 */
function play(drawing, moves, { ticks = 16, at = [20, 14], rules = 'tcl' } = {}) {
  const { position } = drill(drawing, { at, rules });
  function measure({ ball, west, east, turn }, side) {
    const lineUp = (squares, letters) =>
      squares.map((square, index) => (drawing.includes(letters[index]) ? square : 'bench'));
    const [westLetters, eastLetters] =
      side === 'east' ? [LETTERS.west, LETTERS.east] : [LETTERS.east, LETTERS.west];
    const scenario = {
      ball,
      west: lineUp(west, westLetters),
      east: lineUp(east, eastLetters),
      turn,
      tickLimit: ticks,
    };
    const team = {
      create: () => ({
        act: ({ tick }) => (tick % 2 === 0 ? moves[tick] : reversed(moves[tick] ?? 'STAY')) ?? 'STAY',
      }),
    };
    const recording = recordMeasured(team, team, { rules, seed: 1, points: 1, scenario, measure: 'maps' });
    const tally = new AnalysisTally();
    tally.add(recording, side);
    return { stats: tally.stats, maps: tally.maps, recording };
  }
  const { stats, maps, recording } = measure(position, 'east');
  if (rules === 'tcl') {
    const turned = measure(mirrored(position), 'west');
    assert.deepEqual([turned.stats, turned.maps], [stats, maps]);
  }
  const events = Array.from(eventsOf(recording), (event) => Object.values(event).join(' '));
  return { east: stats.a, west: stats.b, maps, events };
}

/** The zones of a layer that are not empty, each as its north-west square and its count. */
function zonesIn(layers, layer) {
  const { columns, rows } = zonesOf(SIZES.tcl);
  return layers
    .slice(layer * columns * rows, (layer + 1) * columns * rows)
    .flatMap((count, zone) =>
      count > 0 ? [[(zone % columns) * ZONE, Math.floor(zone / columns) * ZONE, count]] : [],
    );
}

test('territory is the share of rounds that end with the ball in the other half', () => {
  // The ball rests at x 41 for one round, and is then west of the centre for three.
  const { east, west } = play('o1', { 8: 'KICK' }, { at: [41, 16], ticks: 32 });
  assert.deepEqual([east.territory, west.territory], [0.75, 0.25]);
  assert.equal(play('o1', {}, { at: [39, 16] }).east.territory, 0.5);
});

test('touches are kicks and pushes that move the ball, by player', () => {
  const { east, west, events } = play(
    `...2...
     ...o1..
     .......
     ......a`,
    { 0: 'W', 2: 'KICK', 1: 'KICK' },
  );
  assert.deepEqual(
    east.players.map(({ touches }) => touches),
    [1, 1, 0, 0],
  );
  assert.deepEqual([east.touches, west.touches, east.emptyKicks, west.emptyKicks], [2, 0, 0, 1]);
  assert.deepEqual(east.pushes, { forward: 1, sideways: 0, backward: 0, groundGained: 1, groundLost: 0 });
  assert.deepEqual(events, [
    '0 push east 1 23 15 forward',
    '1 empty-kick west 1 26 17',
    '2 kick east 2 22 15 forward',
  ]);
});

test('a kick gains or loses the columns that the ball then goes', () => {
  const none = { forward: 0, sideways: 0, backward: 0, groundGained: 0, groundLost: 0 };
  const kicksIn = (drawing, options) => play(drawing, { 0: 'KICK' }, options).east.kicks;
  assert.deepEqual(kicksIn('o1'), { ...none, forward: 1, groundGained: 10 });
  assert.deepEqual(kicksIn('a....o1'), { ...none, forward: 1, groundGained: 4 });
  assert.deepEqual(kicksIn('1o'), { ...none, backward: 1, groundLost: 10 });
  assert.deepEqual(kicksIn('1\no'), { ...none, sideways: 1 });
  assert.deepEqual(kicksIn('o1', { rules: 'classic' }), { ...none, forward: 1, groundGained: 11 });
});

test('a try that cannot move the ball is stuck, and no touch', () => {
  const { east, events } = play('ao1', { 0: 'KICK' }, { ticks: 1 });
  assert.deepEqual([east.stuck, east.touches], [{ teammate: 0, opponent: 1, edge: 0 }, 0]);
  assert.deepEqual(events, ['0 stuck east 1 22 14 opponent']);
});

test("a turnover is a touch whose next touch is the opponent's", () => {
  const { east, west, maps, events } = play('a....o1', { 0: 'KICK', 9: 'KICK' }, { at: [60, 14], ticks: 24 });
  assert.deepEqual([east.turnovers, east.turnoversInOwnThird, west.turnovers], [1, 1, 0]);
  assert.deepEqual(zonesIn(maps.a, MapLayer.Turnovers), [[60, 12, 1]]);
  assert.ok(events.includes('9 turnover east 1 61 14'));
  assert.equal(play('a....o1', { 0: 'KICK', 9: 'KICK' }).east.turnoversInOwnThird, 0);
  assert.equal(play('2....o1', { 0: 'KICK', 10: 'KICK' }).east.turnovers, 0, 'a pass');
});

test('a race starts when the ball rests with nobody beside it, and the next touch wins it', () => {
  const { east, west, events } = play('a..o.1', { 1: 'E', 9: 'E', 17: 'KICK' }, { ticks: 18 });
  assert.deepEqual(east.races, { won: 0, lost: 1, nearer: 1, lostWhenNearer: 1 });
  assert.deepEqual(west.races, { won: 1, lost: 0, nearer: 0, lostWhenNearer: 0 });
  assert.equal(events[0], '17 race west 1 23 14');

  const afterKick = play('a...........o1', { 0: 'KICK', 17: 'E', 25: 'E' }, { ticks: 26 });
  assert.deepEqual(afterKick.west.races, { won: 1, lost: 0, nearer: 1, lostWhenNearer: 0 });
  assert.equal(play('a..........o1', { 0: 'KICK', 17: 'E' }, { ticks: 26 }).west.races.won, 0, 'never loose');
});

test('blocked steps are counted by player, and by what blocked them', () => {
  const { east, west, events } = play(
    `--3---
     a12..o`,
    { 0: 'E', 2: 'W', 4: 'N', 8: 'W', 1: 'E' },
    { at: [20, 0] },
  );
  assert.deepEqual(
    east.players.map(({ turns, blocked }) => [turns, blocked.teammate, blocked.opponent, blocked.edge]),
    [
      [2, 1, 1, 0],
      [2, 1, 0, 0],
      [2, 0, 0, 1],
      [0, 0, 0, 0],
    ],
  );
  assert.deepEqual([east.turns, east.blocked], [6, { teammate: 2, opponent: 1, edge: 1 }]);
  assert.deepEqual(west.blocked, { teammate: 0, opponent: 1, edge: 0 });
  assert.equal(events[0], '0 block east 1 21 1 teammate');
});

test('a team is bunched while three players are within four steps of one another', () => {
  const { east, west, maps } = play('1.2.4...o.a.b..c', { 14: 'E' }, { ticks: 32 });
  assert.deepEqual([east.bunching, west.bunching], [0.25, 0]);
  assert.deepEqual(zonesIn(maps.a, MapLayer.Players + 3), [[24, 12, 4]]);
  assert.deepEqual(zonesIn(maps.a, MapLayer.Players + 2), [], 'a benched player');
  for (const three of ['123', '124', '134', '234']) assert.equal(play(`${three}..o`, {}).east.bunching, 1);
});

test('the players behind the ball are counted at the touch that scores', () => {
  const { east, west, maps, events } = play(
    `.....3.1|
     ..4ao...|
     ....2...|`,
    { 1: 'KICK' },
    { at: [70, 14] },
  );
  assert.deepEqual([east.conceded, east.ownGoals, east.behindBall], [1, 0, [0, 0, 1, 0, 0]]);
  assert.deepEqual([west.conceded, west.behindBall], [0, [0, 0, 0, 0, 0]]);
  assert.deepEqual(zonesIn(maps.a, MapLayer.Conceded), [[78, 15, 1]]);
  assert.equal(events.at(-1), '4 goal west 1 78 15 2');
});

test('the turnover before a goal is mapped', () => {
  const { maps } = play('a..o1', { 0: 'KICK', 9: 'N', 17: 'SE' }, { at: [70, 14], ticks: 17 });
  assert.deepEqual(zonesIn(maps.a, MapLayer.LostBeforeGoal), []);
  const scored = play(
    'a..o.\n....1',
    { 0: 'N', 8: 'KICK', 16: 'N', 17: 'KICK' },
    { at: [70, 14], ticks: 40 },
  );
  assert.deepEqual(zonesIn(scored.maps.a, MapLayer.LostBeforeGoal), [[69, 12, 1]]);
});

test('an own goal is one whose last touch was by the side that concedes it', () => {
  const { east, west, events } = play('1o...|', { 0: 'KICK' }, { at: [73, 14] });
  assert.deepEqual([east.conceded, east.ownGoals, east.behindBall[0], east.kicks.groundLost], [1, 1, 1, 4]);
  assert.deepEqual([west.ownGoals, east.groundConceded.total], [0, 0]);
  assert.equal(events.at(-1), '3 own-goal east 1 78 14 0');
});

test("ground conceded is what the opponent's touches gain, by how the team stood", () => {
  const concededIn = (drawing) => play(drawing, { 1: 'KICK' }).east.groundConceded;
  assert.deepEqual(concededIn('123ao'), { total: 10, whileBunched: 10, withNobodyBehind: 10 });
  assert.deepEqual(concededIn('12.ao......3'), { total: 6, whileBunched: 0, withNobodyBehind: 0 });
});

test("a wing is an outer third of the rows, in the team's own frame", () => {
  const { east, west } = play('1..ao', { 9: 'KICK' }, { at: [20, 10], ticks: 24 });
  const untouched = { rounds: 0, cover: 0, touches: 0, groundConceded: 0 };
  assert.deepEqual(east.wings, {
    north: { rounds: 3, cover: 0, touches: 0, groundConceded: 10 },
    south: untouched,
  });
  assert.deepEqual(west.wings, {
    north: untouched,
    south: { rounds: 3, cover: 1 / 3, touches: 1, groundConceded: 0 },
  });
  assert.equal(play('1..o', {}, { at: [20, 10] }).east.wings.north.cover, 1);
  assert.deepEqual(play('1..o', {}, { at: [20, 11] }).east.wings.north, untouched);
});

test('a teleport ends a touch, and what follows it is no turnover', () => {
  const { east } = play('o1', { 0: 'KICK' }, { ticks: 3008 });
  assert.deepEqual([east.kicks.groundGained, east.turnovers], [10, 0]);
});
