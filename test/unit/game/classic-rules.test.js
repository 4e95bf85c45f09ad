import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game } from '../../../src/index.ts';
import { COMPASS, drill, expectPlay, times } from '../../support/pitch.js';
import { readTable } from '../../support/tables.js';

const rules = 'classic';
const play = (drawing, moves, options) => expectPlay(drawing, moves, { rules, ...options });
const stallCount = ({ game }) => game.save().stuckCount;

test('the field is 80 by 23, and the kick-off favours east', () => {
  const { field, position } = new Game({ rules, seed: 1 });
  const column = (x) => [2, 8, 14, 20].map((y) => ({ x, y }));
  assert.deepEqual(field, { width: 80, height: 23, kickDistance: 10 });
  assert.deepEqual([position.west, position.east, position.ball.x], [column(30), column(46), 38]);
});

test('east 1 always starts, and east leads the cycle even in a drill', () => {
  for (let seed = 0; seed < 20; seed++)
    assert.deepEqual(new Game({ rules, seed }).turn, { side: 'east', player: 1 });
  const game = drill('1', { rules, turn: { side: 'west', player: 2 } });
  game.step('STAY');
  assert.deepEqual(game.turn, { side: 'east', player: 3 });
});

test('players cannot enter a sideline or a goal, and sense them as blocked', () => {
  for (const direction of ['N', 'NW', 'W']) play('--  --\n|1  |1', [direction], { at: [0, 0] });
  const { around, terrain } = drill('1', { rules, at: [1, 1] }).observe();
  assert.deepEqual([around.N, around.W, terrain.N, terrain.W], ['blocked', 'blocked', 'sideline', 'goal']);
});

test('a player senses no distances and no opponents', () => {
  const { ballDirection, ballDistance, opponents } = drill('o.a1', { rules }).observe();
  assert.deepEqual([ballDirection, ballDistance, opponents], ['W', undefined, undefined]);
});

test('a kick is a push and a flight: eleven squares, two of them at once', () => {
  play('............o1  ..........o.1.  .o..........1.  .o..........1.', ['KICK', times(9), times(8)]);
});

test('a kick with no ball adjacent is a step to the real north, for either side', () => {
  play('...  1..  1.a\n1.a  ..a  ...', ['KICK', 'KICK']);
});

test('a push does not end a flight', () => {
  play(
    `..a...  ..a...  ......  ......
     ....o1  ..o.1.  ..a.1.  ..a.1.
     ......  ......  .o....  o.....`,
    ['KICK', 'S', 'STAY'],
  );
});

test('a kick that cannot move the ball still replaces its flight', () => {
  play(
    `..a...  ..a...  ..a...
     ....o1  ..o.1.  ..o.1.
     ..2...  ..2...  ..2...`,
    ['KICK', ['KICK', ...times(5)]],
  );
});

test('a ball that is pushed into a goal flies no farther', () => {
  const game = drill('|..\n|o.\n|.1', { rules, at: [0, 5] });
  assert.deepEqual(game.step('KICK').goal, { side: 'east', x: 0, y: 5 });
});

test('the stall count grows while anybody is beside a still ball, and returns to 0 when it moves', () => {
  assert.equal(stallCount(play('o.1  o.1', [times(5)])), 0);
  assert.equal(stallCount(play('oc.  oc.', [times(5)])), 5);
  assert.equal(stallCount(play('.o1  o1.', ['W'], { state: { stuckCount: 20 } })), 0);
});

test('who is beside the ball is judged as the tick began, or after the action if there was a flight', () => {
  assert.equal(stallCount(play('o.1  o1.', ['W'])), 0);
  assert.equal(stallCount(play('o1.  o.1', ['E'])), 1);
  const options = { at: [20, 1], state: { flight: { direction: 'N', squares: 4 } } };
  assert.equal(stallCount(play('o.1  o1.', ['W'], options)), 1);
  assert.equal(stallCount(play('o1.  o.1', ['E'], options)), 0);
});

test('when the stall count passes 20 the ball is nudged along its column', () => {
  const { game, steps } = play('ao1  ao1  a.1', [times(20), 'STAY']);
  assert.deepEqual(
    steps.map(({ jump }) => jump),
    [...times(20, false), true],
  );
  assert.deepEqual([game.position.ball.x, game.save().stuckCount], [21, 0]);
});

test('a teleport goes to column 38 and resets the stall count, and a flight goes on from there', () => {
  const state = { pointTicks: 2999, ticks: 2999, stuckCount: 7 };
  assert.equal(stallCount(play('.o1  ..1', ['STAY'], { state })), 0);
  const { game } = play('..o1  ..1.', ['KICK'], { state });
  assert.equal(game.position.ball.x, 38);
  for (const action of times(20)) game.step(action);
  assert.equal(game.position.ball.x, 38 - 9);
});

const AROUND = { empty: '.', ball: 'b', teammate: 't', opponent: 'o', blocked: '#' };

function withBall(game, { ballX: x, ballY: y }) {
  const saved = game.save();
  return Game.restore({ ...saved, position: { ...saved.position, ball: { x, y } } });
}

test('every tick of thirteen points played by ASCII Soccer 2.0 is matched', () => {
  const rows = readTable('classic-ticks.tsv');
  const kickOff = new Game({ rules, seed: 0 }).position;
  let game;
  let goals = 0;
  rows.forEach((row, index) => {
    const { side, player, event } = row;
    const ball = { x: row.ballX, y: row.ballY };
    if (event === 'kick-off') {
      const turn = { side: rows[index + 1].side, player: rows[index + 1].player };
      game = new Game({ rules, seed: 0, position: { ...kickOff, ball, turn } });
      return;
    }
    const where = `line ${index + 2}`;
    const view = game.observe();
    const around = COMPASS.map((direction) => AROUND[view.around[direction]]).join('');
    assert.deepEqual(
      [game.turn, view.x, view.y, around, view.ballDirection],
      [{ side, player }, row.x, row.y, row.around, row.ballDirection],
      where,
    );
    const { goal, jump } = game.step(row.action);
    assert.equal(goal ? `goal-${goal.side}` : jump ? 'nudge' : '', event, where);
    if (goal) {
      goals++;
      return;
    }
    assert.equal(game.position.ball.x, ball.x, where);
    // The row of a nudge is chance.
    if (jump) game = withBall(game, row);
    assert.deepEqual(game.position.ball, ball, where);
    assert.deepEqual(game.position[side][player - 1], { x: row.playerX, y: row.playerY }, where);
  });
  assert.equal(goals, 13);
});
