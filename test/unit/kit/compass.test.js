import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  DIRECTIONS,
  directionTo,
  distance,
  dx,
  dy,
  nearest,
  opposite,
  randomDirection,
  step,
  turn,
} from '../../../src/kit/index.ts';
import { COMPASS, STEPS } from '../../support/pitch.js';

const ORIGIN = { x: 0, y: 0 };

test('the directions run clockwise from north, and cannot be changed', () => {
  assert.deepEqual(DIRECTIONS, COMPASS);
  assert.throws(() => DIRECTIONS.reverse());
});

test('dx, dy and step follow the field: x grows east and y south', () => {
  for (const direction of COMPASS) assert.deepEqual([dx(direction), dy(direction)], STEPS[direction]);
  assert.deepEqual(step({ x: 5, y: 5 }, 'NE'), { x: 6, y: 4 });
  assert.deepEqual(step({ x: 5, y: 5 }, 'SW', 3), { x: 2, y: 8 });
});

test('turn goes either way, and round more than once', () => {
  assert.deepEqual([turn('N', 1), turn('N', -1), turn('W', 3), turn('S', -17)], ['NE', 'NW', 'NE', 'SE']);
  assert.deepEqual(COMPASS.map(opposite), ['S', 'SW', 'W', 'NW', 'N', 'NE', 'E', 'SE']);
});

test('distance counts steps, diagonal ones included', () => {
  assert.deepEqual([distance(ORIGIN, { x: -3, y: 7 }), distance({ x: 4, y: 4 }, ORIGIN)], [7, 4]);
});

test('directionTo is the nearest compass point for every offset on the field', () => {
  for (let x = -79; x <= 79; x++) {
    for (let y = -32; y <= 32; y++) {
      const nearest = COMPASS.at(Math.round(Math.atan2(x, -y) / (Math.PI / 4)));
      assert.equal(directionTo(ORIGIN, { x, y }), x || y ? nearest : undefined);
    }
  }
});

test('randomDirection gives each direction an eighth of [0, 1)', () => {
  for (const within of [0, 0.999]) {
    assert.deepEqual(
      COMPASS.map((_, eighth) => randomDirection(() => (eighth + within) / 8)),
      COMPASS,
    );
  }
});

test('nearest counts steps, and takes the first of equals', () => {
  const squares = [
    { x: 5, y: 0 },
    { x: 4, y: 4 },
    { x: -4, y: 0 },
  ];
  assert.equal(nearest(squares, ORIGIN), 1);
  assert.equal(nearest(squares, { x: -9, y: 0 }), 2);
  assert.equal(nearest([], ORIGIN), -1);
});
