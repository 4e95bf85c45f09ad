import assert from 'node:assert/strict';
import { test } from 'node:test';
import { adjacentBall, firstFree, isFree, look, walkTo } from '../../../src/kit/index.ts';
import { COMPASS, drill, times } from '../../support/pitch.js';

const at = [10, 10];
const viewOf = (drawing) => drill(drawing, { at }).observe();

test('look, isFree and firstFree read the adjacent squares', () => {
  const view = viewOf('.2o\na1.\n3.b');
  for (const direction of COMPASS) assert.equal(look(view, direction), view.around[direction]);
  assert.deepEqual(
    COMPASS.filter((direction) => isFree(view, direction)),
    ['E', 'S', 'NW'],
  );
  assert.equal(firstFree(view, 'N', 'NE', 'S', 'E'), 'S');
  assert.equal(firstFree(view, 'N', 'W'), undefined);
});

test('adjacentBall is a direction only when the ball is one step away', () => {
  assert.equal(adjacentBall(viewOf('.1\no.')), 'SW');
  assert.equal(adjacentBall(viewOf('o.1')), undefined);
});

test('walkTo stays on arrival, beside a target that is taken, and when hemmed in', () => {
  assert.equal(walkTo(viewOf('1'), { x: 10.2, y: 9.9 }), 'STAY');
  assert.equal(walkTo(viewOf('1a'), { x: 11, y: 10 }), 'STAY');
  assert.equal(walkTo(viewOf('2a\n1b\n3c'), { x: 30, y: 11 }), 'STAY');
});

test("walkTo goes round the ball, on the target's side", () => {
  const view = viewOf('1o');
  assert.deepEqual([walkTo(view, { x: 30, y: 9 }), walkTo(view, { x: 30, y: 11 })], ['NE', 'SE']);
});

test('walkTo gets past a line of players without touching the ball', () => {
  const game = drill('..a...\n1.o...\n..b...', { at });
  const target = { x: 18, y: 11 };
  for (let round = 0; round < 12; round++) {
    for (const action of [walkTo(game.observe(), target), ...times(7)]) game.step(action);
  }
  assert.deepEqual([game.position.east[0], game.position.ball], [target, { x: 12, y: 11 }]);
});
