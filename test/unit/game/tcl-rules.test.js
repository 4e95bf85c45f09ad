// The numbers are those of docs/rules.md. support/pitch.js explains the pictures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game } from '../../../src/index.ts';
import { range } from '../../support/odds.js';
import { COMPASS, drill, expectPlay, reversed, times } from '../../support/pitch.js';

const nameOf = ({ side, player }) => `${side} ${player}`;
const turnsOf = (game, count) =>
  times(count).map((action) => {
    const { turn } = game;
    game.step(action);
    return turn;
  });

test('rule 1: the field is 79 squares by 33', () => {
  const { game } = expectPlay(
    `.1|  ..|  ..|
     ---  --1  --1`,
    ['SE', [...times(7), 'SE']],
    { at: [76, 31] },
  );
  assert.deepEqual(game.position.east[0], { x: 78, y: 32 });
  assert.deepEqual(game.field, { width: 79, height: 33, kickDistance: 10 });
});

test('rule 2: the north and south edges are sideline, corners included, so no goal is scored there', () => {
  const { game } = expectPlay(
    `---  ---
     |o.  |o.
     |.1  |.1`,
    ['NW'],
    { at: [0, 0] },
  );
  assert.deepEqual(game.score, { west: 0, east: 0 });
  const { terrain } = drill('1', { at: [77, 31] }).observe();
  assert.deepEqual([terrain.SW, terrain.S, terrain.SE], times(3, 'sideline'));
});

test('rule 3: the east and west edges are goal from sideline to sideline', () => {
  for (const y of range(1, 31)) {
    assert.deepEqual(drill('|o1', { at: [0, y] }).step('W').goal, { side: 'east', x: 0, y });
    assert.deepEqual(drill('1o|', { at: [76, y] }).step('E').goal, { side: 'west', x: 78, y });
  }
});

test("rule 4: the teams attack opposite goals, and each one's W is forwards", () => {
  const game = drill('.1..a.');
  game.step('W');
  game.step('W');
  assert.deepEqual([game.position.east[0].x, game.position.west[0].x], [20, 25]);
});

test('rule 5: a ball that enters a goal scores for the side that attacks it, whoever sent it', () => {
  const { game } = expectPlay('|.o1  |o.1', ['KICK'], { at: [0, 5] });
  assert.deepEqual(game.step('STAY').goal, { side: 'east', x: 0, y: 5 });
  assert.deepEqual(game.score, { west: 0, east: 1 });

  const ownGoal = drill('1o|', { at: [76, 5] });
  ownGoal.step('KICK');
  assert.deepEqual(ownGoal.score, { west: 1, east: 0 });
});

test('rule 5: the next point starts from kick-off, with no flight and the counts at 0', () => {
  const game = drill('|o1', { at: [0, 5], state: { pointTicks: 70, ticks: 70, stuckCount: 5 } });
  game.step('KICK');
  const { position, flight, stuckCount, pointTicks } = game.save();
  assert.deepEqual(
    position.east,
    [4, 12, 20, 28].map((y) => ({ x: 47, y })),
  );
  assert.deepEqual(
    position.west,
    [28, 20, 12, 4].map((y) => ({ x: 31, y })),
  );
  assert.deepEqual([position.ball.x, flight, stuckCount, pointTicks, game.ticks], [39, null, 0, 0, 71]);
});

test('rule 6: the first to seven points wins, unless another number is asked for', () => {
  const afterGoal = (east, options) => {
    const game = drill('|o1', { at: [0, 5], state: { score: { west: 2, east } }, ...options });
    game.step('W');
    return game.result;
  };
  assert.equal(afterGoal(5), undefined);
  assert.deepEqual(afterGoal(6), { winner: 'east', ending: 'points' });
  assert.deepEqual(afterGoal(2, { points: 3 }), { winner: 'east', ending: 'points' });
});

test('rule 7: a team has four players', () => {
  const { game } = expectPlay(
    `1234abcd  ........
     ........  1234abcd`,
    [times(8, 'S')],
  );
  assert.deepEqual([game.position.west.length, game.position.east.length], [4, 4]);
});

test("rule 8: a turn is one player's chance to move", () => {
  expectPlay(
    `1a2  .a2
     ...  1..`,
    ['S'],
  );
});

test('rule 9: one turn a tick, and the teams alternate', () => {
  const { game } = expectPlay(
    `12ab  .2ab  .2.b  ...b  ....
     ....  1...  1.a.  12a.  12ab`,
    ['S', 'S', 'S', 'S'],
  );
  assert.equal(game.ticks, 4);
});

test('rule 10: nobody has a second turn until all have had one', () => {
  expectPlay('1..  .1.  .1.  ..1', ['E', times(7, 'STAY'), 'E']);
  for (const seed of range(0, 40)) assert.equal(new Set(turnsOf(new Game({ seed }), 8).map(nameOf)).size, 8);
});

test('rule 11: anybody may start, and the cycle is then fixed as A1 B1 A2 B2 … B4', () => {
  const starters = new Set();
  for (const seed of range(0, 100)) {
    const turns = turnsOf(new Game({ seed }), 24);
    starters.add(nameOf(turns[0]));
    assert.deepEqual(turns.slice(8), turns.slice(0, 16));
    const from = turns.findIndex((turn, index) => turn.player === 1 && turns[index + 1].player === 1);
    const cycle = turns.slice(from, from + 8);
    assert.deepEqual(
      cycle.map(({ player }) => player),
      [1, 1, 2, 2, 3, 3, 4, 4],
    );
    assert.ok(cycle.every(({ side }, index) => (side === cycle[0].side) === (index % 2 === 0)));
  }
  assert.equal(starters.size, 8);
});

test('rule 11: the cycle carries on across points', () => {
  const game = drill('|o3', { at: [0, 5], turn: { side: 'east', player: 3 } });
  assert.ok(game.step('W').goal);
  assert.deepEqual(turnsOf(game, 3).map(nameOf), ['west 3', 'east 4', 'west 4']);
});

test('rule 12: a player steps in any of eight directions', () => {
  const after = {
    N: ['.1.', '...', '...'],
    NE: ['..1', '...', '...'],
    E: ['...', '..1', '...'],
    SE: ['...', '...', '..1'],
    S: ['...', '...', '.1.'],
    SW: ['...', '...', '1..'],
    W: ['...', '1..', '...'],
    NW: ['1..', '...', '...'],
  };
  for (const [direction, [top, middle, bottom]] of Object.entries(after)) {
    const { steps } = expectPlay(`...  ${top}\n.1.  ${middle}\n...  ${bottom}`, [direction]);
    assert.equal(steps[0].outcome, 'move');
  }
});

test('rule 12: a step onto a player or off the field does nothing', () => {
  const cases = [
    ['21  21', 'teammate'],
    ['a1  a1', 'opponent'],
    ['1.  1.', 'edge'],
  ];
  for (const [drawing, blockedBy] of cases) {
    const [step] = expectPlay(drawing, ['W'], { at: [0, 5] }).steps;
    assert.deepEqual([step.outcome, step.blockedBy], ['block', blockedBy]);
  }
});

test('rule 12: a diagonal step passes between two players', () => {
  expectPlay(
    `.a  1a
     b1  b.`,
    ['NW'],
  );
});

test('rule 13: a step onto the ball pushes it one square', () => {
  assert.equal(expectPlay('..o1  .o1.  .o1.', ['W', times(7)]).steps[0].outcome, 'push');
  expectPlay(
    `.a.  .ao
     .ob  .1b
     1..  ...`,
    ['NE'],
  );
});

test('rule 13: when a player or a sideline holds the ball, nobody moves', () => {
  const steps = [
    expectPlay('ao1  ao1', ['W']),
    expectPlay('2o1  2o1', ['W']),
    expectPlay('-  -\no  o\n1  1', ['N'], { at: [20, 0] }),
  ].map(({ steps: [step] }) => `${step.outcome} ${step.blockedBy}`);
  assert.deepEqual(steps, ['stuck opponent', 'stuck teammate', 'stuck edge']);
});

test('rule 14: a player may stay, and a kick with no ball adjacent is the same', () => {
  for (const action of ['STAY', 'KICK']) {
    assert.equal(expectPlay('...  ...\no.1  o.1', [action]).steps[0].outcome, 'stay');
  }
});

test('rule 14: a kick sends the ball directly away, and the kicker stays', () => {
  assert.equal(expectPlay('.o1  o.1', ['KICK']).steps[0].outcome, 'kick');
  expectPlay(
    `1...  1...  1...
     .o..  ....  ....
     ....  ..o.  ....
     ....  ....  ...o`,
    ['KICK', 'STAY'],
  );
});

test('rule 14 with kickerFollows: the kicker takes the square that the ball left, if it left', () => {
  const options = { kickerFollows: true };
  expectPlay('...........o1  ..........o1.  .o.........1.', ['KICK', times(20)], options);
  expectPlay('ao1  ao1', ['KICK'], options);
  expectPlay('o.1  o.1', ['KICK'], options);
});

test('rule 15: a kicked ball flies a square a tick, for ten squares', () => {
  expectPlay('...........o1  ..........o.1  ..o.........1  .o..........1  .o..........1', [
    'KICK',
    times(8),
    'STAY',
    times(8),
  ]);
});

test('rule 15: a flight ends at a player, and does not go on when the player leaves', () => {
  expectPlay(
    `..4..o1  ..4o..1  ...o..1
     .......  .......  ..4....`,
    [
      ['KICK', ...times(5)],
      ['S', ...times(8)],
    ],
  );
});

test('rule 15: the player acts before the ball flies, and so can step into its path', () => {
  expectPlay(
    `...o1  ..o.1  .ao.1
     .a...  .a...  .....`,
    ['KICK', 'N'],
  );
});

test('rule 15: a push ends a flight, and another kick replaces it', () => {
  const drawing = (last) => `..a..  ..a..  ${last[0]}\n...o1  ..o.1  ${last[1]}\n.....  .....  ${last[2]}`;
  const { game: pushed } = expectPlay(drawing(['.....', '..a.1', '..o..']), ['KICK', ['S', ...times(5)]]);
  assert.equal(pushed.save().flight, null);
  const { game: kicked } = expectPlay(drawing(['..a..', '....1', '..o..']), ['KICK', 'KICK']);
  for (const action of times(20)) kicked.step(action);
  assert.deepEqual(kicked.position.ball, { x: 22, y: 19 });
});

test('rule 15: a push or a kick that fails leaves a flight alone', () => {
  for (const attempt of ['S', 'KICK']) {
    expectPlay(
      `..a..  ..a..  ..a..
       ...o1  ..o.1  .o..1
       ..2..  ..2..  ..2..`,
      ['KICK', attempt],
    );
  }
});

test('rule 16: the ball stops at a sideline, but players may stand on it', () => {
  expectPlay(
    `-----  -----  -----
     .....  ..o..  ..o..
     ...o.  .....  .....
     ....1  ....1  ....1`,
    ['KICK', times(9)],
    { at: [20, 0] },
  );
  expectPlay('--  1-\n.1  ..', ['NW'], { at: [20, 0] });
});

test('rule 17: a player may stand on a goal square, and keeps the ball out of it', () => {
  const { game } = expectPlay(
    `|.o1  |o.1  ao.1
     |a..  |a..  |...`,
    ['KICK', ['NW', ...times(9)]],
    { at: [0, 5] },
  );
  assert.deepEqual(game.score, { west: 0, east: 0 });
});

test('rule 18: each failed push or kick counts, by either side, and nothing else does', () => {
  const { game } = expectPlay('ao12  ao12', [['W', 'KICK', 'W', 'STAY']]);
  assert.equal(game.save().stuckCount, 2);
});

test('rule 18: a ball that cannot move jumps north or south, which resets the count and ends a flight', () => {
  const state = { stuckCount: 15, flight: { direction: 'W', squares: 5 } };
  const { game, steps } = expectPlay(
    `.b.  .b.
     ao1  a.1
     ...  .o.`,
    ['W'],
    { state, seed: 0 },
  );
  assert.ok(steps[0].jump);
  assert.deepEqual([game.save().stuckCount, game.save().flight], [0, null]);
});

test('rule 18: any move of the ball resets the count', () => {
  const countAfter = (drawing, action, flight = null) =>
    expectPlay(drawing, [action], { state: { stuckCount: 9, flight } }).game.save().stuckCount;
  assert.equal(countAfter('.o1  .o1', 'STAY'), 9);
  assert.equal(countAfter('.o1  o1.', 'W'), 0);
  assert.equal(countAfter('.o1  o.1', 'KICK'), 0);
  assert.equal(countAfter('.o1  o.1', 'STAY', { direction: 'W', squares: 3 }), 0);
});

test('rule 19: at each 3,000 ticks of a point the ball teleports to the centre column', () => {
  const { game, steps } = expectPlay('o.1a  o.1a  ..1a', [times(2999), 'STAY']);
  steps.push(...times(3000).map((action) => game.step(action)));
  assert.deepEqual(
    steps.flatMap((step, index) => (step.teleport ? index + 1 : [])),
    [3000, 6000],
  );
  assert.equal(game.position.ball.x, 39);
});

test('rule 19: a teleport ends the flight and the count, and a goal on that tick comes first', () => {
  const state = { pointTicks: 2999, ticks: 2999, stuckCount: 4 };
  const flying = expectPlay('.o1  ..1', ['KICK'], { state }).game;
  assert.equal(flying.save().flight, null);
  assert.equal(expectPlay('.o1  ..1', ['STAY'], { state }).game.save().stuckCount, 0);
  const { goal, teleport } = drill('|o1', { at: [0, 5], state }).step('W');
  assert.deepEqual([goal.side, teleport], ['east', false]);
});

test('rule 20: a player senses these things and no others', () => {
  const senses = 'around ballDirection ballDistance opponents player terrain tick x y';
  assert.equal(
    Object.keys({ ...drill('1').observe() })
      .sort()
      .join(' '),
    senses,
  );
});

test('rule 20.1: the size of the field', () => {
  const { width, height } = drill('1').field;
  assert.deepEqual([width, height], [79, 33]);
});

test("rule 20.2: what is on each adjacent square, in the player's own frame", () => {
  const game = drill(`.2o
                      a1.
                      ..b`);
  const aroundNow = () => COMPASS.map((direction) => game.observe().around[direction]).join(' ');
  assert.equal(aroundNow(), 'teammate ball empty opponent empty empty opponent empty');
  game.step('STAY');
  assert.equal(aroundNow(), 'empty empty empty empty empty opponent opponent empty');
});

test('rule 20.3: which adjacent squares are goal or sideline', () => {
  const read = (sense, at) => COMPASS.map((to) => drill('1', { at }).observe()[sense][to]).join(' ');
  assert.equal(read('terrain', [1, 1]), 'sideline sideline field field field goal goal sideline');
  assert.equal(read('around', [1, 1]), times(8, 'empty').join(' '));
  assert.equal(read('terrain', [0, 0]), 'out out sideline field goal out out out');
  assert.equal(read('around', [0, 0]), 'blocked blocked empty empty empty blocked blocked blocked');
});

test('rule 20.4: the direction of the ball, as the nearest compass point', () => {
  assert.equal(drill('..o\n1..').observe().ballDirection, 'NE');
  assert.equal(drill('...o\n1...').observe().ballDirection, 'E');
  assert.equal(drill('1.\n..\n..\n.o').observe().ballDirection, 'S');
  const west = drill('..o\na..', { turn: { side: 'west', player: 1 } });
  assert.equal(west.observe().ballDirection, reversed('NE'));
});

test('rule 20.5: the distance of the ball in steps, whoever is in between', () => {
  assert.equal(drill('1o').observe().ballDistance, 1);
  assert.equal(drill('1a..\n.b..\n...o').observe().ballDistance, 3);
});

test('rule 20.6: the direction and distance of each opponent, nearest first and ties by number', () => {
  const { opponents } = drill(`....c..
                               .......
                               a...1d.
                               .......
                               ..b....`).observe();
  assert.deepEqual(
    opponents.map(({ direction, distance }) => direction + distance),
    ['E1', 'SW2', 'N2', 'W4'],
  );
});

test("rule 20.7: the player's x and y, in its own frame", () => {
  const game = drill('1a', { at: [10, 3] });
  const place = () => [game.observe().x, game.observe().y];
  assert.deepEqual(place(), [10, 3]);
  game.step('STAY');
  assert.deepEqual(place(), [67, 29]);
});
