import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rank } from '../../../src/results/ranking.ts';
import { pairings } from '../../../src/schedule/round-robin.ts';

/** `beaten` lists pairings as winner then loser. `margins` are points scored less conceded. */
function places(beaten, margins) {
  const teams = Object.entries(margins).map(([id, margin]) => ({
    id,
    pairingsWon: beaten.filter(([winner]) => winner === id).length,
    pointsFor: 100 + margin,
    pointsAgainst: 100,
  }));
  return rank(teams, (a, b) => beaten.includes(a.id + b.id))
    .map(({ team, rank }) => `${rank}${team.id}`)
    .join(' ');
}

test('pairings won come before points', () => {
  assert.equal(places(['ab', 'ac', 'bc'], { c: 50, b: 0, a: -50 }), '1a 2b 3c');
});

test('a two-way tie goes by the pairing between them, whatever the points', () => {
  assert.equal(places(['ba', 'ac', 'ad', 'bc', 'db', 'cd'], { a: 40, b: 10, c: -40, d: -10 }), '1b 2a 3c 4d');
});

test('a two-way tie whose pairing was drawn remains', () => {
  assert.equal(places(['ac', 'bc'], { a: 5, b: 30, c: -35 }), '1a 1b 3c');
});

test('a wider tie goes by points scored less conceded, and what is left remains', () => {
  assert.equal(places(['ab', 'bc', 'ca'], { a: -3, b: 5, c: -2 }), '1b 2c 3a');
  assert.equal(places(['ab', 'bc', 'ca'], { a: 2, b: 2, c: -4 }), '1a 1b 3c');
});

test('every two entries meet once, in a class of any size', () => {
  for (const size of [2, 31, 32, 33, 70]) {
    const met = [...pairings([...Array(size).keys()])];
    assert.ok(met.every(([a, b]) => a < b && b < size));
    assert.deepEqual([met.length, new Set(met.map(String)).size], Array(2).fill((size * (size - 1)) / 2));
  }
});
