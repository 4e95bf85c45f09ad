import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PairCollector, pairedGames } from '../../../src/schedule/pairs.ts';
import { fixturesToPlay } from '../../../src/schedule/round-robin.ts';

test('the games of a pair share a seed and swap sides, and a run may start at any pair', () => {
  const games = [...pairedGames('a', 'b', 1, 4)];
  assert.deepEqual(games.map(Object.values), [
    ['a', 'b', 'west', 0, 2408391518],
    ['b', 'a', 'east', 0, 2408391518],
    ['a', 'b', 'west', 1, 900244381],
    ['b', 'a', 'east', 1, 900244381],
  ]);
  assert.deepEqual([...pairedGames('a', 'b', 1, 4, 2)], games.slice(2));
});

test('games are put back into pairs, however they are split into batches', () => {
  const games = [...pairedGames('a', 'b', 1, 6)];
  const collector = new PairCollector();
  assert.deepEqual(
    [games.slice(0, 1), [], games.slice(1, 5), games.slice(5)].map((batch) => collector.add(batch)),
    [[], [], [games.slice(0, 2), games.slice(2, 4)], [games.slice(4)]],
  );
});

test("a pairing's games are played in one order, whichever entry the draw names first", () => {
  const [a, b] = ['a', 'b'].map((label) => ({ label, key: label }));
  assert.deepEqual([...fixturesToPlay([[b, a]], 4, 1)], [...fixturesToPlay([[a, b]], 4, 1)]);
});
