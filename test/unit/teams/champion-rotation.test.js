import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../../../src/game/chance.ts';
import { createRotation } from '../../../src/teams/champion/rotation.ts';

const MEMBERS = ['a', 'b', 'c', 'd'];

/** Who plays each point, and then the next one. */
function playersOf(outcomes, seed) {
  const rotation = createRotation(MEMBERS, seededRandom(seed));
  const players = [rotation.current];
  for (const outcome of outcomes) {
    rotation.record(outcome);
    players.push(rotation.current);
  }
  return players;
}

test('each member starts as many games', () => {
  const starters = Array.from({ length: 2000 }, (_, seed) => playersOf([], seed)[0]);
  for (const member of MEMBERS) {
    const games = starters.filter((starter) => starter === member).length;
    assert.ok(Math.abs(games - 500) < 80, `${member} started ${games}`);
  }
});

test('while points are lost, every member is tried before any is tried again', () => {
  for (let seed = 0; seed < 20; seed++) assert.deepEqual(playersOf([-1, -1, -1], seed).sort(), MEMBERS);
});

test('a member plays on while it is ahead', () => {
  for (let seed = 0; seed < 20; seed++) {
    const [loser, winner, ...later] = playersOf([-1, 1, 1, -1], seed);
    assert.notEqual(winner, loser);
    assert.deepEqual(later, [winner, winner, winner]);
  }
});
