import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BatchContents, BatchSize } from '../../../src/run/batch-size.ts';

const program = { code: { kind: 'program' } };
const GAME = { west: program, east: program };

/** The sizes of successive batches, where `play` gives the games played and the time for each size. */
function sizes(play) {
  const batchSize = new BatchSize();
  return Array.from({ length: 5 }, () => {
    const size = Math.round(1 / batchSize.shareOf(GAME));
    batchSize.record(Array(size).fill(GAME), ...play(size));
    return size;
  });
}

test('batches of programs grow while they are quick, and a slow machine does not shrink them', () => {
  assert.deepEqual(
    sizes((size) => [size, 2000]),
    [150, 300, 600, 640, 640],
  );
  assert.deepEqual(
    sizes((size) => [size, 60_000]),
    [150, 150, 150, 150, 150],
  );
});

test('they shrink to what the judge has room for', () => {
  assert.deepEqual(
    sizes((size) => [Math.min(size, 20), 60_000]),
    [150, 75, 38, 20, 20],
  );
});

/** How many games a batch takes, where each team in turn plays a number of games against a built-in one. */
function gamesTaken(kind, gamesEach) {
  const contents = new BatchContents();
  const east = { code: { kind: 'built-in' } };
  for (let taken = 0, west; ; taken++) {
    if (taken % gamesEach === 0) west = { code: { kind } };
    if (!contents.hasRoomFor({ west, east }, 1)) return taken;
    contents.add({ west, east }, 1 / 512);
  }
}

test('a batch stops at eight processes, unless it would then have few games', () => {
  assert.equal(gamesTaken('program', 20), 160);
  assert.equal(gamesTaken('program', 5), 100);
  assert.equal(gamesTaken('program', 100), 512);
  assert.equal(gamesTaken('script', 20), 512);
});
