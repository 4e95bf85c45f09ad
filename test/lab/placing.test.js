import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placingOf, simulateLadder } from '../../dist/lab/ladder/simulate.js';

for (const deviation of [200, 600]) {
  test(`at a deviation of ${deviation}, 80 games place an upload, and sooner than random opponents do`, () => {
    const [ours, random] = [false, true].map((isRandom) =>
      placingOf(simulateLadder({ teams: 20, deviation, uploads: 50, isRandom, seed: 100 })),
    );
    const figures = JSON.stringify({ ours, random });
    assert.ok(ours.near >= 0.9 && ours.covered >= 0.85, figures);
    assert.ok(ours.gamesNeeded < random.gamesNeeded, figures);
  });
}
