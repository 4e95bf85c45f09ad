import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../../../src/game/chance.ts';
import { createNetwork, VALUE_SCALE, WEIGHT_SCALE } from '../../../src/teams/champion/frozen/network.ts';
import { sample } from '../../../src/teams/champion/frozen/sampling.ts';

test('the packed network gives exactly the sums of a plain one', () => {
  const random = seededRandom(1);
  const upTo = (most) => Math.round((2 * random() - 1) * most);
  const weights = Int16Array.from({ length: 6 * 16 + 17 * 32 }, () => upTo(1000));
  const inputs = Int8Array.of(120, 0, -120, 7, -33);
  const layer = (values, first, width) =>
    Array.from({ length: width }, (_, column) =>
      [...values, VALUE_SCALE].reduce(
        (sum, value, row) => sum + value * weights[first + row * width + column],
        0,
      ),
    );
  const hidden = layer(inputs, 0, 16).map((sum) => Math.max(Math.round(sum / WEIGHT_SCALE), 0));
  const outputs = createNetwork([5, 16, 32], weights)(inputs);
  assert.deepEqual([...outputs.subarray(0, 32)], layer(hidden, 6 * 16, 32));
  assert.throws(() => createNetwork([5, 16], weights), /needs 96 weights/);
});

test('moves are drawn by their scores, and never one that is not allowed', () => {
  const scores = () => new Float64Array(11).fill(-Infinity).fill(0, 3, 4).fill(Math.log(3), 9, 10);
  assert.deepEqual(
    [0, 0.24, 0.26, 0.999].map((draw) => sample(scores(), 1, draw)),
    [3, 3, 9, 9],
  );
});
